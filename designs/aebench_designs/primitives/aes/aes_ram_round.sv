// An AES encryption round and its key step, whose S-boxes are block RAMs.
//
// A RAM's register stands behind its S-box, so it takes the place of the state's. The key register
// holds the round key before the one in use, and another RAM the S-boxes of its last word.
module aes_ram_round
  import aes_pkg::*;
(
    input  logic   clk_i,
    input  logic   rst_ni,
    input  logic   start_i,
    input  logic   step_i,
    input  state_t state_i,      // Taken with either of these.
    input  state_t first_key_i,
    input  byte_t  rcon_i,       // Of the round key after the one that is taken.
    output state_t forward_o,
    output state_t final_o
);

  state_t boxed, key_d, key_q, round_key, unused_backward;
  word_t boxed_word;
  logic take;

  assign take  = start_i || step_i;
  assign key_d = step_i ? round_key : first_key_i;

  aes_sbox_ram #(
      .Bytes(20)
  ) u_sboxes (
      .clk_i,
      .enable_i(take),
      .data_i  ({state_i, rot_word(key_d[0])}),
      .data_o  ({boxed, boxed_word})
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) key_q <= '0;
    else if (take) key_q <= key_d ^ {rcon_i, 120'b0};
  end

  // FIPS 197, section 5.2. The constant is already in the first word.
  always_comb begin
    word_t sum;
    sum = boxed_word;
    for (int column = 3; column >= 0; column--) begin
      sum ^= key_q[column];
      round_key[column] = sum;
    end
  end

  aes_linear u_linear (
      .decrypt_i (1'b0),
      .boxed_i   (boxed),
      .key_i     (round_key),
      .backward_o(unused_backward),
      .*
  );

endmodule
