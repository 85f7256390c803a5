// Deoxys-I v1.41 over a block_cipher with blocks and tweaks of 128 bits, and its inverse.
//
// The beats are the nonce, text, AD and, when decrypting, the tag. The checksum is sealed before
// the AD begins, and its register then gathers the tag. Each block is offered to the cipher as soon
// as it is known, and two counts say what the results in flight are for, so the control is the same
// for one stage and for two.
module deoxys_i
  import cipher_pkg::*;
  import deoxys_pkg::*;
  import stream_pkg::*;
#(
    parameter int Stages = 1,
    parameter int Sbox = DefaultSbox,
    localparam int Bytes = BlockBits / 8,
    localparam int CountBits = $clog2(Bytes + 1)
) (
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  key_t                 key_i,
    input  logic                 key_valid_i,
    output logic                 key_ready_o,
    input  logic                 in_valid_i,
    output logic                 in_ready_o,
    input  block_t               in_data_i,
    input  kind_e                in_type_i,
    input  logic [CountBits-1:0] in_bytes_i,
    input  logic                 in_last_i,
    input  logic                 in_decrypt_i,
    output logic                 out_valid_o,
    input  logic                 out_ready_i,
    output block_t               out_data_o,
    output kind_e                out_type_o,
    output logic [CountBits-1:0] out_bytes_o,
    output logic                 out_last_o,
    output logic                 out_ok_o
);

  if (BlockBits != 128 || TweakBits != 128) begin : gen_bad_cipher
    $error("Deoxys-I needs blocks and tweaks of 128 bits, not %0d and %0d", BlockBits, TweakBits);
  end

  localparam int NonceBits = 64;
  localparam int NoncePlace = 60;  // In the tweak, right below the prefix.

  // Full text blocks may be in flight from Text to Closing.
  typedef enum {
    Nonce,
    Text,
    Rest,     // The cipher is on the key stream of a short last block, which stays on offer.
    Seal,     // Offering the checksum.
    Ad,
    Closing,  // Waiting until only one result is left, which is added on the way out.
    TagOut,
    TagIn,
    Verdict
  } state_e;

  logic [Verdict:0] state_q;
  logic [Stages-1:0] texts;  // The tally of full text blocks in flight, whose results come first.
  logic [Stages-1:0] terms;  // That of the tag's terms.
  logic decrypt_q;
  logic short_q;    // The text ended with a short block.
  logic [NonceBits-1:0] nonce_q;
  index_t index_q;
  block_t sum_q, cipher_out;
  logic cipher_ready, cipher_valid;

  /////////////
  // Control //
  /////////////

  logic full, empty, pending, crowded, blocked, offered, start, issue, skip, ended;
  logic result_ready, give_text, give_rest, gather, take_tag, give_tag;

  assign full = in_bytes_i[CountBits-1];
  assign empty = in_bytes_i == '0;
  assign pending = texts[0];
  assign crowded = Stages > 1 && terms[Stages-1];

  // What follows the inverse blocks waits for them: it is encrypted, and the checksum needs them.
  assign blocked = decrypt_q && pending;
  assign offered = in_valid_i && !empty;
  assign start = (state_q[Text] && offered && (full || !blocked)) || (state_q[Seal] && !blocked) ||
                 (state_q[Ad] && offered);
  assign issue = start && cipher_ready;
  assign skip = (state_q[Text] || state_q[Ad]) && in_valid_i && empty;
  assign ended = skip || (issue && in_last_i);

  // A term joins the sum only if another follows it.
  assign gather = cipher_valid && !pending && (crowded || (state_q[Ad] && offered));
  assign give_text = cipher_valid && pending && out_ready_i;
  assign give_rest = cipher_valid && !pending && state_q[Rest] && out_ready_i;
  assign take_tag = cipher_valid && state_q[TagIn] && in_valid_i;
  assign give_tag = cipher_valid && state_q[TagOut] && out_ready_i;
  assign result_ready = pending || state_q[Rest] || state_q[TagOut] ? out_ready_i :
                        crowded || (state_q[Ad] && offered) || (state_q[TagIn] && in_valid_i);

  assign in_ready_o = state_q[Nonce] || skip || give_rest || take_tag ||
                      (issue && (state_q[Ad] || (state_q[Text] && full)));

  function automatic state_e next_state(state_e state);
    unique case (state)
      Nonce:   if (in_valid_i) return Text;
      Text:    if (ended) return full || empty ? Seal : Rest;
      Rest:    if (give_rest) return Seal;
      Seal:    if (issue) return Ad;
      Ad:      if (ended) return Closing;
      Closing: if (!pending && !crowded) return decrypt_q ? TagIn : TagOut;
      TagOut:  if (give_tag) return Nonce;
      TagIn:   if (take_tag) return Verdict;
      Verdict: if (out_ready_i) return Nonce;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  block_tally #(
      .Most(Stages)
  ) u_texts (
      .enter_i(state_q[Text] && issue && full),
      .leave_i(give_text),
      .count_o(texts),
      .*
  );

  block_tally #(
      .Most(Stages)
  ) u_terms (
      .enter_i(issue && !state_q[Text]),
      .leave_i(gather || give_tag || take_tag),
      .count_o(terms),
      .*
  );

  logic restart;
  assign restart = state_q[Nonce] || (state_q[Seal] && issue);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      decrypt_q <= 1'b0;
      short_q   <= 1'b0;
      nonce_q   <= '0;
      index_q   <= '0;
    end else begin
      short_q <= state_q[Rest] || (short_q && state_q[Seal]);
      index_q <= restart ? '0 : index_q + index_t'(issue);
      if (state_q[Nonce]) {decrypt_q, nonce_q} <= {in_decrypt_i, in_data_i[BlockBits-1-:NonceBits]};
    end
  end

  //////////////
  // Datapath //
  //////////////

  // The operand is the padded beat or the sum; it is zero for a short block's key stream.
  block_t keep, pad, operand;
  logic use_beat, use_sum;
  prefix_t prefix;
  tweak_t nonce_field;

  byte_mask #(
      .Bytes(Bytes)
  ) u_mask (
      .bytes_i(in_bytes_i),
      .keep_o (keep),
      .pad_o  (pad)
  );

  assign use_beat = (state_q[Text] && full) || state_q[Rest] || state_q[Ad] || state_q[TagIn];
  assign use_sum = state_q[Nonce] || state_q[Seal] || state_q[TagOut];
  assign operand = (use_beat ? keep : '0) & in_data_i | (use_beat ? pad : '0) |
                   (use_sum ? sum_q : '0);
  assign nonce_field = state_q[Ad] ? '0 : tweak_t'(nonce_q) << NoncePlace;
  assign prefix = '{
          stream: 1'b0,
          partial: state_q[Seal] ? short_q : !full,
          ad: state_q[Ad],
          tag: state_q[Seal]
      };

  block_cipher #(
      .Inverse(1'b1),
      .Stages (Stages),
      .Sbox   (Sbox)
  ) u_cipher (
      .in_valid_i  (start),
      .in_ready_o  (cipher_ready),
      .in_data_i   (operand),
      .in_tweak_i  (block_tweak(prefix, index_q) | nonce_field),
      .in_decrypt_i(decrypt_q && state_q[Text] && full),
      .out_valid_o (cipher_valid),
      .out_ready_i (result_ready),
      .out_data_o  (cipher_out),
      .*
  );

  logic with_operand;
  assign with_operand = (state_q[Rest] && !pending) || state_q[TagOut] || state_q[TagIn];
  assign out_data_o = cipher_out ^ (with_operand ? operand : '0);

  // At a restart the operand is the sum itself, so adding it clears the register.
  logic add_operand, add_result, add_rest;

  assign add_operand = (!decrypt_q && ((state_q[Text] && issue) || give_rest)) || restart;
  assign add_result = (decrypt_q && give_text) || gather || take_tag;
  assign add_rest = decrypt_q && give_rest;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) sum_q <= '0;
    else begin
      sum_q <= sum_q ^ ((add_operand ? operand : '0) | (add_rest ? pad : '0) |
                        (add_rest ? keep : {BlockBits{add_result}}) & out_data_o);
    end
  end

  assign out_valid_o = (cipher_valid && (pending || state_q[Rest] || state_q[TagOut])) ||
                       state_q[Verdict];
  assign out_type_o = state_q[Verdict] ? KindVerdict : state_q[TagOut] ? KindTag : KindText;
  assign out_bytes_o = state_q[Rest] && !pending ? in_bytes_i : CountBits'(Bytes);
  assign out_last_o = state_q[TagOut] || state_q[Verdict];
  assign out_ok_o = sum_q == '0;

  `include "../../common/stream_rules.svh"

  assert property (state_q[Nonce] && in_valid_i |-> in_type_i == KindNonce);
  assert property (state_q[Text] && in_valid_i |-> in_type_i == KindText);
  assert property (state_q[Rest] |-> in_valid_i && in_last_i);
  assert property (state_q[Ad] && in_valid_i |-> in_type_i == KindAd);
  assert property (take_tag |-> in_type_i == KindTag);
  assert property (state_q[Nonce] |-> texts == '0 && terms == '0);

endmodule
