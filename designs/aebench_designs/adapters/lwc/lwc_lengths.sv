// Counts the bytes of AD and then, in the same counter, those of the text.
module lwc_lengths #(
    parameter int Bits = 32
) (
    input  logic            clk_i,
    input  logic            rst_ni,
    input  logic            restart_i,  // Before each of the two fields.
    input  logic            count_i,
    input  logic [2:0]      bytes_i,    // Fewer than four only at the end of a field.
    output logic [Bits-1:0] ad_o,
    output logic [Bits-1:0] text_o,
    output logic            overflow_o  // Stays high for at least the rest of a segment.
);

  logic [Bits:0] total_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      total_q <= '0;
      ad_o    <= '0;
    end else if (restart_i) begin
      total_q <= '0;
      ad_o    <= text_o;
    end else if (count_i) begin
      total_q <= {total_q[Bits:2] + (Bits - 1)'(bytes_i[2]), bytes_i[1:0]};
    end
  end

  assign {overflow_o, text_o} = total_q;

endmodule
