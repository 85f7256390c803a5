// GCM over any block_cipher with blocks of 128 or 64 bits: NIST SP 800-38D, section 7.
//
// The beats are the nonce, AD, text, lengths and, when decrypting, the tag. The cipher makes the
// key stream for a beat while GHASH works on the one before. The tag's mask is the cipher's last
// block, so it waits in the cipher and needs no register.
module gcm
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

  localparam int CounterBits = 32;
  localparam int NonceBits = BlockBits - CounterBits;

  typedef enum {
    Nonce,    // Between operations, and while the cipher loads a key.
    Subkey,   // Encrypting the zero block.
    Ad,
    Peek,     // Waiting for a text beat, to learn which counter follows it.
    Text,     // That beat is on offer.
    Lengths,
    TagOut,
    TagIn,
    Verdict
  } state_e;

  logic [Verdict:0] state_q;
  logic request_q;  // Start the cipher, which is idle.
  logic id_q;
  logic [NonceBits-1:0] nonce_q;
  logic [CounterBits-1:0] counter_q;
  block_t subkey_q;

  logic cipher_key_valid, cipher_key_ready, cipher_valid, cipher_ready;
  logic hash_ready, hash_settled;
  block_t key_stream, digest;

  /////////////
  // Control //
  /////////////

  logic text_valid, tag_valid;
  logic take_key, take_nonce, take_ad, take_text, take_lengths, take_tag, give_tag;

  assign cipher_key_valid = key_valid_i && state_q[Nonce];
  assign key_ready_o = state_q[Subkey] && cipher_valid;
  assign text_valid = state_q[Text] && cipher_valid && hash_ready;
  assign tag_valid = state_q[TagOut] && cipher_valid && hash_settled;

  assign take_key = cipher_key_valid && cipher_key_ready;
  assign take_nonce = state_q[Nonce] && in_valid_i;
  assign take_ad = state_q[Ad] && in_valid_i && hash_ready;
  assign take_text = text_valid && out_ready_i;
  assign take_lengths = state_q[Lengths] && in_valid_i && hash_ready;
  assign take_tag = state_q[TagIn] && in_valid_i && cipher_valid && hash_ready;
  assign give_tag = tag_valid && out_ready_i;

  assign in_ready_o = take_nonce || take_ad || take_text || take_lengths || take_tag;

  function automatic state_e next_state(state_e state);
    unique case (state)
      Nonce: begin
        if (take_key) return Subkey;
        if (in_valid_i) return Ad;
      end
      Subkey:  if (cipher_valid) return Nonce;
      Ad:      if (take_ad && in_last_i) return Peek;
      Peek:    if (in_valid_i) return Text;
      Text:    if (take_text) return in_last_i ? Lengths : Peek;
      Lengths: if (take_lengths && in_last_i) return in_decrypt_i ? TagIn : TagOut;
      TagOut:  if (give_tag) return Nonce;
      TagIn:   if (take_tag) return Verdict;
      Verdict: if (out_ready_i) return Nonce;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  //////////////////
  // Counter mode //
  //////////////////

  // The counter block is zero whenever it is not in use, which is the input for the subkey. The
  // counter starts at 2, and goes back to 1 for the tag's mask when the last text beat shows up.
  logic load, in_use, step, rewind;

  assign load   = state_q[Nonce] && !key_valid_i;
  assign in_use = state_q[Ad] || state_q[Peek] || state_q[Text];
  assign step   = state_q[Peek] && in_valid_i;
  assign rewind = step && in_last_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      request_q <= 1'b0;
      id_q      <= 1'b0;
      nonce_q   <= '0;
      counter_q <= '0;
      subkey_q  <= '0;
    end else begin
      request_q <= take_key || take_nonce;
      nonce_q <= ({NonceBits{load}} & in_data_i[BlockBits-1-:NonceBits]) |
                 ({NonceBits{in_use}} & nonce_q);
      counter_q <= in_use && !rewind ? counter_q + CounterBits'(step)
                                     : CounterBits'({load, rewind});
      if (state_q[Nonce]) id_q <= in_id_i;
      if (key_ready_o) subkey_q <= key_stream;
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
      .key_valid_i (cipher_key_valid),
      .key_ready_o (cipher_key_ready),
      .in_valid_i  (request_q || take_text),
      .in_ready_o  (cipher_ready),
      .in_data_i   ({nonce_q, counter_q}),
      .in_tweak_i  ('0),
      .in_decrypt_i(1'b0),
      .out_valid_o (cipher_valid),
      .out_ready_i (state_q[Subkey] || take_text || take_tag || give_tag),
      .out_data_o  (key_stream)
  );

  assign out_data_o = (state_q[TagOut] ? digest : in_data_i) ^ key_stream;

  ////////////////////
  // Authentication //
  ////////////////////

  // A received tag is unmasked like text and added to the digest, which leaves zero if it is right.
  logic add_input, add_key_stream;
  block_t keep, unused_pad, addend;

  byte_mask #(
      .Bytes(Bytes)
  ) u_mask (
      .bytes_i(in_bytes_i),
      .keep_o (keep),
      .pad_o  (unused_pad)
  );

  // The key stream comes late, so ciphertext is added as its two parts and not from the output.
  assign add_input = take_ad || take_text || take_tag;
  assign add_key_stream = take_tag || (take_text && !in_decrypt_i);

  // The host states lengths in bytes, and GHASH takes them in bits.
  assign addend = (keep & {BlockBits{add_input}} & in_data_i) |
                  ({BlockBits{take_lengths}} & (in_data_i << 3));

  ghash #(
      .Bits  (BlockBits),
      .Cycles(block_cycles(Unroll))
  ) u_ghash (
      .clk_i,
      .rst_ni,
      .subkey_i     (subkey_q),
      .clear_i      (state_q[Nonce]),
      .addend_i     (addend),
      .late_addend_i(keep & {BlockBits{add_key_stream}} & key_stream),
      .multiply_i   (((take_ad || take_text) && in_bytes_i != '0) || take_lengths),
      .ready_o      (hash_ready),
      .settled_o    (hash_settled),
      .digest_o     (digest)
  );

  assign out_valid_o = text_valid || tag_valid || state_q[Verdict];
  assign out_type_o = state_q[Verdict] ? KindVerdict : state_q[TagOut] ? KindTag : KindText;
  assign out_bytes_o = state_q[TagOut] ? CountBits'(Bytes) : in_bytes_i;
  assign out_last_o = !state_q[Text];
  assign out_ok_o = digest == '0;
  assign out_id_o = id_q;

  logic unused_next_last;
  assign unused_next_last = in_next_last_i;

  `include "../../common/stream_rules.svh"

  assert property (take_nonce |-> in_type_i == KindNonce);
  assert property (take_ad |-> in_type_i == KindAd);
  assert property (state_q[Text] |-> in_valid_i && in_type_i == KindText);
  assert property (take_lengths |-> in_type_i == KindLengths);
  assert property (take_tag |-> in_type_i == KindTag);
  assert property (request_q || take_text |-> cipher_ready);
  assert property (state_q[Subkey] |-> {nonce_q, counter_q} == '0);

endmodule
