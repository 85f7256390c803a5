// The sequencing of GCM-SIV. Each beat's type starts a short routine, at whose end it is taken.
//
// An encryption has a first half, which hashes, and a second, which makes the tag and the
// ciphertext. All that passes between them is the digest, which moves to the counter block. With
// Overlap the halves may belong to different messages, whose beats come in any order.
module gcm_siv_control
  import gcm_siv_pkg::*;
  import stream_pkg::*;
#(
    parameter bit Overlap = 1'b0
) (
    input  logic     clk_i,
    input  logic     rst_ni,
    input  logic     in_valid_i,
    output logic     in_ready_o,
    input  kind_e    in_type_i,
    input  logic     in_last_i,
    input  logic     in_decrypt_i,
    input  logic     in_id_i,
    output logic     out_valid_o,
    input  logic     out_ready_i,
    output kind_e    out_type_o,
    output logic     out_last_o,
    output logic     out_id_o,
    input  logic     key_ready_i,
    input  logic     result_valid_i,
    input  logic     hash_ready_i,
    output command_t command_o
);

  typedef enum logic [3:0] {
    Idle,
    Drop,     // Discards key stream that was made ahead, to free the cipher for another message.
    HashKey,
    TextKey,
    Absorb,
    Lengths,
    Add,      // Adds the nonce to the digest, or a received tag to the empty sum.
    Move,     // From the sum to the counter block.
    Seal,     // Gives the tag, while the first text beat waits.
    Step,     // Counts on to the block after the text beat on offer.
    Text,
    Check,
    Verdict
  } state_e;

  state_e state_q, state_d, routine;
  logic derive_q, derive_d, load_key_q;
  logic busy_q;      // The cipher has a block.
  logic second_q;    // That block gives the second half of a key.
  logic hashing_q;   // From the hash key to the end of the digest.
  logic keyed_q;     // The text key has been derived since the hash key.
  logic pending_q;   // A digest waits for the counter block.
  logic summed_q;    // The counter block holds a digest.
  logic counting_q;  // It holds a counter.
  logic id_q;        // Of the message whose digest was finished last.

  logic deriving, derived, counter_free, wants_text_key;
  logic text_valid, take_text, hash_text, give_tag, take_tag, take_hashed;

  assign deriving = state_q inside {HashKey, TextKey};
  assign derived = deriving && result_valid_i && second_q;
  assign counter_free = !Overlap || !(summed_q || counting_q);

  // While a digest is pending, the host can only be sending the rest of the message before it.
  assign wants_text_key = Overlap && !in_decrypt_i ? summed_q && (pending_q || in_id_i == id_q)
                                                   : hashing_q && !keyed_q;

  assign text_valid = state_q == Text && result_valid_i && (hash_ready_i || !in_decrypt_i);
  assign take_text = text_valid && out_ready_i;
  assign hash_text = take_text && in_decrypt_i;
  assign give_tag = state_q == Seal && result_valid_i && out_ready_i;
  assign take_tag = state_q == Check && result_valid_i;
  assign take_hashed = state_q inside {Absorb, Lengths, Add} && hash_ready_i;

  always_comb begin
    unique case (in_type_i)
      KindNonce: begin
        if (wants_text_key) routine = TextKey;
        else if (hashing_q) routine = Add;
        else routine = Overlap && busy_q ? Drop : HashKey;
      end
      KindText:    routine = summed_q ? Seal : Step;
      KindTag:     routine = summed_q ? Check : Add;
      KindLengths: routine = Lengths;
      default:     routine = Absorb;
    endcase
  end

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      Idle: begin
        if (Overlap && pending_q && counter_free) state_d = Move;
        else if (in_valid_i && (key_ready_i || !load_key_q)) state_d = routine;
      end
      Drop:             if (result_valid_i) state_d = Idle;
      HashKey, TextKey: if (derived) state_d = Idle;
      Absorb, Lengths:  if (hash_ready_i) state_d = Idle;
      Add:              if (hash_ready_i) state_d = counter_free ? Move : Idle;
      Seal:             if (give_tag) state_d = Step;
      Step:             state_d = Text;
      Text:             if (take_text) state_d = Idle;
      Check:            if (take_tag) state_d = Verdict;
      Verdict:          if (out_ready_i) state_d = Idle;
      default:          state_d = Idle;
    endcase
  end

  assign derive_d = state_d inside {HashKey, TextKey};

  // The next block of key stream starts as a text beat is taken. If it is dropped, Step starts it
  // again, since the counter has not moved on.
  assign command_o = '{
          derive: derive_q,
          index: {state_q == TextKey, busy_q},
          load_key: load_key_q,
          start: (deriving && !load_key_q && (!busy_q || (result_valid_i && !second_q))) ||
                 (state_q inside {Seal, Step, Check} && !busy_q) || (take_text && !in_last_i),
          take_result: deriving || state_q inside {Drop, Check} || give_tag || take_text,
          shift_hash_key: state_q == HashKey && result_valid_i,
          shift_text_key: state_q == TextKey && result_valid_i,
          load_digest: state_q == Move,
          load_tag: state_q == Seal && result_valid_i,
          step: state_q == Step,
          counting: counting_q,
          clear: state_q inside {HashKey, Move},
          add_input: (take_hashed && state_q != Lengths) || hash_text || take_tag,
          add_result: hash_text || take_tag,
          add_lengths: take_hashed && state_q == Lengths,
          multiply: (take_hashed && state_q != Add) || hash_text
      };

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q <= Idle;
      {derive_q, load_key_q, busy_q, second_q} <= '0;
      {hashing_q, keyed_q, pending_q, summed_q, counting_q, id_q} <= '0;
    end else begin
      state_q <= state_d;
      derive_q <= derive_d;
      load_key_q <= derive_d != derive_q || (load_key_q && !key_ready_i);
      busy_q <= command_o.start || (busy_q && !(result_valid_i && command_o.take_result));
      if (deriving && result_valid_i) second_q <= !second_q;
      if (state_q == HashKey) {hashing_q, keyed_q} <= 2'b10;
      if (state_q == TextKey) keyed_q <= 1'b1;
      if (state_q == Add && in_type_i == KindNonce) begin
        {hashing_q, pending_q, id_q} <= {2'b01, in_id_i};
      end
      if (state_q == Move) {pending_q, summed_q, counting_q} <= {1'b0, pending_q, !pending_q};
      if (give_tag) {summed_q, counting_q} <= 2'b01;
      if (take_tag) summed_q <= 1'b0;
      if (in_decrypt_i ? state_q == Lengths : take_text && in_last_i) counting_q <= 1'b0;
    end
  end

  assign in_ready_o = derived || take_hashed || take_text || take_tag;
  assign out_valid_o = text_valid || command_o.load_tag || state_q == Verdict;
  assign out_type_o = state_q == Verdict ? KindVerdict : state_q == Seal ? KindTag : KindText;
  assign out_last_o = state_q == Verdict || (state_q == Text && in_last_i && !in_decrypt_i);
  assign out_id_o = state_q == Verdict ? id_q : in_id_i;

  `include "../../common/assertions.svh"

  // A routine works on the beat that started it.
  assert property (!(state_q inside {Idle, Move, Verdict}) |-> in_valid_i);
  assert property (derive_q == deriving);
  assert property (result_valid_i |-> busy_q);
  assert property (!(summed_q && counting_q));

endmodule
