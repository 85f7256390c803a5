// One AES round: FIPS 197, sections 5.1 and 5.3.
//
// InvSubBytes is SubBytes with inv_affine on both sides. The first of these counts as the end of
// the round before, so the directions share the S-boxes with no multiplexer ahead of them: when
// decrypting, state_i and backward_o are the state after inv_affine_bytes.
module aes_round
  import aes_pkg::*;
#(
    parameter bit Inverse = 1'b0,
    parameter int Sbox    = sbox_pkg::SboxGf4
) (
    input  logic   decrypt_i,   // Chooses final_o; ignored unless Inverse is set.
    input  state_t state_i,
    input  state_t key_i,
    output state_t forward_o,
    output state_t backward_o,  // Zero unless Inverse is set.
    output state_t final_o      // The result of a final round, which does not mix columns.
);

  state_t boxed;

  for (genvar i = 0; i < 16; i++) begin : gen_sbox
    aes_sbox #(
        .Sbox(Sbox)
    ) u_sbox (
        .data_i(state_i[i/4][i%4]),
        .data_o(boxed[i/4][i%4])
    );
  end

  aes_linear #(
      .Inverse(Inverse)
  ) u_linear (
      .boxed_i(boxed),
      .*
  );

endmodule
