// The states of an OTR operation, and all of its handshakes.
//
// With Stages = 2 the states Nonce, Swap and Feed each run for lane 0 and then for lane 1. A lane's
// next block starts only as its last result is taken. A result that is not taken holds the cipher
// up, so a late beat never costs lane 1 its place. That is why the nonce is encrypted in both.
module otr_control
  import otr_pkg::*;
  import stream_pkg::*;
#(
    parameter int Stages = 1
) (
    input  logic  clk_i,
    input  logic  rst_ni,
    input  logic  in_valid_i,
    output logic  in_ready_o,
    input  logic  in_full_i,
    input  logic  in_empty_i,
    input  logic  in_last_i,
    input  logic  in_next_last_i,
    input  logic  in_decrypt_i,
    output logic  out_valid_o,
    input  logic  out_ready_i,
    output kind_e out_type_o,
    output logic  out_last_o,

    output logic block_valid_o,  // The handshakes of the cipher.
    input  logic block_ready_i,
    input  logic result_valid_i,
    output logic result_ready_o,

    output operand_t  operand_o,
    output summands_t summands_o,
    output factor_t   factor_o,
    output logic      load_mask_o,
    output logic      advance_mask_o,
    output logic      feed_back_o,  // The result goes back into the cipher, as far as the beat.
    output logic      use_held_o,   // The output takes the oldest held block, not the operand.
    output logic      hold_o        // The operand joins the held blocks, and the oldest is dropped.
);

  localparam bit Piped = Stages > 1;

  typedef enum {
    Nonce,    // Between operations.
    LoadL,
    Swap,     // One pair's second round ends, and the next pair's first round starts.
    Feed,     // A first round ends, and the second starts.
    Advance,  // L moves on to the next pairs, or to the tag.
    Seal,     // The checksum enters the cipher.
    Zero,     // So does the zero block, if there is AD.
    LoadQ,    // The encrypted checksum passes through the sum to the held blocks.
    Ad,
    AdSeal,   // The sum of the AD enters the cipher.
    TagIn,
    Tag,      // The last result completes the tag.
    Verdict
  } state_e;

  logic [Verdict:0] state_q;
  factor_t factor_q, factor_d;
  logic lane_q, lane_d, lane;
  logic [Stages-1:0] flight;
  logic busy, two;  // The cipher holds a block, or two.
  logic decrypt_q;
  logic closing_q;  // The results in a swap are those of pairs, not the nonce's.
  logic ending_q;   // Every pair has been opened.
  logic lone_q;     // The last pair has only one block.
  logic short_q;    // The last block of the text is short.
  logic hashed_q;   // There is AD.

  assign lane = Piped && lane_q;
  assign busy = flight[0];
  assign two  = Piped && flight[Stages-1];

  ////////////
  // Events //
  ////////////

  logic opening, lone, has_ad, may_swap, may_feed;
  logic start_nonce, swap, feed, no_ad, start_zero, load_q, take_ad, end_ad, ad_seal;
  logic take_tag, end_tag, end_verdict, absorb;

  assign opening = !ending_q;
  assign lone = lone_q && ending_q;
  assign has_ad = state_q[Zero] && in_valid_i && !in_empty_i;
  assign may_swap = state_q[Swap] && (in_valid_i || !opening) && (out_ready_i || !closing_q);
  assign may_feed = state_q[Feed] && in_valid_i && out_ready_i;

  // The cipher is ready when it is idle, a cycle later for lane 1, and whenever a result is taken.
  assign start_nonce = state_q[Nonce] && in_valid_i;
  assign swap = may_swap && result_valid_i;
  assign feed = may_feed && result_valid_i;
  assign no_ad = state_q[Zero] && in_valid_i && in_empty_i;
  assign start_zero = has_ad && block_ready_i;
  assign load_q = state_q[LoadQ] && result_valid_i && !two;
  assign take_ad = state_q[Ad] && in_valid_i && (in_last_i || block_ready_i);
  assign end_ad = state_q[Ad] && in_valid_i && in_last_i;
  assign ad_seal = state_q[AdSeal] && !busy;
  assign take_tag = state_q[TagIn] && in_valid_i;
  assign end_tag = state_q[Tag] && result_valid_i && (decrypt_q || out_ready_i);
  assign end_verdict = state_q[Verdict] && out_ready_i;
  assign absorb = result_valid_i &&
                  (has_ad || (state_q[LoadQ] && two) || state_q[Ad] || state_q[AdSeal]);

  assign block_valid_o = start_nonce || (swap && opening) || (feed && !lone) || state_q[Seal] ||
                         has_ad || (state_q[Ad] && in_valid_i && !in_last_i) || ad_seal;
  assign result_ready_o = may_swap || may_feed || has_ad || state_q[LoadQ] || state_q[Ad] ||
                          state_q[AdSeal] || (state_q[Tag] && (decrypt_q || out_ready_i));

  ////////////
  // States //
  ////////////

  logic more_lanes, end_nonce;

  assign more_lanes = Piped && !lane && (two || state_q[Nonce]);
  assign end_nonce = start_nonce && !more_lanes;
  assign lane_d = start_nonce || swap || feed ? more_lanes : lane;

  block_tally #(
      .Most(Stages)
  ) u_flight (
      .enter_i(block_valid_o && block_ready_i),
      .leave_i(result_valid_i && result_ready_o),
      .count_o(flight),
      .*
  );

  function automatic state_e next_state(state_e state);
    unique case (state)
      Nonce:   if (end_nonce) return LoadL;
      LoadL:   if (result_valid_i) return Swap;
      Swap:    if (swap && !more_lanes) return opening || two ? Feed : Seal;
      Feed:    if (feed && !more_lanes) return Advance;
      Advance: return busy ? Swap : Seal;
      Seal:    return Zero;
      Zero: begin
        if (no_ad) return decrypt_q ? TagIn : Tag;
        if (start_zero) return LoadQ;
      end
      LoadQ:   if (load_q) return Ad;
      Ad:      if (end_ad) return AdSeal;
      AdSeal:  if (ad_seal) return decrypt_q ? TagIn : Tag;
      TagIn:   if (take_tag) return Tag;
      Tag:     if (end_tag) return decrypt_q ? Verdict : Nonce;
      Verdict: if (end_verdict) return Nonce;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  typedef factor_t term_t;
  `include "../../common/when.svh"

  // Lane 1's L is twice that of lane 0. The factor is a register, as it has far to go.
  assign factor_d =
      gated(state_d[Swap], (decrypt_q ? 3'd3 : 3'd1) << lane_d) |
      gated(state_d[Feed], (decrypt_q ? 3'd1 : 3'd3) << lane_d) |
      gated(state_d[Advance], ending_q ? (lone_q ? 3'd1 : 3'd3) << lane : 3'd1 << Stages) |
      gated(state_d[Seal], short_q ? 3'd5 : 3'd7) |
      gated(load_q, 3'd1) |
      gated(take_ad, !in_last_i ? 3'd2 : in_full_i ? 3'd5 : 3'd3) |
      gated((state_q[Ad] && !take_ad) || (state_q[AdSeal] && !ad_seal), factor_q);

  logic take_opener, take_text;

  assign take_opener = swap && opening;
  assign take_text   = take_opener || feed;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {factor_q, lane_q} <= '0;
      {decrypt_q, closing_q, ending_q, lone_q, short_q, hashed_q} <= '0;
    end else begin
      factor_q <= factor_d;
      lane_q   <= lane_d;
      if (state_q[Nonce]) begin
        decrypt_q <= in_decrypt_i;
        {closing_q, ending_q, lone_q, short_q, hashed_q} <= '0;
      end else begin
        if (state_q[Advance]) closing_q <= 1'b1;
        if (take_text && in_next_last_i) ending_q <= 1'b1;
        if (take_opener && in_empty_i) lone_q <= 1'b1;
        if (!in_full_i && (feed || (take_opener && !in_empty_i))) short_q <= 1'b1;
        if (state_q[LoadQ]) hashed_q <= 1'b1;
      end
    end
  end

  /////////////
  // Outputs //
  /////////////

  assign in_ready_o = end_nonce || take_text || no_ad || take_ad || take_tag;
  assign out_valid_o = state_q[Verdict] || (result_valid_i && (
      (state_q[Swap] && closing_q && (in_valid_i || !opening)) ||
      (state_q[Feed] && in_valid_i) || (state_q[Tag] && !decrypt_q)));
  assign out_type_o = state_q[Verdict] ? KindVerdict : state_q[Tag] ? KindTag : KindText;
  assign out_last_o = state_q[Tag] || state_q[Verdict];

  // An empty beat opens a lone block, whose key stream is the encryption of L itself.
  logic opens_lone;
  assign opens_lone = state_q[Swap] && in_empty_i;
  assign factor_o = factor_q & ~gated(opens_lone, 3'd2 << lane);

  always_comb begin
    operand_o.beat = state_q[Swap] || state_q[Feed] || state_q[Ad] || state_q[TagIn];
    operand_o.pad = operand_o.beat && !opens_lone;
    operand_o.nonce = state_q[Nonce];
    operand_o.sum = state_q[Seal] || state_q[LoadQ] || state_q[AdSeal] || state_q[Verdict];
  end

  // The checksum takes each pair's second plaintext block. A short one is filled up with key
  // stream, unless it is lone. Where the operand is the sum, adding it clears the register.
  logic add_output, add_result;

  assign add_output = decrypt_q && ((swap && closing_q) || end_tag);
  assign add_result = add_output || absorb;

  always_comb begin
    summands_o.operand = add_output || (feed && (lone || !decrypt_q)) || state_q[Seal] || load_q ||
                         end_ad || ad_seal || take_tag || end_verdict;
    summands_o.result_head = add_result || (feed && lone && decrypt_q);
    summands_o.result_tail = add_result || (feed && !lone && !decrypt_q);
  end

  assign load_mask_o = (state_q[LoadL] || state_q[LoadQ]) && result_valid_i;
  assign advance_mask_o = state_q[Advance] || take_ad;
  assign feed_back_o = state_q[Feed] && result_valid_i;
  assign use_held_o = state_q[Swap] || (state_q[Tag] && hashed_q);
  assign hold_o = swap || load_q || (Piped && ad_seal);

  `include "../../common/assertions.svh"

  // Only the zero block and the AD wait for the cipher.
  assert property (block_valid_o && !state_q[Zero] && !state_q[Ad] |-> block_ready_i);
  assert property (state_q[Seal] || (state_q[Nonce] && !lane) |-> !busy);
  assert property (state_q[Tag] |-> busy && !two);

endmodule
