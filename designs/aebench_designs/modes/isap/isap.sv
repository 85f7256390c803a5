// ISAP-A-128a on the stream interface, in one pass: docs/designs/isap.md.
//
// The cipher and the MAC each have a state and a round. Both rekeyings run in the cipher's state,
// and take their string from the MAC's. The last round of a MAC call waits for the next block.
module isap
  import stream_pkg::*;
  import ascon_pkg::word_t, ascon_pkg::round_t;
(
    input  logic         clk_i,
    input  logic         rst_ni,
    input  logic [127:0] key_i,
    input  logic         key_valid_i,
    output logic         key_ready_o,
    input  logic         in_valid_i,
    output logic         in_ready_o,
    input  word_t        in_data_i,
    input  kind_e        in_type_i,
    input  logic [3:0]   in_bytes_i,
    input  logic         in_last_i,
    input  logic         in_decrypt_i,
    output logic         out_valid_o,
    input  logic         out_ready_i,
    output word_t        out_data_o,
    output kind_e        out_type_o,
    output logic [3:0]   out_bytes_o,
    output logic         out_last_o,
    output logic         out_ok_o
);

  typedef enum {
    Nonce,     // Also between operations.
    Rekey,     // For the cipher, on the nonce.
    Ad,
    AdPad,     // A full last block is followed by one of padding alone.
    Text,
    TextPad,
    Close,     // The call after the last block.
    RekeyMac,
    Seal,      // The call that gives the tag.
    TagOut,
    TagIn,
    Verdict
  } state_e;

  logic [Verdict:0] state_q;
  logic second_q;  // At the second beat of the nonce or the tag.
  logic separate_q;  // No block of text is absorbed yet.
  logic decrypt_q;

  /////////////
  // Control //
  /////////////

  round_t mac_round;
  logic last_round, rekeyed, full, hashing, padding, wants_ad, wants_text;
  logic take_nonce, take_ad, take_text, pass_tag, advance;

  assign full = in_bytes_i[3];
  assign padding = state_q[AdPad] || state_q[TextPad];
  assign hashing = state_q[Ad] || state_q[Text];
  assign wants_ad = state_q[Ad] && last_round;
  assign wants_text = state_q[Text] && last_round;

  assign take_nonce = state_q[Nonce] && in_valid_i;
  assign take_ad = wants_ad && in_valid_i;
  assign take_text = wants_text && in_valid_i && out_ready_i;
  assign pass_tag = (state_q[TagOut] && out_ready_i) || (state_q[TagIn] && in_valid_i);
  assign advance = (hashing && !last_round) || padding || state_q[Close] || state_q[Seal] ||
                   take_ad || take_text;

  function automatic state_e next_state(state_e state);
    unique case (state)
      Nonce:    if (in_valid_i && second_q) return Rekey;
      Rekey:    if (rekeyed) return Ad;
      Ad:       if (take_ad && in_last_i) return full ? AdPad : Text;
      AdPad:    if (last_round) return Text;
      Text:     if (take_text && in_last_i) return full ? TextPad : Close;
      TextPad:  if (last_round) return Close;
      Close:    if (last_round) return RekeyMac;
      RekeyMac: if (rekeyed) return Seal;
      Seal:     if (last_round) return decrypt_q ? TagIn : TagOut;
      TagOut:   if (out_ready_i && second_q) return Nonce;
      TagIn:    if (in_valid_i && second_q) return Verdict;
      Verdict:  if (out_ready_i) return Nonce;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  //////////////
  // Datapath //
  //////////////

  typedef word_t term_t;
  `include "../../common/when.svh"

  isap_pkg::pair_t cipher_head, mac_head;
  word_t keep, pad, other, block;
  logic take_bit;

  byte_mask #(
      .Bytes(8)
  ) u_mask (
      .bytes_i(in_bytes_i),
      .keep_o (keep),
      .pad_o  (pad)
  );

  // The nonce, the other form of the text, the tag, or its sum with the one received. Nonce and sum
  // shift into the MAC's state.
  assign other = when(!state_q[TagOut], in_data_i) ^
                 (when(state_q[Text], cipher_head.first) |
                  when(state_q[TagOut] || state_q[TagIn], mac_head.first));

  // The MAC absorbs the ciphertext.
  assign block = when(wants_ad || (wants_text && decrypt_q), keep) & in_data_i |
                 when(wants_text && !decrypt_q, keep) & other |
                 when(wants_ad || wants_text, pad) | {padding && last_round, 63'b0};

  // The six rounds for a block's keystream run beside the first six of the MAC.
  isap_cipher u_cipher (
      .clk_i,
      .rst_ni,
      .key_i,
      .rekey_i   (state_q[Rekey] || state_q[RekeyMac]),
      .for_mac_i (state_q[RekeyMac]),
      .string_i  (mac_head),
      .take_bit_o(take_bit),
      .rekeyed_o (rekeyed),
      .squeeze_i (state_q[Text] && mac_round < 4'd6),
      .head_o    (cipher_head)
  );

  isap_mac u_mac (
      .clk_i,
      .rst_ni,
      .advance_i   (advance),
      .round_o     (mac_round),
      .last_round_o(last_round),
      .block_i     (block),
      .separate_i  (wants_text && separate_q),
      .shift_i     (take_nonce || pass_tag),
      .word_i      (other),
      .rotate_i    (take_bit),
      .set_key_i   (state_q[RekeyMac] && rekeyed),
      .key_i       (cipher_head),
      .head_o      (mac_head)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      second_q   <= 1'b0;
      separate_q <= 1'b0;
      decrypt_q  <= 1'b0;
    end else begin
      second_q   <= second_q ^ (take_nonce || pass_tag);
      separate_q <= state_q[Nonce] || (separate_q && !take_text);
      if (state_q[Nonce]) decrypt_q <= in_decrypt_i;
    end
  end

  assign key_ready_o = 1'b1;
  assign in_ready_o = state_q[Nonce] || wants_ad || (wants_text && out_ready_i) || state_q[TagIn];
  assign out_valid_o = (wants_text && in_valid_i) || state_q[TagOut] || state_q[Verdict];
  assign out_data_o = other;
  assign out_type_o = state_q[Verdict] ? KindVerdict : state_q[TagOut] ? KindTag : KindText;
  assign out_bytes_o = state_q[TagOut] ? 4'd8 : in_bytes_i;
  assign out_last_o = state_q[Verdict] || second_q;
  assign out_ok_o = mac_head == '0;

  `include "../../common/stream_rules.svh"

  assert property (take_nonce |-> in_type_i == KindNonce && in_last_i == second_q);
  assert property (take_ad |-> in_type_i == KindAd && (full || in_last_i));
  assert property (take_text |-> in_type_i == KindText && (full || in_last_i));
  assert property (state_q[TagIn] && in_valid_i |-> in_type_i == KindTag);
  assert property (second_q |-> state_q[Nonce] || state_q[TagOut] || state_q[TagIn]);

endmodule
