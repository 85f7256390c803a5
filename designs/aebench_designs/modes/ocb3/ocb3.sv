// OCB3 over any block_cipher with 128-bit blocks: RFC 7253, with a 12-byte nonce and a 16-byte tag.
//
// The beats are the nonce, text, AD and, when decrypting, the tag. The checksum is encrypted
// between the text and the AD, so one register holds first the checksum and then the sum that
// becomes the tag. A block enters the cipher under the next offset in the cycle in which the block
// before it leaves under the present one.
//
// With Stages = 2 an even block and the odd one after it are in the cipher together, and the
// checksum counts as block 0 of the AD. The older of two blocks leaves under the offset before the
// present one, which differs from it by the L that was used last.
module ocb3
  import cipher_pkg::*;
  import stream_pkg::*;
#(
    parameter int Unroll = 1,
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
    input  logic                 in_next_last_i,
    input  logic                 in_decrypt_i,
    input  logic                 in_id_i,
    output logic                 out_valid_o,
    input  logic                 out_ready_i,
    output block_t               out_data_o,
    output kind_e                out_type_o,
    output logic [CountBits-1:0] out_bytes_o,
    output logic                 out_last_o,
    output logic                 out_ok_o,
    output logic                 out_id_o
);

  if (BlockBits != 128) begin : gen_bad_block
    $error("OCB3 needs blocks of 128 bits, not %0d", BlockBits);
  end

  localparam bit Piped = Stages > 1;
  localparam int NonceBits = 96;
  localparam int BottomBits = 6;
  localparam int IndexBits = 30;

  typedef enum {
    Nonce,    // Between operations.
    Request,  // Starting the cipher on the zero block.
    Subkey,   // Waiting for its result, L_*.
    KTop,     // The cipher is on the nonce.
    Stretch,  // Shifting Ktop into the first offset.
    Text,
    Rest,     // The cipher is on the pad of a short last block, which is still on offer.
    Seal,     // Waiting to encrypt the checksum.
    Ad,
    Clear,    // The two steps that make the next offset zero, for the next nonce or key.
    Prime,
    TagOut,
    TagIn,
    Verdict
  } state_e;

  logic [Verdict:0] state_q;
  logic armed_q;    // The next block is at hand, and so is its L.
  logic inverse_q;  // It needs the inverse cipher.
  logic pending_q;  // The cipher holds a full text block.
  logic two_q;      // It holds two blocks.
  logic follow_q;   // A block has just started, and a full one would find its L at once.
  logic decrypt_q, id_q;
  logic [IndexBits-1:0] index_q;  // Of the next block. It also counts the steps of the stretch.
  block_t offset_q, sum_q;

  logic cipher_key_valid, cipher_key_ready, cipher_ready, cipher_valid, arrived, parked;
  block_t cipher_out;

  /////////////
  // Control //
  /////////////

  logic full, empty, on_offer, may_issue, issue, skip, end_segment, stretched;
  logic two, wants_start, older_summand, sum_result;
  logic take_key, take_rest, take_tag, give_text, give_tag, end_operation;

  assign cipher_key_valid = key_valid_i && state_q[Nonce];
  assign key_ready_o = state_q[Subkey] && cipher_valid;

  assign full = in_bytes_i[CountBits-1];
  assign empty = in_bytes_i == '0;
  assign on_offer = (state_q[Text] || state_q[Ad]) && in_valid_i;
  assign two = Piped && two_q;
  assign wants_start = armed_q || (Piped && follow_q && in_valid_i && full);
  // The checksum lacks the last plaintext until that has left the cipher. A short block's pad is
  // always encrypted, so it may not join a block that is being decrypted.
  assign may_issue = wants_start && !(pending_q && (state_q[Seal] || (Piped && !full)));
  assign issue = may_issue && cipher_ready;
  assign skip = on_offer && empty;
  assign end_segment = skip || (issue && in_last_i);
  assign stretched = state_q[Stretch] && &index_q[3:1];

  // A result for the sum waits until another block has started, so the last is there for the tag.
  assign older_summand = two && !pending_q;
  assign sum_result = (older_summand || (state_q[Ad] && issue)) && (!Piped || cipher_valid);

  assign take_key = cipher_key_valid && cipher_key_ready;
  assign take_rest = state_q[Rest] && cipher_valid && out_ready_i;
  assign take_tag = state_q[TagIn] && cipher_valid && in_valid_i;
  assign give_text = pending_q && cipher_valid && out_ready_i;
  assign give_tag = state_q[TagOut] && cipher_valid && out_ready_i;
  assign end_operation = give_tag || (state_q[Verdict] && out_ready_i);

  // The nonce stays on offer until its last bits have steered the stretch.
  assign in_ready_o = stretched || skip || (issue && (state_q[Ad] || (state_q[Text] && full))) ||
                      take_rest || take_tag;

  function automatic state_e next_state(state_e state);
    unique case (state)
      Nonce: begin
        if (take_key) return Request;
        if (in_valid_i) return KTop;
      end
      Request: return Subkey;
      Subkey:  if (cipher_valid) return Nonce;
      KTop:    if (cipher_valid) return Stretch;
      Stretch: if (stretched) return Text;
      Text:    if (end_segment) return full || empty ? Seal : Rest;
      Rest:    if (take_rest) return Seal;
      Seal:    if (issue) return Ad;
      Ad:      if (end_segment) return Clear;
      Clear:   if (!two || cipher_valid) return Prime;
      Prime:   return decrypt_q ? TagIn : TagOut;
      TagOut:  if (give_tag) return Nonce;
      TagIn:   if (take_tag) return Verdict;
      Verdict: if (out_ready_i) return Nonce;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  logic restart_index;
  assign restart_index = state_q[Nonce] || stretched || state_q[Seal];

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      armed_q   <= 1'b0;
      inverse_q <= 1'b0;
      pending_q <= 1'b0;
      two_q     <= 1'b0;
      follow_q  <= 1'b0;
      decrypt_q <= 1'b0;
      id_q      <= 1'b0;
      index_q   <= '0;
    end else begin
      armed_q <= ((on_offer && !empty) || state_q[Seal]) && arrived && !issue;
      inverse_q <= state_q[Text] && full && decrypt_q;
      pending_q <= (state_q[Text] && issue && full) || (pending_q && (two || !give_text));
      two_q <= two ? issue || !(give_text || sum_result) :
                     issue && !cipher_valid && (pending_q || state_q[Ad]);
      follow_q <= issue && parked && (state_q[Seal] || (!in_last_i && !index_q[0]));
      if (state_q[Nonce]) {decrypt_q, id_q} <= {in_decrypt_i, in_id_i};
      index_q <= restart_index ? IndexBits'(1) : index_q + IndexBits'(issue || state_q[Stretch]);
    end
  end

  /////////////
  // Offsets //
  /////////////

  block_t l, last_l, next_offset, out_offset;

  // The first text block is likely to be full, so L_0 is fetched while the nonce is encrypted.
  // The spare is parked there too, and again for the AD, once no result needs it.
  ocb3_ladder #(
      .IndexBits(IndexBits),
      .Stages   (Stages)
  ) u_ladder (
      .clk_i,
      .rst_ni,
      .load_i   (state_q[Subkey]),
      .l_star_i (cipher_out),
      .seek_i   (on_offer || state_q[Seal] || state_q[KTop]),
      .dollar_i (state_q[Seal]),
      .full_i   (state_q[KTop] || (full && !state_q[Seal])),
      .index_i  (index_q),
      .arrived_o(arrived),
      .l_o      (l),
      .swap_i   (issue),
      .park_i   (state_q[KTop] || (state_q[Seal] && (!two || give_text))),
      .parked_o (parked),
      .spare_o  (last_l)
  );

  assign next_offset = offset_q ^ l;
  assign out_offset = offset_q ^ {BlockBits{two}} & last_l;

  // Each bit of Stretch after Ktop is the sum of those 128 and 120 places before it, so a shift
  // register with feedback can slide along it: section 4.2. Steps 1 to 7 may move it by a byte, and
  // steps 8 to 14 by a bit. Every nonce takes the same time.
  logic [2:0] bottom_bytes, bottom_bits;
  logic [7:0] feedback;
  logic by_byte, by_bit, load, advance, hold;

  assign {bottom_bytes, bottom_bits} = in_data_i[BlockBits-NonceBits+:BottomBits];
  assign feedback = offset_q[BlockBits-1-:8] ^ offset_q[BlockBits-9-:8];
  assign by_byte = state_q[Stretch] && !index_q[3] && index_q[2:0] <= bottom_bytes;
  assign by_bit = state_q[Stretch] && index_q[3] && index_q[2:0] < bottom_bits;

  // Between operations the offset equals L, so the nonce and the zero block reach the cipher
  // unmasked with no gate spent on it. With no source chosen the offset becomes zero.
  assign load = state_q[Subkey] || (state_q[KTop] && cipher_valid);
  assign advance = (issue && !state_q[Seal]) || state_q[Prime];
  assign hold = !(load || by_byte || by_bit || issue || state_q[Clear] || state_q[Prime]);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) offset_q <= '0;
    else begin
      offset_q <= {BlockBits{hold}} & offset_q | {BlockBits{advance}} & next_offset |
                  {BlockBits{by_byte}} & {offset_q[BlockBits-9:0], feedback} |
                  {BlockBits{by_bit}} & {offset_q[BlockBits-2:0], feedback[7]} |
                  {BlockBits{load}} & cipher_out;
    end
  end

  /////////////////////
  // Cipher and sums //
  /////////////////////

  // The operand is the padded beat, the sum or the nonce's block; zero for a short block's pad.
  block_t keep, pad, nonce_block, operand;
  logic use_beat, use_sum;

  byte_mask #(
      .Bytes(Bytes)
  ) u_mask (
      .bytes_i(in_bytes_i),
      .keep_o (keep),
      .pad_o  (pad)
  );

  assign use_beat = (state_q[Text] && full) || state_q[Rest] || state_q[Ad] || state_q[TagIn];
  assign use_sum = state_q[Seal] || state_q[TagOut] || state_q[Verdict];
  assign nonce_block = block_t'({1'b1, in_data_i[BlockBits-1-:NonceBits-BottomBits]}) << BottomBits;
  assign operand = (keep & {BlockBits{use_beat}}) & in_data_i | {BlockBits{use_beat}} & pad |
                   {BlockBits{use_sum}} & sum_q | {BlockBits{state_q[Nonce]}} & nonce_block;

  logic start, result_ready;

  assign start = may_issue || state_q[Request] || (state_q[Nonce] && in_valid_i);
  assign result_ready = state_q[Subkey] || state_q[KTop] || (state_q[Ad] && armed_q) ||
                        older_summand ||
                        ((pending_q || state_q[Rest] || state_q[TagOut]) && out_ready_i) ||
                        (state_q[TagIn] && in_valid_i);

  block_cipher #(
      .Inverse(1'b1),
      .Unroll (Unroll),
      .Stages (Stages),
      .Sbox   (Sbox)
  ) u_cipher (
      .clk_i,
      .rst_ni,
      .key_i,
      .key_valid_i (cipher_key_valid),
      .key_ready_o (cipher_key_ready),
      .in_valid_i  (start),
      .in_ready_o  (cipher_ready),
      .in_data_i   (operand ^ next_offset),
      .in_tweak_i  ('0),
      .in_decrypt_i(inverse_q),
      .out_valid_o (cipher_valid),
      .out_ready_i (result_ready),
      .out_data_o  (cipher_out)
  );

  assign out_data_o = cipher_out ^ ({BlockBits{pending_q}} & out_offset |
      {BlockBits{state_q[Rest] || state_q[TagOut] || state_q[TagIn]}} & operand);

  // Where the operand is the sum, adding it clears the register.
  logic add_operand, add_output, add_rest;
  block_t from_output;

  assign add_operand = (!decrypt_q && ((state_q[Text] && issue) || take_rest)) ||
                       (state_q[Seal] && issue) || end_operation;
  assign add_output = (decrypt_q && give_text) || sum_result || take_tag;
  assign add_rest = decrypt_q && take_rest;
  assign from_output = {BlockBits{add_output}} | keep & {BlockBits{add_rest}};

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) sum_q <= '0;
    else begin
      sum_q <= sum_q ^ ({BlockBits{add_operand}} & operand | {BlockBits{add_rest}} & pad |
                        from_output & out_data_o);
    end
  end

  assign out_valid_o = (cipher_valid && (pending_q || state_q[Rest] || state_q[TagOut])) ||
                       state_q[Verdict];
  assign out_type_o = state_q[Verdict] ? KindVerdict : state_q[TagOut] ? KindTag : KindText;
  assign out_bytes_o = state_q[Rest] ? in_bytes_i : CountBits'(Bytes);
  assign out_last_o = state_q[TagOut] || state_q[Verdict];
  assign out_ok_o = sum_q == '0;  // The received tag plus the computed one.
  assign out_id_o = id_q;

  logic unused_next_last;
  assign unused_next_last = in_next_last_i;

  `include "../../common/stream_rules.svh"

  assert property (state_q[KTop] || state_q[Stretch] |-> in_valid_i && in_type_i == KindNonce);
  assert property (on_offer |-> in_type_i == (state_q[Text] ? KindText : KindAd));
  assert property (state_q[Rest] |-> in_valid_i && in_last_i && !pending_q);
  assert property (take_tag |-> in_type_i == KindTag);
  assert property (start && !may_issue |-> cipher_ready && next_offset == '0);
  assert property (state_q[Nonce] |-> sum_q == '0);

endmodule
