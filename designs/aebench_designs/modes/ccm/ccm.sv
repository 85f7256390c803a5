// CCM over any block_cipher with 128-bit blocks: NIST SP 800-38C, with a 12-byte nonce, a 16-byte
// tag and fewer than 0xff00 bytes of AD.
//
// The cipher alternates between the counter and the CBC-MAC, which runs one block behind. One
// register therefore serves the MAC. It takes a new block as the cipher takes the sum before it,
// and the cipher's result is added to it when that comes back. The tag is handled as one more text
// block, with the counter at zero.
module ccm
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
    $error("CCM needs blocks of 128 bits, not %0d", BlockBits);
  end

  localparam int NonceBits = 96;
  localparam int CounterBits = 24;
  localparam int PrefixBits = 16;  // AD's length, which goes ahead of it.

  // The first byte of a counter block, and the bits that B0 has besides: appendix A.
  localparam logic [7:0] CounterFlags = 8'h02, TagSizeFlags = 8'h38, AdFlag = 8'h40;

  typedef enum {
    Nonce,    // Between operations.
    Lengths,
    Ad,       // The prefix, or a later AD beat.
    AdHead,   // The first AD beat, which shares a block with the prefix.
    Chain,    // The cipher is on a block of the MAC.
    Text,     // The cipher is on a text block's counter.
    Mask,     // The cipher is on counter 0.
    TagOut,   // The cipher is on the MAC's last block, in an encryption.
    Compare,  // The same in a decryption.
    Verdict
  } state_e;

  logic [Verdict:0] state_q;
  logic prefix_q, more_ad_q, more_text_q, decrypt_q, id_q;
  logic [NonceBits-1:0] nonce_q;
  logic [CounterBits-1:0] counter_q;
  block_t mac_q;

  logic cipher_valid, cipher_ready;
  block_t cipher_in, cipher_out;

  /////////////
  // Control //
  /////////////

  logic has_ad, has_text, text_valid, tag_valid;
  logic take_lengths, take_ad, take_text, take_mask, give_tag;
  logic chained, compared;

  assign has_ad = in_data_i[64+:PrefixBits] != '0;
  assign has_text = in_data_i[CounterBits-1:0] != '0;
  assign text_valid = state_q[Text] && cipher_valid && in_valid_i;
  assign tag_valid = state_q[TagOut] && cipher_valid;

  assign take_lengths = state_q[Lengths] && in_valid_i;
  assign take_ad = state_q[Ad] && in_valid_i;
  assign take_text = text_valid && out_ready_i;
  assign take_mask = state_q[Mask] && cipher_valid && (in_valid_i || !decrypt_q);
  assign give_tag = tag_valid && out_ready_i;
  assign chained = state_q[Chain] && cipher_valid;
  assign compared = state_q[Compare] && cipher_valid;

  assign in_ready_o = state_q[Nonce] || state_q[Lengths] || state_q[AdHead] || state_q[Ad] ||
                      take_text || (take_mask && decrypt_q);

  logic start_counter, start_mac, text_next;

  assign start_counter = (take_lengths && !has_ad) || (chained && !more_ad_q);
  assign start_mac = take_ad || take_text || take_mask;
  assign text_next = state_q[Lengths] ? has_text : more_text_q;

  function automatic state_e next_state(state_e state);
    unique case (state)
      Nonce:   if (in_valid_i) return Lengths;
      Lengths: if (in_valid_i) return has_ad ? Ad : has_text ? Text : Mask;
      Ad:      if (in_valid_i) return prefix_q ? AdHead : Chain;
      AdHead:  if (in_valid_i) return Chain;
      Chain:   if (cipher_valid) return more_ad_q ? Ad : more_text_q ? Text : Mask;
      Text:    if (take_text) return Chain;
      Mask:    if (take_mask) return decrypt_q ? Compare : TagOut;
      TagOut:  if (give_tag) return Nonce;
      Compare: if (cipher_valid) return Verdict;
      Verdict: if (out_ready_i) return Nonce;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      prefix_q    <= 1'b0;
      more_ad_q   <= 1'b0;
      more_text_q <= 1'b0;
      decrypt_q   <= 1'b0;
      id_q        <= 1'b0;
    end else begin
      prefix_q <= state_q[Lengths] || (prefix_q && !start_mac);
      if (state_q[Ad] || state_q[AdHead]) more_ad_q <= !in_last_i;
      more_text_q <= text_next && !(take_text && in_last_i);
      if (state_q[Nonce]) {decrypt_q, id_q} <= {in_decrypt_i, in_id_i};
    end
  end

  //////////////////
  // Counter mode //
  //////////////////

  // The counter is zero between operations. It starts at 1 if there is text.
  logic [CounterBits-1:0] counter;
  logic use_counter;

  assign counter = counter_q | CounterBits'(state_q[Lengths] && has_text);
  assign use_counter = state_q[Lengths] || chained;
  assign cipher_in = use_counter ? {CounterFlags, nonce_q, counter} : mac_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      nonce_q   <= '0;
      counter_q <= '0;
    end else begin
      if (state_q[Nonce]) nonce_q <= in_data_i[BlockBits-1-:NonceBits];
      counter_q <= take_text && in_last_i ? '0
                 : counter_q + CounterBits'(take_text) | CounterBits'(take_lengths && has_text);
    end
  end

  block_cipher #(
      .Inverse(1'b0),
      .Unroll (Unroll),
      .Stages (Stages),
      .Sbox   (Sbox)
  ) u_cipher (
      .clk_i,
      .rst_ni,
      .key_i,
      .key_valid_i,
      .key_ready_o,
      .in_valid_i  (start_counter || start_mac),
      .in_ready_o  (cipher_ready),
      .in_data_i   (cipher_in),
      .in_tweak_i  ('0),
      .in_decrypt_i(1'b0),
      .out_valid_o (cipher_valid),
      .out_ready_i (state_q[Chain] || state_q[Compare] || take_text || take_mask || give_tag),
      .out_data_o  (cipher_out)
  );

  // One row of XORs makes the text, the MAC's sums and the tag.
  logic add_input, add_mac;

  assign add_input = state_q[Text] || (state_q[Mask] && decrypt_q);
  assign add_mac = state_q[Chain] || state_q[TagOut] || state_q[Compare];
  assign out_data_o = cipher_out ^ ({BlockBits{add_input}} & in_data_i |
                                    {BlockBits{add_mac}} & mac_q);

  /////////////
  // CBC-MAC //
  /////////////

  // Each mask marks the bytes that come from one source. The register holds its value by way of
  // the cipher's input, which is also how B0 gets its nonce.
  localparam block_t LengthField = block_t'({CounterBits{1'b1}});
  localparam block_t AfterPrefix = block_t'('1) >> PrefixBits;

  block_t keep, unused_pad, from_input, from_head, from_output, from_cipher_in;
  logic [7:0] flags;
  logic whole_output;

  byte_mask #(
      .Bytes(Bytes)
  ) u_mask (
      .bytes_i(in_bytes_i),
      .keep_o (keep),
      .pad_o  (unused_pad)
  );

  assign whole_output = take_mask || chained || compared;
  assign from_input = keep & {BlockBits{take_ad || (take_text && !decrypt_q)}} |
                      LengthField & {BlockBits{state_q[Lengths]}};
  assign from_head = keep & {BlockBits{state_q[AdHead]}};
  assign from_output = keep & {BlockBits{take_text && decrypt_q}} | {BlockBits{whole_output}};
  assign from_cipher_in = ~({BlockBits{start_mac || whole_output}} |
                            LengthField & {BlockBits{state_q[Lengths]}} |
                            AfterPrefix & {BlockBits{state_q[AdHead]}});
  assign flags = state_q[Lengths] ? TagSizeFlags | (has_ad ? AdFlag : '0) : '0;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) mac_q <= '0;
    else begin
      mac_q <= from_input & in_data_i | (from_head & in_data_i) >> PrefixBits |
               from_cipher_in & cipher_in | {flags, {(BlockBits - 8) {1'b0}}} |
               from_output & out_data_o;
    end
  end

  assign out_valid_o = text_valid || tag_valid || state_q[Verdict];
  assign out_type_o = state_q[Verdict] ? KindVerdict : state_q[TagOut] ? KindTag : KindText;
  assign out_bytes_o = state_q[TagOut] ? CountBits'(Bytes) : in_bytes_i;
  assign out_last_o = !state_q[Text];
  assign out_ok_o = mac_q == '0;  // The unmasked tag plus the MAC.
  assign out_id_o = id_q;

  logic unused_next_last;
  assign unused_next_last = in_next_last_i;

  `include "../../common/stream_rules.svh"

  assert property (state_q[Nonce] && in_valid_i |-> in_type_i == KindNonce);
  assert property (take_lengths |-> in_type_i == KindLengths);
  assert property (state_q[AdHead] && in_valid_i |-> in_type_i == KindAd);
  assert property (text_valid |-> in_type_i == KindText);
  assert property (take_mask && decrypt_q |-> in_type_i == KindTag);
  assert property (start_counter || start_mac |-> cipher_ready);
  assert property (state_q[Nonce] || state_q[Mask] |-> counter_q == '0);

endmodule
