// The sequencing of Minalpher. Whatever steers a whole block is decided a cycle ahead.
//
// An operation is a series of jobs for the two permutations:
//
//   init, hash, fold   The AD's first mask; its blocks but the last; the last. Not for empty AD.
//   init, text, seal   The text's first mask; its blocks; the tag.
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

  localparam int RewindCycles = 2 * Stages - 1;

  // At most one flag is set; none while the permutations turn, and in the cycle after a reset.
  typedef struct packed {
    logic idle;
    logic nonce;
    logic [RewindCycles-1:0] rewind;  // Dividing the mask by y, once in each cycle.
    logic [1:0] finalise;             // Making the mask of fold or seal.
    logic open;
    logic swap;
    logic await_tag;
    logic add_tag;
    logic compare;
    logic verdict;
  } step_t;

  // At most one flag is set; none while the received tag is checked.
  typedef struct packed {
    logic init;
    logic hash;
    logic fold;
    logic text;
    logic seal;
  } job_t;

  // For each block in a permutation; the top bit is for the one at its output.
  typedef logic [Stages-1:0] places_t;

  step_t step_q, step_d;
  job_t job_q, job_d;
  selects_t selects_d;
  places_t in_text_q, in_tag_q, final_q;  // Final: the job's last block in the text permutation.
  logic awake_q;     // Low only in the cycle after a reset.
  logic has_nonce_q, decrypt_q;
  logic chain_q;     // The tag permutation and the sum take results, and not beats.
  logic feeding_q;   // The job wants another beat.
  logic single_q;    // It is a single call, which has not yet entered.
  logic second_q;    // In the second exchange of two.
  logic take_q;      // This swap takes the beat.
  logic drained_q;   // This swap is the job's last.
  logic short_q;     // The latest beat of AD or text is short.
  logic offer_q;     // A result is on offer.
  logic bad_q;
  logic [UnpadCycles-1:0] unpadding_q;

  ///////////////
  // Exchanges //
  ///////////////

  logic result, final_result, proceed, text_enters, final_enters, beat_hashed, result_hashed;
  logic closes, opens, offers, unpads, unpadded_next, launch;
  places_t in_text_d, in_tag_d;

  assign result = in_text_q[Stages-1];
  assign final_result = final_q[Stages-1];
  assign proceed = step_q.open && (in_valid_i || !feeding_q) && (out_ready_i || !offer_q);

  // The last block of AD or of ciphertext is not hashed, but added to the sum.
  assign text_enters = single_q || (feeding_q && job_q.text);
  assign final_enters = single_q || (feeding_q && job_q.text && in_last_i);
  assign beat_hashed = !chain_q && feeding_q && !in_last_i;
  assign result_hashed = chain_q && result && !final_result;
  assign in_text_d = places_t'({in_text_q, text_enters});
  assign in_tag_d = places_t'({in_tag_q, beat_hashed || result_hashed});

  // The places move on as the open step ends, so in a swap they show what follows it.
  assign closes = step_q.swap && (Stages == 1 || second_q);
  assign opens = due_i || (step_q.swap && !closes && !drained_q);
  assign unpads = job_q.text && decrypt_q && final_result;
  assign unpadded_next = unpadding_q[UnpadCycles-1];
  assign offers = result && (job_q.text || (job_q.seal && !decrypt_q));

  assign use_beat_o = feeding_q || step_q.await_tag;
  assign announce_o = proceed;
  assign start_text_o = closes && result;
  assign start_tag_o = closes && in_tag_q[Stages-1];

  //////////
  // Jobs //
  //////////

  logic no_ad, rewound, seeded;
  job_t ends;

  assign no_ad = in_bytes_i == '0;
  assign ends = drained_q ? job_q : '0;
  assign seeded = in_valid_i && (step_q.nonce || (step_q.idle && !no_ad));
  assign rewound = step_q.rewind[RewindCycles-1];
  assign launch = (rewound && !job_q.seal) || step_q.finalise[1];

  always_comb begin
    step_d.idle = !awake_q || (ends.seal && !decrypt_q) || (step_q.verdict && out_ready_i) ||
                  (step_q.idle && !in_valid_i);
    step_d.nonce = ends.fold || (in_valid_i ? step_q.idle && no_ad : step_q.nonce);
    step_d.rewind = RewindCycles'({step_q.rewind, seeded || ends.init || ends.text});
    step_d.finalise = {step_q.finalise[0] || (rewound && job_q.seal), ends.hash};
    step_d.open = launch || (opens && !unpads) || unpadded_next || (step_q.open && !proceed);
    step_d.swap = proceed;
    step_d.await_tag = (ends.seal && decrypt_q) || (step_q.await_tag && !in_valid_i);
    step_d.add_tag = step_q.await_tag && in_valid_i;
    step_d.compare = step_q.add_tag;
    step_d.verdict = step_q.compare || (step_q.verdict && !out_ready_i);

    job_d = drained_q ? '0 : job_q;
    job_d.init |= step_q.idle || step_q.nonce;
    job_d.hash |= ends.init && !has_nonce_q;
    job_d.fold |= ends.hash;
    job_d.text |= ends.init && has_nonce_q;
    job_d.seal |= ends.text;
  end

  /////////////
  // Selects //
  /////////////

  // A block of AD moves the mask by y: ahead in its swap, and back in the next cycle. The first
  // needs the mask one step further back than text does. The last leaves it ahead, so that it is
  // multiplied by (1 + 1/y) twice if that block is short, and otherwise by 1/y and (1 + 1/y).
  logic steps_back, moves_on;

  assign steps_back = |step_d.rewind || (job_q.hash && (rewound || (step_q.swap && feeding_q)));
  assign moves_on = feeding_q || single_q || (|in_text_q && !final_result);

  always_comb begin
    selects_d.ahead = proceed && moves_on;
    selects_d.back = steps_back || |step_d.finalise;
    selects_d.seed = step_d.idle || step_d.nonce;
    selects_d.seed_nonce = step_d.nonce;
    selects_d.renew = proceed && job_q.init && final_result;
    selects_d.keep_mask = !(selects_d.ahead || selects_d.seed || selects_d.renew || steps_back ||
                            (ends.hash && !short_q));

    selects_d.crypt = proceed && text_enters;
    selects_d.use_sum = job_q.fold || job_q.seal;
    selects_d.hash_beat = proceed && beat_hashed;
    selects_d.hash_result = proceed && result_hashed;

    selects_d.keep_sum = !step_q.idle && !(proceed && selects_d.use_sum && final_result);
    selects_d.add_beat = (proceed && !chain_q && feeding_q && in_last_i) || step_d.add_tag;
    selects_d.add_result = proceed && chain_q && final_result;
    selects_d.add_hashed = opens && in_tag_q[Stages-1];
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {step_q, job_q, selects_o} <= '0;
      {in_text_q, in_tag_q, final_q, unpadding_q} <= '0;
      {awake_q, has_nonce_q, decrypt_q, feeding_q, single_q, second_q} <= '0;
      {take_q, drained_q, short_q, offer_q, bad_q, chain_q, inverse_o} <= '0;
    end else begin
      step_q    <= step_d;
      job_q     <= job_d;
      selects_o <= selects_d;
      awake_q   <= 1'b1;

      if (proceed) begin
        in_text_q <= in_text_d;
        in_tag_q  <= in_tag_d;
        final_q   <= places_t'({final_q, final_enters});
      end
      feeding_q <= (launch && (job_q.hash || job_q.text)) || (feeding_q && !(proceed && in_last_i));
      single_q <= (launch && !job_q.hash && !job_q.text) || (single_q && !proceed);
      second_q <= step_q.swap ? !second_q && !drained_q : second_q;
      take_q <= proceed && feeding_q;
      drained_q <= proceed && in_text_d == '0 && in_tag_d == '0;
      if (feeding_q) short_q <= !in_bytes_i[$bits(count_t)-1];

      unpadding_q <= UnpadCycles'({unpadding_q, opens && unpads});
      offer_q <= (opens && offers && !unpads) || unpadded_next || (offer_q && !out_ready_i);

      if (step_q.idle) decrypt_q <= in_decrypt_i;
      has_nonce_q <= step_q.nonce || (has_nonce_q && !step_q.idle);
      chain_q <= job_q.fold || job_q.seal || (job_q.text && !decrypt_q);
      inverse_o <= job_q.text && decrypt_q;
      // A ciphertext must be whole blocks, and end in padding.
      bad_q <= !step_q.idle && (bad_q || (take_q && job_q.text && short_q) ||
                                (offer_q && unpads && !padded_i) ||
                                (step_q.compare && !sum_is_zero_i));
    end
  end

  assign in_ready_o = take_q || step_q.nonce || step_q.add_tag || (step_q.idle && no_ad);
  assign out_valid_o = offer_q || step_q.verdict;
  assign out_type_o = step_q.verdict ? KindVerdict : job_q.seal ? KindTag : KindText;
  assign out_bytes_o = job_q.seal ? count_t'(TagBytes) : unpads ? unpadded_i : count_t'(Bytes);
  assign out_last_o = !job_q.text;
  assign out_ok_o = !bad_q;

endmodule
