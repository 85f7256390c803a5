// POET's two chaining values, and the hash F that both go through for every block.
//
// The values circle in a ring of two registers. On the way from the head to the tail a value meets
// an AES round or an addend, and on the way back a round key. So one round, with each key held for
// two cycles, hashes both in the ten cycles of a cipher call. A value is back in the head, hashed,
// ten turns after the one that marked it.
module poet_chains
  import aes_pkg::*;
#(
    parameter int Sbox = sbox_pkg::SboxGf4
) (
    input  logic            clk_i,
    input  logic            rst_ni,
    input  state_t          key_i,
    input  poet_pkg::move_t move_i,    // All zero while busy.
    input  state_t          addend_i,
    input  state_t          result_i,
    output logic            busy_o,    // For the eight turns after a launch.
    output state_t          sum_o,     // The head and the addend, which by default go to the tail.
    output state_t          tail_o
);

  logic busy_q, head_marked_q, tail_marked_q;
  logic [2:0] count_q;
  state_t head_q, tail_q, round_key_q;
  state_t rounded, next_key, unused_backward, unused_final;

  aes_round #(
      .Sbox(Sbox)
  ) u_round (
      .decrypt_i (1'b0),
      .state_i   (head_q),
      .key_i     ('0),
      .forward_o (rounded),
      .backward_o(unused_backward),
      .final_o   (unused_final)
  );

  aes_key_step #(
      .Sbox(Sbox)
  ) u_key_step (
      .backward_i(1'b0),
      .rcon_i    (8'h01 << count_q[2:1]),
      .key_i     (round_key_q),
      .key_o     (next_key)
  );

  typedef state_t term_t;
  `include "../../common/when.svh"

  logic turn, round, step_key;
  state_t head_d, tail_d;

  assign turn = busy_q || move_i.turn;
  assign round = busy_q && head_marked_q;
  assign step_key = busy_q && !count_q[0];

  assign sum_o = head_q ^ addend_i;
  assign head_d = when(!turn, head_q) |
                  when(turn && !move_i.clear, tail_q ^ when(tail_marked_q, round_key_q));
  assign tail_d = when(!turn, tail_q) | when(round, rounded) |
                  when(turn && !round && !move_i.drop, sum_o) |
                  when(move_i.turn && move_i.replace, result_i ^ 128'(move_i.flip));

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {busy_q, head_marked_q, tail_marked_q, count_q} <= '0;
      {head_q, tail_q, round_key_q} <= '0;
    end else begin
      head_q <= head_d;
      tail_q <= tail_d;
      busy_q <= busy_q ? count_q != '1 : move_i.turn && move_i.launch;
      count_q <= count_q + 3'(busy_q);
      if (turn) {head_marked_q, tail_marked_q} <= {tail_marked_q, round || move_i.mark};
      if (step_key) round_key_q <= next_key;
      else if (move_i.turn) round_key_q <= key_i;
    end
  end

  assign busy_o = busy_q;
  assign tail_o = tail_q;

endmodule
