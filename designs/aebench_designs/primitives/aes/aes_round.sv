// One AES round: FIPS 197, sections 5.1 and 5.3.
//
// A decryption round is cut in the middle of InvSubBytes, so that both directions begin with the
// inversion and need no multiplexer ahead of it. When decrypting, the caller therefore applies
// inv_affine_bytes to the state that it passes in.
module aes_round
  import aes_pkg::*;
#(
    parameter bit Inverse = 1'b0,
    parameter int Sbox    = sbox_pkg::SboxTable
) (
    input  logic   decrypt_i,  // Ignored unless Inverse is set.
    input  state_t state_i,
    input  state_t key_i,
    output state_t state_o,
    output state_t final_o     // The result of a final round, which does not mix columns.
);

  state_t boxed;

  for (genvar i = 0; i < 16; i++) begin : gen_sbox
    aes_sbox #(
        .Sbox  (Sbox),
        .Affine(!Inverse)
    ) u_sbox (
        .data_i(state_i[i/4][i%4]),
        .data_o(boxed[i/4][i%4])
    );
  end

  if (Inverse) begin : gen_both
    // Decryption adds its key before the shared MixColumns, and encryption after it.
    state_t backward, shifted, offset, late_key;
    assign backward = inv_shift_rows(boxed) ^ key_i;
    assign shifted  = decrypt_i ? backward : shift_rows(affine_bytes(boxed));
    assign offset   = decrypt_i ? inv_mix_offset(backward) : '0;
    assign late_key = decrypt_i ? '0 : key_i;
    assign state_o  = mix_columns_add(shifted ^ offset, late_key);
    assign final_o  = shifted ^ late_key;
  end else begin : gen_forward
    logic unused_decrypt;
    assign unused_decrypt = decrypt_i;
    assign state_o = mix_columns_add(shift_rows(boxed), key_i);
    assign final_o = shift_rows(boxed) ^ key_i;
  end

endmodule
