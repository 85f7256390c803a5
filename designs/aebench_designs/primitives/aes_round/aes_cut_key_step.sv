// An aes_key_step that takes two cycles, and holds its result.
//
// key_i and backward_i must be there a cycle before step_i as well. The new key is kept as two
// terms, the S-boxes' word and all the rest, so that the S-boxes have a cycle to themselves, as
// those of aes_cut_round do.
module aes_cut_key_step
  import aes_pkg::*;
#(
    parameter bit Inverse = 1'b0,
    parameter int Sbox    = sbox_pkg::SboxGf4
) (
    input  logic   clk_i,
    input  logic   rst_ni,
    input  logic   step_i,      // From the next cycle, key_o is the neighbour of key_i.
    input  logic   backward_i,  // Ignored unless Inverse is set.
    input  byte_t  rcon_i,      // That of the later of the two keys.
    input  state_t key_i,
    output state_t key_o
);

  logic backward, backward_q;
  word_t w0, w1, w2, w3, first, second, rotated_q, boxed, carry;
  state_t rest, rest_q;

  assign backward = Inverse && backward_i;
  assign {w0, w1, w2, w3} = key_i;
  assign first = w0 ^ {rcon_i, 24'b0};
  assign second = first ^ w1;

  if (Inverse) begin : gen_both
    assign rest[3:2] = {first, backward ? w0 ^ w1 : second};
    assign rest[1:0] = {w2 ^ (backward ? w1 : second), (w2 ^ w3) ^ (backward ? '0 : second)};
  end else begin : gen_forward
    assign rest = {first, second, second ^ w2, (second ^ w2) ^ w3};
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      rotated_q  <= '0;
      rest_q     <= '0;
      backward_q <= 1'b0;
    end else begin
      rotated_q <= rot_word(backward ? w2 ^ w3 : w3);
      if (step_i) {rest_q, backward_q} <= {rest, backward};
    end
  end

  for (genvar i = 0; i < 4; i++) begin : gen_sbox
    aes_cut_sbox #(
        .Sbox(Sbox)
    ) u_sbox (
        .hold_i(!step_i),
        .data_i(rotated_q[i]),
        .data_o(boxed[i]),
        .*
    );
  end

  assign carry = Inverse && backward_q ? '0 : boxed;
  assign key_o = rest_q ^ {boxed, {3{carry}}};

endmodule
