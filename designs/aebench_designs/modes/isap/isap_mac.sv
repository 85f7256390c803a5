// The state of ISAP's MAC. Every call has twelve rounds. Its first two words also hold the nonce
// and the other string to rekey on, and at last the tag.
module isap_mac
  import ascon_pkg::*;
  import isap_pkg::*;
(
    input  logic   clk_i,
    input  logic   rst_ni,
    input  logic   advance_i,     // Runs a round.
    output round_t round_o,
    output logic   last_round_o,
    // Added to the output of the round.
    input  word_t  block_i,
    input  logic   separate_i,    // The bit that separates AD from text.
    // Without advance_i, these act on the first two words.
    input  logic   shift_i,       // word_i enters them, and the rest becomes the initial value.
    input  word_t  word_i,
    input  logic   rotate_i,      // Left, by a bit.
    input  logic   set_key_i,
    input  pair_t  key_i,
    output pair_t  head_o
);

  typedef state_t term_t;
  `include "../../common/when.svh"

  state_t state_q, after_round, state_d;
  pair_t rotated;
  round_t next_round;

  assign next_round = last_round_o ? '0 : round_o + 1'b1;
  assign after_round = round(state_q, next_round, {63'b0, separate_i, 192'b0, block_i});
  assign head_o = {state_q[0], state_q[1]};
  assign rotated = {head_o[126:0], head_o[127]};

  assign state_d =
      when(advance_i, after_round) |
      when(shift_i, {initial_value(ForMac), word_i, state_q[1]}) |
      when(rotate_i, {192'b0, rotated.second, rotated.first}) |
      when(set_key_i, {192'b0, key_i.second, key_i.first}) |
      when(!(advance_i || shift_i), {state_q[4:2], 128'b0}) |
      when(!(advance_i || shift_i || rotate_i || set_key_i), {192'b0, state_q[1:0]});

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q      <= '0;
      round_o      <= '0;
      last_round_o <= 1'b0;
    end else begin
      state_q <= state_d;
      if (advance_i) {round_o, last_round_o} <= {next_round, round_o == LastRound - 1'b1};
    end
  end

  `include "../../common/assertions.svh"

  assert property ($onehot0({advance_i, shift_i, rotate_i, set_key_i}));
  assert property (shift_i || rotate_i || set_key_i |-> round_o == '0);
  assert property (block_i != '0 || separate_i |-> last_round_o);

endmodule
