// The AES S-box with a register in it, so that data_o belongs to the data_i of the cycle before.
module aes_cut_sbox
  import aes_pkg::*;
#(
    parameter int Sbox  = sbox_pkg::SboxGf4,
    parameter bit Early = 1'b0  // With SboxGf4, the register stands before the last XOR.
) (
    input  logic  clk_i,
    input  logic  rst_ni,
    input  logic  hold_i,
    input  byte_t data_i,
    output byte_t data_o
);

  localparam int Terms = Early && Sbox == sbox_pkg::SboxGf4 ? 2 : 1;

  byte_t [Terms-1:0] terms_d, terms_q;

  if (Terms == 2) begin : gen_inside
    aes_sbox_gf4 u_sbox (
        .data_i,
        .halves_o(terms_d)
    );
    assign data_o = terms_q[0] ^ terms_q[1];
  end else begin : gen_behind
    aes_sbox #(
        .Sbox(Sbox)
    ) u_sbox (
        .data_i,
        .data_o(terms_d)
    );
    assign data_o = terms_q;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) terms_q <= '0;
    else if (!hold_i) terms_q <= terms_d;
  end

endmodule
