// The state that rekeys for ISAP, and then gives the keystream.
//
// A call of one round runs the last of the twelve. So a rekeying is a call of twelve whose last
// round runs 128 times, each time adding a bit of the string, and then another call of twelve.
module isap_cipher
  import ascon_pkg::*;
  import isap_pkg::*;
(
    input  logic  clk_i,
    input  logic  rst_ni,
    input  pair_t key_i,
    input  logic  rekey_i,     // High until rekeyed_o.
    input  logic  for_mac_i,
    input  pair_t string_i,    // It rotates left with each take_bit_o.
    output logic  take_bit_o,
    output logic  rekeyed_o,   // head_o has the key. The string enters the last two words.
    input  logic  squeeze_i,   // Runs a round of a call of six.
    output pair_t head_o
);

  typedef enum {
    Idle,     // Or squeezing.
    Expand,   // The first eleven rounds.
    Bits,     // 127 of them.
    LastBit,
    Mix,
    Rekeyed
  } state_e;

  localparam round_t FirstOfSix = round_t'(Rounds - 6);

  logic [Rekeyed:0] state_q;
  logic [6:0] tally_d, tally_q;  // A shift register with the period 127.
  round_t round_q, next_round;

  assign tally_d = {tally_q[5:0], tally_q[6] ~^ tally_q[5]};

  function automatic state_e next_state(state_e state);
    unique case (state)
      Idle:    if (rekey_i) return Expand;
      Expand:  if (round_q == LastRound - 1'b1) return Bits;
      Bits:    if (tally_d == '0) return LastBit;
      LastBit: return Mix;
      Mix:     if (round_q == LastRound) return Rekeyed;
      Rekeyed: return Idle;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  typedef state_t term_t;
  `include "../../common/when.svh"

  state_t words_q, words_d, after_round;
  logic load, advance;

  assign load = state_q[Idle] && rekey_i;
  assign take_bit_o = state_q[Bits] || state_q[LastBit];
  assign rekeyed_o = state_q[Rekeyed];
  assign advance = state_q[Expand] || take_bit_o || state_q[Mix] || squeeze_i;

  always_comb begin
    if (state_q[Bits]) next_round = LastRound;
    else if (state_q[LastBit]) next_round = '0;
    else next_round = round_q == LastRound ? FirstOfSix : round_q + 1'b1;
  end

  assign after_round = round(words_q, next_round, {256'b0, take_bit_o && string_i[127], 63'b0});
  assign words_d =
      when(advance, after_round) |
      when(load, {initial_value(for_mac_i ? ForMacKey : ForCipherKey), key_i.second, key_i.first}) |
      when(rekeyed_o, {string_i.second, string_i.first, 192'b0}) |
      when(!(advance || load), {128'b0, words_q[2:0]}) |
      when(!(advance || load || rekeyed_o), {words_q[4:3], 192'b0});

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      words_q <= '0;
      round_q <= '0;
      tally_q <= '0;
    end else begin
      words_q <= words_d;
      if (load) round_q <= '0;
      else if (advance) round_q <= next_round;
      tally_q <= state_q[Bits] ? tally_d : '0;
    end
  end

  assign head_o = {words_q[0], words_q[1]};

  `include "../../common/assertions.svh"

  assert property (!state_q[Idle] |-> rekey_i);
  assert property (squeeze_i |-> !rekey_i && round_q >= FirstOfSix);
  assert property (take_bit_o |-> round_q == LastRound);

endmodule
