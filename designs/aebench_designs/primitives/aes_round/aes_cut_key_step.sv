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

  logic backward;
  word_t w0, w1, w2, w3, first, second, rotated_q;
  state_t rest, rest_q;

  assign backward = Inverse && backward_i;
  assign {w0, w1, w2, w3} = key_i;
  assign first = w0 ^ {rcon_i, 24'b0};
  assign second = first ^ w1;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {rotated_q, rest_q} <= '0;
    else begin
      rotated_q <= rot_word(backward ? w2 ^ w3 : w3);
      if (step_i) rest_q <= rest;
    end
  end

  if (Inverse) begin : gen_both
    word_t boxed_d, boxed_q, carry_q;

    assign rest[3:2] = {first, backward ? w0 ^ w1 : second};
    assign rest[1:0] = {w2 ^ (backward ? w1 : second), (w2 ^ w3) ^ (backward ? '0 : second)};

    for (genvar i = 0; i < 4; i++) begin : gen_sbox
      aes_sbox #(
          .Sbox(Sbox)
      ) u_sbox (
          .data_i(rotated_q[i]),
          .data_o(boxed_d[i])
      );
    end

    // Going back, only the first word takes the S-boxes' word. A gate behind boxed_q would put the
    // key on the critical path, so the other words have a copy of their own.
    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) {boxed_q, carry_q} <= '0;
      else begin
        if (step_i) boxed_q <= boxed_d;
        carry_q <= {32{step_i && !backward}} & boxed_d | {32{!step_i}} & carry_q;
      end
    end

    assign key_o = rest_q ^ {boxed_q, {3{carry_q}}};
  end else begin : gen_forward
    word_t boxed;

    assign rest = {first, second, second ^ w2, (second ^ w2) ^ w3};

    for (genvar i = 0; i < 4; i++) begin : gen_sbox
      aes_cut_sbox #(
          .Sbox (Sbox),
          .Early(1'b1)
      ) u_sbox (
          .hold_i(!step_i),
          .data_i(rotated_q[i]),
          .data_o(boxed[i]),
          .*
      );
    end

    assign key_o = rest_q ^ {4{boxed}};
  end

endmodule
