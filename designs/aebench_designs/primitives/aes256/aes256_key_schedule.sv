// The round keys of AES-256, one in a cycle: FIPS 197, section 5.2.
//
// Round keys 0 and 1 are the halves of the key. Each further one is made from the one two back and
// the last word of the one before. Only those with even numbers have the rotation and a constant.
module aes256_key_schedule
  import aes_pkg::*;
#(
    parameter int Sbox = sbox_pkg::SboxGf4
) (
    input  logic         clk_i,
    input  logic         rst_ni,
    input  logic [255:0] key_i,
    input  logic         load_i,    // Round key 1 comes next.
    input  logic         step_i,    // In every cycle from then until round key 14 is there.
    input  logic [3:0]   round_i,   // With step_i, the number of round_key_o.
    output state_t       round_key_o
);

  state_t earlier_q, next_key;
  word_t w0, w1, w2, w3, boxed, added, first;
  logic even;  // The number of next_key.

  for (genvar i = 0; i < 4; i++) begin : gen_sbox
    aes_sbox #(
        .Sbox(Sbox)
    ) u_sbox (
        .data_i(round_key_o[0][i]),
        .data_o(boxed[i])
    );
  end

  assign even = round_i[0];
  assign {w0, w1, w2, w3} = earlier_q;
  // The constants of AES-256 end before the first reduction.
  assign first = w0 ^ {8'(even) << round_i[3:1], 24'b0};
  assign added = even ? rot_word(boxed) : boxed;
  // A chain of XORs behind the S-boxes would be longer than the round.
  assign next_key = {first, first ^ w1, first ^ w1 ^ w2, first ^ w1 ^ w2 ^ w3} ^ {4{added}};

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      earlier_q   <= '0;
      round_key_o <= '0;
    end else begin
      earlier_q <= step_i ? round_key_o : key_i[255:128];
      if (step_i) round_key_o <= next_key;
      else if (load_i) round_key_o <= key_i[127:0];
    end
  end

endmodule
