// An aes_round that takes two cycles: state_i belongs to the first, and the other ports of
// aes_round to the second. The register between them follows the S-boxes. Without Inverse the
// linear layer is short, so the second cycle also takes the S-boxes' last XOR.
module aes_cut_round
  import aes_pkg::*;
#(
    parameter bit Inverse = 1'b0,
    parameter int Sbox    = sbox_pkg::SboxGf4
) (
    input  logic   clk_i,
    input  logic   rst_ni,
    input  logic   hold_i,  // The register keeps its block.
    input  state_t state_i,
    input  logic   decrypt_i,
    input  state_t key_i,
    output state_t forward_o,
    output state_t backward_o,
    output state_t final_o
);

  state_t boxed;

  for (genvar i = 0; i < 16; i++) begin : gen_sbox
    aes_cut_sbox #(
        .Sbox (Sbox),
        .Early(!Inverse)
    ) u_sbox (
        .data_i(state_i[i/4][i%4]),
        .data_o(boxed[i/4][i%4]),
        .*
    );
  end

  aes_linear #(
      .Inverse(Inverse)
  ) u_linear (
      .boxed_i(boxed),
      .*
  );

endmodule
