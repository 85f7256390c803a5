// ChaCha20-Poly1305 on the stream interface: RFC 8439, section 2.8, and docs/designs/chacha.md.
//
// A beat is a block of Poly1305, and so a quarter of one of ChaCha20. The beats are the nonce, AD,
// text, lengths and, when decrypting, the tag.
module chacha20_poly1305
  import stream_pkg::*;
#(
    parameter int DigitBits = 33
) (
    input  logic         clk_i,
    input  logic         rst_ni,
    input  logic [255:0] key_i,
    input  logic         key_valid_i,
    output logic         key_ready_o,
    input  logic         in_valid_i,
    output logic         in_ready_o,
    input  logic [127:0] in_data_i,
    input  kind_e        in_type_i,
    input  logic [4:0]   in_bytes_i,
    input  logic         in_last_i,
    input  logic         in_decrypt_i,
    output logic         out_valid_o,
    input  logic         out_ready_i,
    output logic [127:0] out_data_o,
    output kind_e        out_type_o,
    output logic [4:0]   out_bytes_o,
    output logic         out_last_o,
    output logic         out_ok_o
);

  /////////////
  // Control //
  /////////////

  typedef enum {
    Nonce,
    KeyR,    // The first two rows of block 0 are Poly1305's key.
    KeyS,
    Ad,
    Text,
    Lengths,
    Reduce,  // The lengths stay on offer, and tell the direction.
    TagOut,
    TagIn,
    Verdict
  } state_e;

  logic [Verdict:0] state_q;
  logic row_valid, hash_ready, tag_valid;
  logic empty, text_valid, take_ad, take_text, add_lengths, finish, take_tag;

  // An empty text does not wait for key stream.
  assign empty = in_bytes_i == '0;
  assign text_valid = state_q[Text] && in_valid_i && hash_ready && (row_valid || empty);
  assign take_ad = state_q[Ad] && in_valid_i && hash_ready;
  assign take_text = text_valid && out_ready_i;
  assign add_lengths = state_q[Lengths] && in_valid_i && hash_ready;
  assign finish = state_q[Reduce] && hash_ready;
  assign take_tag = state_q[TagIn] && in_valid_i && tag_valid;
  assign in_ready_o = state_q[Nonce] || take_ad || take_text || finish || take_tag;

  function automatic state_e next_state(state_e state);
    unique case (state)
      Nonce:   if (in_valid_i) return KeyR;
      KeyR:    if (row_valid) return KeyS;
      KeyS:    return Ad;
      Ad:      if (take_ad && in_last_i) return Text;
      Text:    if (take_text && in_last_i) return Lengths;
      Lengths: if (add_lengths) return Reduce;
      Reduce:  if (finish) return in_decrypt_i ? TagIn : TagOut;
      TagOut:  if (tag_valid && out_ready_i) return Nonce;
      TagIn:   if (take_tag) return Verdict;
      Verdict: if (out_ready_i) return Nonce;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  //////////////
  // Datapath //
  //////////////

  // The ports have a string's first byte at the top, ChaCha20 and Poly1305 at the bottom.
  function automatic logic [127:0] swap_bytes(logic [127:0] block);
    return {<<8{block}};
  endfunction

  logic [127:0] port_keep, unused_pad, keep, data, row, result, block, tag;
  logic from_input, from_output, ok_q;

  byte_mask #(
      .Bytes(16)
  ) u_mask (
      .bytes_i(in_bytes_i),
      .keep_o (port_keep),
      .pad_o  (unused_pad)
  );

  assign keep = swap_bytes(port_keep);
  assign data = swap_bytes(in_data_i);

  chacha20 u_cipher (
      .clk_i,
      .rst_ni,
      .key_i      ({swap_bytes(key_i[127:0]), swap_bytes(key_i[255:128])}),
      .nonce_i    (data[95:0]),
      .start_i    (state_q[Nonce]),
      .run_i      (state_q[KeyR] || state_q[KeyS] || state_q[Ad] || state_q[Text]),
      .row_valid_o(row_valid),
      .row_ready_i(state_q[KeyR] || state_q[KeyS] || take_text),
      .skip_i     (state_q[KeyS]),
      .row_o      (row)
  );

  // A received tag is added to the computed one, which leaves zero if it is right.
  assign result = (state_q[TagOut] ? '0 : data) ^ (state_q[Text] ? row : tag);

  // The ciphertext is authenticated in both directions. The host states the lengths big-endian,
  // so as numbers they need only change places.
  assign from_output = state_q[Text] && !in_decrypt_i;
  assign from_input = state_q[Ad] || (state_q[Text] && in_decrypt_i);
  assign block = (keep & {128{from_output}} & result) |
                 ((keep & {128{from_input}} & data) |
                  ({128{state_q[Lengths]}} & {in_data_i[63:0], in_data_i[127:64]}));

  poly1305 #(
      .DigitBits(DigitBits)
  ) u_hash (
      .clk_i,
      .rst_ni,
      .key_i      (row),
      .load_r_i   (state_q[KeyR] && row_valid),
      .load_s_i   (state_q[KeyS]),
      .ready_o    (hash_ready),
      .absorb_i   (((take_ad || take_text) && !empty) || add_lengths),
      .finish_i   (finish),
      .block_i    (block),
      .tag_valid_o(tag_valid),
      .tag_o      (tag)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) ok_q <= 1'b0;
    else if (state_q[TagIn]) ok_q <= result == '0;
  end

  assign key_ready_o = 1'b1;
  assign out_data_o = swap_bytes(result);
  assign out_valid_o = text_valid || (state_q[TagOut] && tag_valid) || state_q[Verdict];
  assign out_type_o = state_q[Verdict] ? KindVerdict : state_q[TagOut] ? KindTag : KindText;
  assign out_bytes_o = state_q[Text] ? in_bytes_i : 5'd16;
  assign out_last_o = !state_q[Text];
  assign out_ok_o = ok_q;

  // The order of the beats is fixed, so their types tell nothing new.
  logic unused_inputs;
  assign unused_inputs = ^{key_valid_i, in_type_i};

  `include "../../common/stream_rules.svh"

  assert property (state_q[Nonce] && in_valid_i |-> in_type_i == KindNonce);
  assert property (state_q[KeyS] |-> row_valid);
  assert property (take_ad |-> in_type_i == KindAd);
  assert property (take_text |-> in_type_i == KindText);
  assert property (state_q[Reduce] |-> in_valid_i && in_type_i == KindLengths);

endmodule
