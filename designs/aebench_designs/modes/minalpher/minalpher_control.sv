// The sequencing of Minalpher. Whatever steers a whole block is decided a cycle ahead.
//
// An operation is a series of jobs for the two permutations:
//
//   Init, Hash, Fold   The AD's first mask; its blocks but the last; the last. Not for empty AD.
//   Init, Text, Seal   The text's first mask; its blocks; the tag.
//
// A job is a series of exchanges, each an open step and a swap. The open step lasts until the host
// has offered the next beat and taken the result. After Stages exchanges the permutations that have
// work turn. Exchanges go on, with nothing entering, until the job's last result has left. Since
// the blocks keep their distance in any stall, so do their masks: see minalpher.sv.
module minalpher_control
  import minalpher_mode_pkg::*;
  import stream_pkg::*;
#(
    parameter int Stages = 1
) (
    input  logic     clk_i,
    input  logic     rst_ni,
    input  logic     in_valid_i,
    output logic     in_ready_o,
    input  count_t   in_bytes_i,
    input  logic     in_last_i,
    input  logic     in_decrypt_i,
    output logic     out_valid_o,
    input  logic     out_ready_i,
    output kind_e    out_type_o,
    output count_t   out_bytes_o,
    output logic     out_last_o,
    output logic     out_ok_o,

    output selects_t selects_o,
    output logic     use_beat_o,     // In the next cycle; otherwise the beat counts as zero.
    output logic     announce_o,     // For both permutations.
    output logic     start_text_o,
    output logic     start_tag_o,
    output logic     inverse_o,
    input  logic     due_i,          // From either permutation.
    input  logic     sum_is_zero_i,  // In the bytes of the tag.
    input  logic     padded_i,       // From minalpher_unpad.
    input  count_t   unpadded_i
);

  typedef enum {
    Wake,       // The cycle after a reset, in which the selects for Idle are decided.
    Idle,
    Nonce,
    Rewind3,    // The mask is divided by y in each. Stages = 1 needs only the last.
    Rewind2,
    Rewind1,
    Finalise2,  // Making the mask of Fold or Seal.
    Finalise1,
    Open,
    Swap,
    LastSwap,   // Of the job.
    Turn,
    Unpad3,     // The three cycles of minalpher_unpad.
    Unpad2,
    Unpad1,
    AwaitTag,
    AddTag,
    Compare,
    Verdict
  } state_e;

  localparam state_e FirstRewind = Stages > 1 ? Rewind3 : Rewind1;

  // For each block in a permutation; the top bit is for the one at its output.
  typedef logic [Stages-1:0] places_t;

  logic [Verdict:0] state_q;
  job_t job;
  selects_t selects_d;
  places_t in_text_q, in_tag_q, final_q;  // Final: the job's last block in the text permutation.
  logic has_nonce_q, decrypt_q;
  logic chain_q;     // The tag permutation and the sum take results, and not beats.
  logic feeding_q;   // The job wants another beat.
  logic single_q;    // It is a single call, which has not yet entered.
  logic second_q;    // In the second exchange of two.
  logic take_q;      // This swap takes the beat.
  logic short_q;     // The latest beat of AD or text is short.
  logic offer_q;     // A result is on offer.
  logic bad_q;

  ///////////////
  // Exchanges //
  ///////////////

  logic result, final_result, proceed, text_enters, final_enters, beat_hashed, result_hashed;
  logic drains, closes, opens, offers, unpads;
  places_t in_text_d, in_tag_d;

  assign result = in_text_q[Stages-1];
  assign final_result = final_q[Stages-1];
  assign proceed = state_q[Open] && (in_valid_i || !feeding_q) && (out_ready_i || !offer_q);

  // The last block of AD or of ciphertext is not hashed, but added to the sum.
  assign text_enters = single_q || (feeding_q && job[Text]);
  assign final_enters = single_q || (feeding_q && job[Text] && in_last_i);
  assign beat_hashed = !chain_q && feeding_q && !in_last_i;
  assign result_hashed = chain_q && result && !final_result;
  assign in_text_d = places_t'({in_text_q, text_enters});
  assign in_tag_d = places_t'({in_tag_q, beat_hashed || result_hashed});
  assign drains = in_text_d == '0 && in_tag_d == '0;

  // The places move on as the open step ends, so in a swap they show what follows it.
  assign closes = state_q[Swap] && (Stages == 1 || second_q);
  assign opens = due_i || (state_q[Swap] && !closes);
  assign unpads = job[Text] && decrypt_q && final_result;
  assign offers = result && (job[Text] || (job[Seal] && !decrypt_q));

  assign use_beat_o = feeding_q || state_q[AwaitTag];
  assign announce_o = proceed;
  assign start_text_o = closes && result;
  assign start_tag_o = closes && in_tag_q[Stages-1];

  //////////////
  // Sequence //
  //////////////

  logic no_ad, hashed, launch;

  assign no_ad = in_bytes_i == '0;
  assign hashed = state_q[LastSwap] && job[Hash];
  assign launch = (state_q[Rewind1] && !job[Seal]) || state_q[Finalise1];

  function automatic state_e next_state(state_e state);
    unique case (state)
      Wake:      return Idle;
      Idle:      if (in_valid_i) return no_ad ? Nonce : FirstRewind;
      Nonce:     if (in_valid_i) return FirstRewind;
      Rewind3:   if (Stages > 1) return Rewind2;
      Rewind2:   if (Stages > 1) return Rewind1;
      Rewind1:   return job[Seal] ? Finalise1 : Open;
      Finalise2: return Finalise1;
      Finalise1: return Open;
      Open:      if (proceed) return drains ? LastSwap : Swap;
      Swap:      return closes ? Turn : unpads ? Unpad3 : Open;
      LastSwap: begin
        if (job[Hash]) return Finalise2;
        if (job[Fold]) return Nonce;
        if (job[Seal]) return decrypt_q ? AwaitTag : Idle;
        return FirstRewind;
      end
      Turn:      if (due_i) return unpads ? Unpad3 : Open;
      Unpad3:    return Unpad2;
      Unpad2:    return Unpad1;
      Unpad1:    return Open;
      AwaitTag:  if (in_valid_i) return AddTag;
      AddTag:    return Compare;
      Compare:   return Verdict;
      Verdict:   if (out_ready_i) return Idle;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  minalpher_jobs u_jobs (
      .seed_i     (state_q[Idle] || state_q[Nonce]),
      .has_nonce_i(has_nonce_q),
      .end_i      (state_q[LastSwap]),
      .job_o      (job),
      .*
  );

  /////////////
  // Selects //
  /////////////

  // A block of AD moves the mask by y: ahead in its swap, and back in the next cycle. The first
  // needs the mask one step further back than text does. The last leaves it ahead, so that it is
  // multiplied by (1 + 1/y) twice if that block is short, and otherwise by 1/y and (1 + 1/y).
  logic rewinds, steps_back, moves_on;

  assign rewinds = state_d[Rewind1] || (Stages > 1 && (state_d[Rewind3] || state_d[Rewind2]));
  assign steps_back = rewinds || (job[Hash] && (state_q[Rewind1] || (state_q[Swap] && feeding_q)));
  assign moves_on = feeding_q || single_q || (|in_text_q && !final_result);

  always_comb begin
    selects_d.ahead = proceed && moves_on;
    selects_d.back = steps_back || state_d[Finalise2] || state_d[Finalise1];
    selects_d.seed = state_d[Idle] || state_d[Nonce];
    selects_d.seed_nonce = state_d[Nonce];
    selects_d.renew = proceed && job[Init] && final_result;
    selects_d.keep_mask = !(selects_d.ahead || selects_d.seed || selects_d.renew || steps_back ||
                            (hashed && !short_q));

    selects_d.crypt = proceed && text_enters;
    selects_d.use_sum = job[Fold] || job[Seal];
    selects_d.hash_beat = proceed && beat_hashed;
    selects_d.hash_result = proceed && result_hashed;

    selects_d.keep_sum = !state_q[Idle] && !(proceed && selects_d.use_sum && final_result);
    selects_d.add_beat = (proceed && !chain_q && feeding_q && in_last_i) || state_d[AddTag];
    selects_d.add_result = proceed && chain_q && final_result;
    selects_d.add_hashed = opens && in_tag_q[Stages-1];
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      selects_o <= '0;
      {in_text_q, in_tag_q, final_q} <= '0;
      {has_nonce_q, decrypt_q, feeding_q, single_q, second_q} <= '0;
      {take_q, short_q, offer_q, bad_q, chain_q, inverse_o} <= '0;
    end else begin
      selects_o <= selects_d;

      if (proceed) begin
        in_text_q <= in_text_d;
        in_tag_q  <= in_tag_d;
        final_q   <= places_t'({final_q, final_enters});
      end
      feeding_q <= (launch && (job[Hash] || job[Text])) || (feeding_q && !(proceed && in_last_i));
      single_q <= (launch && !job[Hash] && !job[Text]) || (single_q && !proceed);
      second_q <= (second_q ^ state_q[Swap]) && !state_q[LastSwap];
      take_q <= proceed && feeding_q;
      if (feeding_q) short_q <= !in_bytes_i[$bits(count_t)-1];

      offer_q <= (opens && offers && !unpads) || state_q[Unpad1] || (offer_q && !out_ready_i);

      if (state_q[Idle]) decrypt_q <= in_decrypt_i;
      has_nonce_q <= state_q[Nonce] || (has_nonce_q && !state_q[Idle]);
      chain_q <= job[Fold] || job[Seal] || (job[Text] && !decrypt_q);
      inverse_o <= job[Text] && decrypt_q;
      // A ciphertext must be whole blocks, and end in padding.
      bad_q <= !state_q[Idle] && (bad_q || (take_q && job[Text] && short_q) ||
                                (offer_q && unpads && !padded_i) ||
                                (state_q[Compare] && !sum_is_zero_i));
    end
  end

  assign in_ready_o = take_q || state_q[Nonce] || state_q[AddTag] || (state_q[Idle] && no_ad);
  assign out_valid_o = offer_q || state_q[Verdict];
  assign out_type_o = state_q[Verdict] ? KindVerdict : job[Seal] ? KindTag : KindText;
  assign out_bytes_o = job[Seal] ? count_t'(TagBytes) : unpads ? unpadded_i : count_t'(Bytes);
  assign out_last_o = !job[Text];
  assign out_ok_o = !bad_q;

  `include "../../common/assertions.svh"

  assert property (due_i |-> state_q[Turn]);
  assert property (state_d[Turn] && !state_q[Turn] |-> start_text_o || start_tag_o);
  assert property (state_q[Open] |-> !job[NoJob]);
  assert property (offer_q |-> state_q[Open]);
  assert property (take_q |-> in_valid_i);

endmodule
