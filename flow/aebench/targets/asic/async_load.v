// A flip-flop that loads a signal asynchronously, as one with a set and a clear.
(* techmap_celltype = "$_ALDFF_[NP][NP]_" *)
module async_load (input C, L, AD, D, output Q);
  parameter _TECHMAP_CELLTYPE_ = "";
  // The type ends with the polarities of C and of L, and an underscore.
  localparam RISING = _TECHMAP_CELLTYPE_[23:16] == "P";
  localparam LOAD_HIGH = _TECHMAP_CELLTYPE_[15:8] == "P";

  wire load = LOAD_HIGH ? L : !L;
  wire set = load && AD, clear = load && !AD;
  if (RISING) \$_DFFSR_PPP_ _TECHMAP_REPLACE_ (.C(C), .S(set), .R(clear), .D(D), .Q(Q));
  else \$_DFFSR_NPP_ _TECHMAP_REPLACE_ (.C(C), .S(set), .R(clear), .D(D), .Q(Q));
endmodule
