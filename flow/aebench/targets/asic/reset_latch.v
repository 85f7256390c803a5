// A latch with a reset, for a library that has none: the reset holds a plain latch open.
(* techmap_celltype = "$_DLATCH_[NP][NP][01]_" *)
module reset_latch (input E, R, D, output Q);
  parameter _TECHMAP_CELLTYPE_ = "";
  // The type ends with the polarities of E and of R, the value, and an underscore.
  localparam OPEN_HIGH = _TECHMAP_CELLTYPE_[31:24] == "P";
  localparam RESET_HIGH = _TECHMAP_CELLTYPE_[23:16] == "P";
  localparam VALUE = _TECHMAP_CELLTYPE_[15:8] == "1";

  wire reset = RESET_HIGH ? R : !R;
  wire data = reset ? VALUE : D;
  wire gated;
  if (OPEN_HIGH) begin
    aebench_clock_or gate (.A(E), .B(reset), .Y(gated));
    \$_DLATCH_P_ _TECHMAP_REPLACE_ (.E(gated), .D(data), .Q(Q));
  end else begin
    aebench_clock_and gate (.A(E), .B(!reset), .Y(gated));
    \$_DLATCH_N_ _TECHMAP_REPLACE_ (.E(gated), .D(data), .Q(Q));
  end
endmodule
