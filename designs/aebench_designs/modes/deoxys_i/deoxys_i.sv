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

  // Exactly one flag is set. Full text blocks may be in flight from `text` to `closing`.
  typedef struct packed {
    logic nonce;
    logic text;
    logic rest;     // The cipher is on the key stream of a short last block, which stays on offer.
    logic seal;     // Offering the checksum.
    logic ad;
    logic closing;  // Waiting until only one result is left, which is added on the way out.
    logic tag_out;
    logic tag_in;
    logic verdict;
  } phase_t;

  // A count of blocks, as so many ones from the bottom.
  typedef logic [Stages-1:0] tally_t;

  function automatic tally_t recount(tally_t tally, logic up, logic down);
    return up == down ? tally : up ? tally_t'({tally, 1'b1}) : tally >> 1;
  endfunction

  phase_t phase_q, phase_d;
  tally_t texts_q;  // Full text blocks in flight. Their results come before any other.
  tally_t terms_q;  // Terms of the tag in flight.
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
  logic result_ready, give_text, give_rest, gather, take_tag, finished;

  assign full = in_bytes_i[CountBits-1];
  assign empty = in_bytes_i == '0;
  assign pending = texts_q[0];
  assign crowded = Stages > 1 && terms_q[Stages-1];

  // What follows the inverse blocks waits for them: it is encrypted, and the checksum needs them.
  assign blocked = decrypt_q && pending;
  assign offered = in_valid_i && !empty;
  assign start = (phase_q.text && offered && (full || !blocked)) || (phase_q.seal && !blocked) ||
                 (phase_q.ad && offered);
  assign issue = start && cipher_ready;
  assign skip = (phase_q.text || phase_q.ad) && in_valid_i && empty;
  assign ended = skip || (issue && in_last_i);

  // A term joins the sum only if another follows it.
  assign gather = cipher_valid && !pending && (crowded || (phase_q.ad && offered));
  assign give_text = cipher_valid && pending && out_ready_i;
  assign give_rest = cipher_valid && !pending && phase_q.rest && out_ready_i;
  assign take_tag = cipher_valid && phase_q.tag_in && in_valid_i;
  assign finished = out_ready_i && (phase_q.verdict || (phase_q.tag_out && cipher_valid));
  assign result_ready = pending || phase_q.rest || phase_q.tag_out ? out_ready_i :
                        crowded || (phase_q.ad && offered) || (phase_q.tag_in && in_valid_i);

  assign in_ready_o = phase_q.nonce || skip || give_rest || take_tag ||
                      (issue && (phase_q.ad || (phase_q.text && full)));

  logic closed;
  assign closed = phase_q.closing && !pending && !crowded;

  always_comb begin
    phase_d.nonce = finished || (phase_q.nonce && !in_valid_i);
    phase_d.text = (phase_q.nonce && in_valid_i) || (phase_q.text && !ended);
    phase_d.rest = (phase_q.text && issue && !full) || (phase_q.rest && !give_rest);
    phase_d.seal = (phase_q.text && ended && (full || empty)) || give_rest ||
                   (phase_q.seal && !issue);
    phase_d.ad = (phase_q.seal && issue) || (phase_q.ad && !ended);
    phase_d.closing = (phase_q.ad && ended) || (phase_q.closing && !closed);
    phase_d.tag_out = (closed && !decrypt_q) || (phase_q.tag_out && !finished);
    phase_d.tag_in = (closed && decrypt_q) || (phase_q.tag_in && !take_tag);
    phase_d.verdict = take_tag || (phase_q.verdict && !finished);
  end

  logic restart;
  assign restart = phase_q.nonce || (phase_q.seal && issue);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      phase_q   <= '{nonce: 1'b1, default: 1'b0};
      texts_q   <= '0;
      terms_q   <= '0;
      decrypt_q <= 1'b0;
      short_q   <= 1'b0;
      nonce_q   <= '0;
      index_q   <= '0;
    end else begin
      phase_q <= phase_d;
      texts_q <= recount(texts_q, phase_q.text && issue && full, give_text);
      terms_q <= phase_q.nonce ? '0 : recount(terms_q, issue && !phase_q.text, gather);
      short_q <= phase_q.rest || (short_q && phase_q.seal);
      index_q <= restart ? '0 : index_q + index_t'(issue);
      if (phase_q.nonce) {decrypt_q, nonce_q} <= {in_decrypt_i, in_data_i[BlockBits-1-:NonceBits]};
    end
  end

  //////////////
  // Datapath //
  //////////////

  // The operand is the padded beat or the sum; it is zero for a short block's key stream.
  block_t keep, pad, operand;
  logic use_beat, use_sum;
  prefix_t prefix;

  byte_mask #(
      .Bytes(Bytes)
  ) u_mask (
      .bytes_i(in_bytes_i),
      .keep_o (keep),
      .pad_o  (pad)
  );

  assign use_beat = (phase_q.text && full) || phase_q.rest || phase_q.ad || phase_q.tag_in;
  assign use_sum = phase_q.nonce || phase_q.seal || phase_q.tag_out;
  assign operand = (use_beat ? keep : '0) & in_data_i | (use_beat ? pad : '0) |
                   (use_sum ? sum_q : '0);
  assign prefix = '{
          stream: 1'b0,
          partial: phase_q.seal ? short_q : !full,
          ad: phase_q.ad,
          tag: phase_q.seal
      };

  block_cipher #(
      .Inverse(1'b1),
      .Stages (Stages),
      .Sbox   (Sbox)
  ) u_cipher (
      .in_valid_i  (start),
      .in_ready_o  (cipher_ready),
      .in_data_i   (operand),
      .in_tweak_i  (block_tweak(prefix, index_q) | (phase_q.ad ? '0 : 128'(nonce_q) << NoncePlace)),
      .in_decrypt_i(decrypt_q && phase_q.text && full),
      .out_valid_o (cipher_valid),
      .out_ready_i (result_ready),
      .out_data_o  (cipher_out),
      .*
  );

  logic with_operand;
  assign with_operand = (phase_q.rest && !pending) || phase_q.tag_out || phase_q.tag_in;
  assign out_data_o = cipher_out ^ (with_operand ? operand : '0);

  // At a restart the operand is the sum itself, so adding it clears the register.
  logic add_operand, add_result, add_rest;

  assign add_operand = (!decrypt_q && ((phase_q.text && issue) || give_rest)) || restart;
  assign add_result = (decrypt_q && give_text) || gather || take_tag;
  assign add_rest = decrypt_q && give_rest;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) sum_q <= '0;
    else begin
      sum_q <= sum_q ^ ((add_operand ? operand : '0) | (add_rest ? pad : '0) |
                        (add_rest ? keep : {BlockBits{add_result}}) & out_data_o);
    end
  end

  assign out_valid_o = (cipher_valid && (pending || phase_q.rest || phase_q.tag_out)) ||
                       phase_q.verdict;
  assign out_type_o = phase_q.verdict ? KindVerdict : phase_q.tag_out ? KindTag : KindText;
  assign out_bytes_o = phase_q.rest && !pending ? in_bytes_i : CountBits'(Bytes);
  assign out_last_o = phase_q.tag_out || phase_q.verdict;
  assign out_ok_o = sum_q == '0;

  logic unused_type;  // The order of the beats tells it.
  assign unused_type = ^in_type_i;

endmodule
