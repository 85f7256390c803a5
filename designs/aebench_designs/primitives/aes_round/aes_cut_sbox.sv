// The AES S-box with a register in it, so that data_o belongs to the data_i of the cycle before.
module aes_cut_sbox
  import aes_pkg::*;
#(
    parameter int Sbox = sbox_pkg::SboxGf4
) (
    input  logic  clk_i,
    input  logic  rst_ni,
    input  logic  hold_i,
    input  byte_t data_i,
    output byte_t data_o
);

  byte_t boxed;

  aes_sbox #(
      .Sbox(Sbox)
  ) u_sbox (
      .data_i,
      .data_o(boxed)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) data_o <= '0;
    else if (!hold_i) data_o <= boxed;
  end

endmodule
