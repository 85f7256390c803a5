// EAX over any block_cipher with blocks of 128 or 64 bits: Bellare, Rogaway and Wagner, FSE 2004.
// The nonce is one beat, and the tag a whole block.
//
// The core computes four OMACs: of the nonce, the text, the AD and the nonce again. The first
// starts the counter. After the text that register is free, and sums the other three into the tag.
//
// In the text the cipher alternates between the counter and the OMAC, which runs one block behind.
// One register therefore serves the OMAC. It takes a new block as the cipher takes the sum before
// it, and the cipher's result is added to it when that comes back.
module eax
  import cipher_pkg::*;
  import doubling_pkg::*;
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

  if (!(BlockBits inside {64, 128})) begin : gen_bad_block
    $error("EAX needs blocks of 128 or 64 bits, not %0d", BlockBits);
  end
  if (block_cycles(Unroll) < 2) begin : gen_bad_cycles
    $error("EAX adds its subkey while the cipher runs, which must take two cycles or more");
  end

  typedef enum {
    Nonce,      // Waiting for the nonce; between operations for the first of the two.
    Request,    // Starting the cipher on the zero block.
    Subkey,     // Waiting for its result, L.
    Padded,     // Adding 2L or 4L to the nonce.
    Whiten,     // Adding L, which is the OMAC's state after the block 0.
    Launch,     // Starting the cipher on the last block of an OMAC.
    FoldPlain,  // The counter's register takes that OMAC,
    FoldTag,    // or the OMAC plus the received tag,
    FoldSum,    // or the OMAC plus its own value.
    Peek,       // Waiting to see whether the text or the AD is empty.
    Empty,      // It is, so 2L is added to the leading block.
    Kick,       // Starting the cipher on the first counter.
    Text,       // The cipher is on a counter.
    Ad,
    Chain,      // The cipher is on a block of an OMAC, but not its last.
    TagOut,
    Verdict
  } state_e;

  // The OMAC whose blocks are being gathered. It moves on with each launch.
  typedef enum logic [1:0] {
    OmacNonce,
    OmacText,
    OmacAd,
    OmacNonceAgain
  } omac_e;

  logic [Verdict:0] state_q;
  omac_e omac_q;
  logic add_2l_q, add_4l_q, more_text_q, more_ad_q, decrypt_q, id_q;
  block_t subkey_q, mac_q, counter;

  logic cipher_key_valid, cipher_key_ready, cipher_start, cipher_ready, cipher_valid;
  block_t cipher_in, cipher_out;

  /////////////
  // Control //
  /////////////

  logic full, empty, text_valid, tag_valid, chained, start_counter;
  logic take_key, take_nonce, take_text, take_ad, take_tag;

  assign cipher_key_valid = key_valid_i && state_q[Nonce];
  assign key_ready_o = state_q[Subkey] && cipher_valid;
  assign full = in_bytes_i[CountBits-1];
  assign empty = in_bytes_i == '0;
  assign text_valid = state_q[Text] && cipher_valid && in_valid_i;
  assign tag_valid = state_q[TagOut] && cipher_valid;

  assign take_key = cipher_key_valid && cipher_key_ready;
  assign take_nonce = state_q[Nonce] && in_valid_i;
  assign take_text = text_valid && out_ready_i;
  assign take_ad = state_q[Ad] && in_valid_i;
  assign take_tag = state_q[FoldTag] && cipher_valid && in_valid_i;
  assign chained = state_q[Chain] && cipher_valid;
  assign start_counter = state_q[Kick] || (chained && more_text_q);

  assign in_ready_o = state_q[Nonce] || state_q[Empty] || state_q[Ad] || take_text || take_tag;

  function automatic state_e next_state(state_e state);
    unique case (state)
      Nonce: begin
        if (take_key) return Request;
        if (in_valid_i) return Padded;
      end
      Request:   return Subkey;
      Subkey:    if (cipher_valid) return Nonce;
      Padded:    return Whiten;
      Whiten:    return omac_q == OmacNonce ? Launch : FoldSum;
      Launch: begin
        unique case (omac_q)
          OmacNonce:      return FoldPlain;
          OmacText:       return decrypt_q ? FoldTag : FoldPlain;
          OmacAd:         return Nonce;  // It is prepared again while the cipher finishes the AD.
          OmacNonceAgain: return decrypt_q ? FoldSum : TagOut;
        endcase
      end
      FoldPlain: if (cipher_valid) return Peek;
      FoldTag:   if (take_tag) return Peek;
      FoldSum:   if (cipher_valid) return omac_q == OmacNonce ? Verdict : Launch;
      Peek:      if (in_valid_i) return empty ? Empty : omac_q == OmacText ? Kick : Ad;
      Empty:     return Launch;
      Kick:      return Text;
      Text:      if (take_text) return Chain;
      Ad:        if (in_valid_i) return Chain;
      Chain:     if (cipher_valid) return more_text_q ? Text : more_ad_q ? Ad : Launch;
      TagOut:    if (tag_valid && out_ready_i) return Nonce;
      Verdict:   if (out_ready_i) return Nonce;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  logic take_last;
  assign take_last = take_nonce || ((take_text || take_ad) && in_last_i);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      omac_q      <= OmacNonce;
      add_2l_q    <= 1'b0;
      add_4l_q    <= 1'b0;
      more_text_q <= 1'b0;
      more_ad_q   <= 1'b0;
      decrypt_q   <= 1'b0;
      id_q        <= 1'b0;
    end else begin
      omac_q <= omac_e'(omac_q + 2'(state_q[Launch]));
      add_2l_q <= (take_last && full) || state_d[Empty];
      add_4l_q <= take_last && !full;
      if (state_q[Text]) more_text_q <= !in_last_i;
      if (state_q[Ad]) more_ad_q <= !in_last_i;
      if (state_q[Nonce]) {decrypt_q, id_q} <= {in_decrypt_i, in_id_i};
    end
  end

  ////////////////////////
  // Cipher and counter //
  ////////////////////////

  assign cipher_start = state_q[Request] || state_q[Launch] || start_counter ||
                        take_text || take_ad;

  // With neither source the cipher gets the zero block.
  assign cipher_in = {BlockBits{state_q[Kick] || state_q[Chain]}} & counter |
                     {BlockBits{state_q[Text] || state_q[Ad] || state_q[Launch]}} & mac_q;

  block_cipher #(
      .Inverse(1'b0),
      .Unroll (Unroll),
      .Stages (Stages),
      .Sbox   (Sbox)
  ) u_cipher (
      .clk_i,
      .rst_ni,
      .key_i,
      .key_valid_i(cipher_key_valid),
      .key_ready_o(cipher_key_ready),
      .in_valid_i(cipher_start),
      .in_ready_o(cipher_ready),
      .in_data_i(cipher_in),
      .in_tweak_i('0),
      .in_decrypt_i(1'b0),
      .out_valid_o(cipher_valid),
      .out_ready_i(!((state_q[Text] || state_q[FoldTag]) && !in_valid_i) &&
                   !((state_q[Text] || state_q[TagOut]) && !out_ready_i) &&
                   !(state_q[Nonce] || state_q[Padded] || state_q[Whiten])),
      .out_data_o(cipher_out)
  );

  // One row of XORs makes the text, the OMAC's sums and the tag.
  assign out_data_o = cipher_out ^ ({BlockBits{state_q[Text] || state_q[FoldTag]}} & in_data_i |
                                    {BlockBits{state_q[Chain]}} & mac_q |
                                    {BlockBits{state_q[FoldSum] || state_q[TagOut]}} & counter);

  block_counter #(
      .Bits  (BlockBits),
      .Cycles(2 * block_cycles(Unroll))
  ) u_counter (
      .clk_i,
      .rst_ni,
      .load_i (cipher_valid && (state_q[FoldPlain] || state_q[FoldTag] || state_q[FoldSum])),
      .value_i(out_data_o),
      .step_i (start_counter),
      .count_o(counter)
  );

  //////////
  // OMAC //
  //////////

  // Each mask marks the bytes that come from one source. EAX authenticates the ciphertext.
  block_t keep, pad, from_input, from_output, multiple, leading;
  logic take_block, hold;

  byte_mask #(
      .Bytes(Bytes)
  ) u_mask (
      .bytes_i(in_bytes_i),
      .keep_o (keep),
      .pad_o  (pad)
  );

  assign take_block = state_q[Nonce] || take_text || take_ad;
  assign hold = !(take_block || chained || state_q[Launch]);
  assign from_input = keep & {BlockBits{state_q[Nonce] || take_ad || (take_text && decrypt_q)}};
  assign from_output = keep & {BlockBits{take_text && !decrypt_q}} | {BlockBits{chained}};
  assign multiple = {BlockBits{state_q[Whiten]}} & subkey_q |
                    {BlockBits{add_2l_q}} & double(subkey_q) |
                    {BlockBits{add_4l_q}} & double(double(subkey_q));
  // The block that leads the next OMAC: 2 for the text and 1 for the AD.
  assign leading = state_q[Launch] ? block_t'({omac_q == OmacNonce, omac_q == OmacText}) : '0;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      subkey_q <= '0;
      mac_q    <= '0;
    end else begin
      if (state_q[Subkey]) subkey_q <= cipher_out;
      mac_q <= {BlockBits{hold}} & (mac_q ^ multiple) | from_input & in_data_i |
               {BlockBits{take_block}} & pad | leading | from_output & out_data_o;
    end
  end

  assign out_valid_o = text_valid || tag_valid || state_q[Verdict];
  assign out_type_o = state_q[Verdict] ? KindVerdict : state_q[TagOut] ? KindTag : KindText;
  assign out_bytes_o = state_q[TagOut] ? CountBits'(Bytes) : in_bytes_i;
  assign out_last_o = !state_q[Text];
  assign out_ok_o = counter == '0;  // The received tag plus the three OMACs.
  assign out_id_o = id_q;

  logic unused_next_last;
  assign unused_next_last = in_next_last_i;

  `include "../../common/stream_rules.svh"

  assert property (take_nonce |-> in_type_i == KindNonce);
  assert property (text_valid |-> in_type_i == KindText && omac_q == OmacText);
  assert property (take_ad |-> in_type_i == KindAd && omac_q == OmacAd);
  assert property (take_tag |-> in_type_i == KindTag);
  assert property (cipher_start |-> cipher_ready);
  assert property (add_2l_q || add_4l_q |-> hold);

endmodule
