// The phases of an OTR operation, and all of its handshakes.
//
// With Stages = 2 the phases nonce, swap and feed each run for lane 0 and then for lane 1. A lane's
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

  // One flag is set at a time.
  typedef struct packed {
    logic nonce;    // Between operations.
    logic load_l;
    logic swap;     // One pair's second round ends, and the next pair's first round starts.
    logic feed;     // A first round ends, and the second starts.
    logic advance;  // L moves on to the next pairs, or to the tag.
    logic seal;     // The checksum enters the cipher.
    logic zero;     // So does the zero block, if there is AD.
    logic load_q;   // The encrypted checksum passes through the sum to the held blocks.
    logic ad;
    logic ad_seal;  // The sum of the AD enters the cipher.
    logic tag_in;
    logic tag;      // The last result completes the tag.
    logic verdict;
  } phase_t;

  phase_t phase_q, phase_d;
  factor_t factor_q, factor_d;
  logic lane_q, lane_d, lane;
  logic busy_q, two_q, two;  // The cipher holds a block, or two.
  logic decrypt_q;
  logic closing_q;  // The results in a swap are those of pairs, not the nonce's.
  logic ending_q;   // Every pair has been opened.
  logic lone_q;     // The last pair has only one block.
  logic short_q;    // The last block of the text is short.
  logic hashed_q;   // There is AD.

  assign lane = Piped && lane_q;
  assign two  = Piped && two_q;

  ////////////
  // Events //
  ////////////

  logic opening, lone, has_ad, may_swap, may_feed;
  logic start_nonce, swap, feed, no_ad, start_zero, load_q, take_ad, end_ad, ad_seal;
  logic take_tag, end_tag, end_verdict, absorb;

  assign opening = !ending_q;
  assign lone = lone_q && ending_q;
  assign has_ad = phase_q.zero && in_valid_i && !in_empty_i;
  assign may_swap = phase_q.swap && (in_valid_i || !opening) && (out_ready_i || !closing_q);
  assign may_feed = phase_q.feed && in_valid_i && out_ready_i;

  // The cipher is ready when it is idle, a cycle later for lane 1, and whenever a result is taken.
  assign start_nonce = phase_q.nonce && in_valid_i;
  assign swap = may_swap && result_valid_i;
  assign feed = may_feed && result_valid_i;
  assign no_ad = phase_q.zero && in_valid_i && in_empty_i;
  assign start_zero = has_ad && block_ready_i;
  assign load_q = phase_q.load_q && result_valid_i && !two;
  assign take_ad = phase_q.ad && in_valid_i && (in_last_i || block_ready_i);
  assign end_ad = phase_q.ad && in_valid_i && in_last_i;
  assign ad_seal = phase_q.ad_seal && !busy_q;
  assign take_tag = phase_q.tag_in && in_valid_i;
  assign end_tag = phase_q.tag && result_valid_i && (decrypt_q || out_ready_i);
  assign end_verdict = phase_q.verdict && out_ready_i;
  assign absorb = result_valid_i &&
                  (has_ad || (phase_q.load_q && two) || phase_q.ad || phase_q.ad_seal);

  assign block_valid_o = start_nonce || (swap && opening) || (feed && !lone) || phase_q.seal ||
                         has_ad || (phase_q.ad && in_valid_i && !in_last_i) || ad_seal;
  assign result_ready_o = may_swap || may_feed || has_ad || phase_q.load_q || phase_q.ad ||
                          phase_q.ad_seal || (phase_q.tag && (decrypt_q || out_ready_i));

  ////////////
  // Phases //
  ////////////

  logic started, delivered, more_lanes, end_nonce, end_swap, end_feed, end_seals;

  assign started = block_valid_o && block_ready_i;
  assign delivered = result_valid_i && result_ready_o;
  assign more_lanes = Piped && !lane && (two || phase_q.nonce);
  assign end_nonce = start_nonce && !more_lanes;
  assign end_swap = swap && !more_lanes;
  assign end_feed = feed && !more_lanes;
  assign end_seals = no_ad || ad_seal;
  assign lane_d = start_nonce || swap || feed ? more_lanes : lane;

  always_comb begin
    phase_d.nonce = (end_tag && !decrypt_q) || end_verdict || (phase_q.nonce && !end_nonce);
    phase_d.load_l = end_nonce || (phase_q.load_l && !result_valid_i);
    phase_d.swap = (phase_q.load_l && result_valid_i) || (phase_q.advance && busy_q) ||
                   (phase_q.swap && !end_swap);
    phase_d.feed = (end_swap && (opening || two)) || (phase_q.feed && !end_feed);
    phase_d.advance = end_feed;
    phase_d.seal = (end_swap && !opening && !two) || (phase_q.advance && !busy_q);
    phase_d.zero = phase_q.seal || (phase_q.zero && !no_ad && !start_zero);
    phase_d.load_q = start_zero || (phase_q.load_q && !load_q);
    phase_d.ad = load_q || (phase_q.ad && !end_ad);
    phase_d.ad_seal = end_ad || (phase_q.ad_seal && !ad_seal);
    phase_d.tag_in = (end_seals && decrypt_q) || (phase_q.tag_in && !take_tag);
    phase_d.tag = (end_seals && !decrypt_q) || take_tag || (phase_q.tag && !end_tag);
    phase_d.verdict = (end_tag && decrypt_q) || (phase_q.verdict && !end_verdict);
  end

  typedef factor_t term_t;
  `include "../../common/when.svh"

  // Lane 1's L is twice that of lane 0. The factor is a register, as it has far to go.
  assign factor_d =
      gated(phase_d.swap, (decrypt_q ? 3'd3 : 3'd1) << lane_d) |
      gated(phase_d.feed, (decrypt_q ? 3'd1 : 3'd3) << lane_d) |
      gated(phase_d.advance, ending_q ? (lone_q ? 3'd1 : 3'd3) << lane : 3'd1 << Stages) |
      gated(phase_d.seal, short_q ? 3'd5 : 3'd7) |
      gated(load_q, 3'd1) |
      gated(take_ad, !in_last_i ? 3'd2 : in_full_i ? 3'd5 : 3'd3) |
      gated((phase_q.ad && !take_ad) || (phase_q.ad_seal && !ad_seal), factor_q);

  logic take_opener, take_text;

  assign take_opener = swap && opening;
  assign take_text   = take_opener || feed;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      phase_q <= '{nonce: 1'b1, default: 1'b0};
      {factor_q, lane_q, busy_q, two_q} <= '0;
      {decrypt_q, closing_q, ending_q, lone_q, short_q, hashed_q} <= '0;
    end else begin
      phase_q  <= phase_d;
      factor_q <= factor_d;
      lane_q   <= lane_d;
      if (started != delivered) {two_q, busy_q} <= started ? {busy_q, 1'b1} : {1'b0, two};
      if (phase_q.nonce) begin
        decrypt_q <= in_decrypt_i;
        {closing_q, ending_q, lone_q, short_q, hashed_q} <= '0;
      end else begin
        if (phase_q.advance) closing_q <= 1'b1;
        if (take_text && in_next_last_i) ending_q <= 1'b1;
        if (take_opener && in_empty_i) lone_q <= 1'b1;
        if (!in_full_i && (feed || (take_opener && !in_empty_i))) short_q <= 1'b1;
        if (phase_q.load_q) hashed_q <= 1'b1;
      end
    end
  end

  /////////////
  // Outputs //
  /////////////

  assign in_ready_o = end_nonce || take_text || no_ad || take_ad || take_tag;
  assign out_valid_o = phase_q.verdict || (result_valid_i && (
      (phase_q.swap && closing_q && (in_valid_i || !opening)) ||
      (phase_q.feed && in_valid_i) || (phase_q.tag && !decrypt_q)));
  assign out_type_o = phase_q.verdict ? KindVerdict : phase_q.tag ? KindTag : KindText;
  assign out_last_o = phase_q.tag || phase_q.verdict;

  // An empty beat opens a lone block, whose key stream is the encryption of L itself.
  logic opens_lone;
  assign opens_lone = phase_q.swap && in_empty_i;
  assign factor_o = factor_q & ~gated(opens_lone, 3'd2 << lane);

  always_comb begin
    operand_o.beat = phase_q.swap || phase_q.feed || phase_q.ad || phase_q.tag_in;
    operand_o.pad = operand_o.beat && !opens_lone;
    operand_o.nonce = phase_q.nonce;
    operand_o.sum = phase_q.seal || phase_q.load_q || phase_q.ad_seal || phase_q.verdict;
  end

  // The checksum takes each pair's second plaintext block. A short one is filled up with key
  // stream, unless it is lone. Where the operand is the sum, adding it clears the register.
  logic add_output, add_result;

  assign add_output = decrypt_q && ((swap && closing_q) || end_tag);
  assign add_result = add_output || absorb;

  always_comb begin
    summands_o.operand = add_output || (feed && (lone || !decrypt_q)) || phase_q.seal || load_q ||
                         end_ad || ad_seal || take_tag || end_verdict;
    summands_o.result_head = add_result || (feed && lone && decrypt_q);
    summands_o.result_tail = add_result || (feed && !lone && !decrypt_q);
  end

  assign load_mask_o = (phase_q.load_l || phase_q.load_q) && result_valid_i;
  assign advance_mask_o = phase_q.advance || take_ad;
  assign feed_back_o = phase_q.feed && result_valid_i;
  assign use_held_o = phase_q.swap || (phase_q.tag && hashed_q);
  assign hold_o = swap || load_q || (Piped && ad_seal);

endmodule
