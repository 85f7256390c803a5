// The state of Xoodyak. Every string has its first byte at the low end.
//
// Between calls the state turns like a ring, one beat a step, and absorbs where its ends meet. AD
// turns all of it, and text only the lower half, which is its rate.
module xoodyak_state
  import xoodoo_pkg::*;
#(
    parameter int BeatBits = 192,
    localparam int NonceBeatBits = BeatBits < 128 ? BeatBits : 128
) (
    input  logic                     clk_i,
    input  logic                     rst_ni,
    input  logic [127:0]             key_i,
    // At most one of these four is high.
    input  logic                     load_i,       // Takes the key, and a beat of the nonce.
    input  logic                     run_i,        // Runs a round.
    input  logic                     turn_all_i,
    input  logic                     turn_half_i,
    input  logic [NonceBeatBits-1:0] nonce_i,
    input  logic [3:0]               round_i,
    output logic [BeatBits-1:0]      head_o,       // The beat that leaves the ring,
    input  logic [BeatBits-1:0]      tail_i,       // and the one that enters it.
    // Added after a turn.
    input  logic                     pad_half_i,   // 01, in the byte after the lower half.
    input  logic [7:0]               colour_i,     // In the last byte.
    output logic [127:0]             tag_sum_o     // Where a received tag is absorbed.
);

  typedef logic [383:0] term_t;
  `include "../../common/when.svh"

  // After key and nonce come the nonce's length, the padding and the colour of a key.
  localparam logic [127:0] AfterNonce = {8'h02, 104'b0, 8'h01, 8'd16};
  localparam term_t LowerHalf = term_t'({192{1'b1}});
  localparam term_t NoncePlace = term_t'({128{1'b1}}) << 128;

  term_t state_q, turned, turns, holds, between_calls, after_round;
  lane_t constant;

  // The nonce shifts into its place on the ring's own paths.
  always_comb begin
    turned = {tail_i, state_q[383:BeatBits]};
    if (turn_half_i) turned[191-:BeatBits] = tail_i;
    if (load_i) turned[255-:NonceBeatBits] = nonce_i;
  end

  assign turns = when(turn_all_i, '1) | when(turn_half_i, LowerHalf) | when(load_i, NoncePlace);
  assign holds = when(!load_i && !run_i, ~turns);
  assign between_calls =
      (turns & turned | holds & state_q | when(load_i, {AfterNonce, 128'b0, key_i})) ^
      {colour_i, 183'b0, pad_half_i, 192'b0};

  assign constant = int'(round_i) < Rounds ? RoundConstants[round_i] : '0;
  assign after_round = round(state_q, constant);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) state_q <= '0;
    else state_q <= when(run_i, after_round) | between_calls;
  end

  assign head_o = state_q[BeatBits-1:0];
  assign tag_sum_o = state_q[(BeatBits < 128 ? 64 : 0)+:128];

  `include "../../common/assertions.svh"

  assert property ($onehot0({load_i, run_i, turn_all_i, turn_half_i}));
  assert property (pad_half_i || colour_i != '0 |-> turn_all_i || turn_half_i);

endmodule
