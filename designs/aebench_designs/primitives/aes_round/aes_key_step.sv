// From one AES-128 round key to the next, or back to the one before: FIPS 197, section 5.2.
module aes_key_step
  import aes_pkg::*;
#(
    parameter bit Inverse = 1'b0,
    parameter int Sbox    = sbox_pkg::SboxGf4
) (
    input  logic   backward_i,  // Ignored unless Inverse is set.
    input  byte_t  rcon_i,      // That of the later of the two keys.
    input  state_t key_i,
    output state_t key_o
);

  logic backward;
  word_t w0, w1, w2, w3, rotated, boxed, first, n0, n1, n2, n3;

  assign backward = Inverse && backward_i;
  assign {w0, w1, w2, w3} = key_i;

  // The S-boxes take the last word of the earlier key.
  assign rotated = rot_word(backward ? w2 ^ w3 : w3);

  for (genvar i = 0; i < 4; i++) begin : gen_sbox
    aes_sbox #(
        .Sbox(Sbox)
    ) u_sbox (
        .data_i(rotated[i]),
        .data_o(boxed[i])
    );
  end

  assign first = w0 ^ {rcon_i, 24'b0};
  assign n0 = first ^ boxed;

  if (Inverse) begin : gen_both
    // A round with both directions is longer, which leaves time to share XORs.
    word_t carry;
    assign carry = backward ? '0 : n0;
    assign n1 = w1 ^ (backward ? w0 : n0);
    assign n2 = (w1 ^ w2) ^ carry;
    assign n3 = ((w2 ^ w3) ^ (backward ? '0 : w1)) ^ carry;
  end else begin : gen_forward
    // Here a chain behind the S-boxes would be longer than the round.
    assign n1 = (first ^ w1) ^ boxed;
    assign n2 = ((first ^ w1) ^ w2) ^ boxed;
    assign n3 = (((first ^ w1) ^ w2) ^ w3) ^ boxed;
  end

  assign key_o = {n0, n1, n2, n3};

endmodule
