// AEGIS-128L on the stream interface: draft-irtf-cfrg-aegis-aead, and docs/designs/aegis.md.
//
// The beats are the nonce, AD, text, lengths and, when decrypting, the tag. The nonce stays on
// offer through the ten updates that read it, so it needs no register.
module aegis128l
  import stream_pkg::*;
#(
    parameter int Sbox = sbox_pkg::SboxGf4
) (
    input  logic         clk_i,
    input  logic         rst_ni,
    input  logic [127:0] key_i,
    input  logic         key_valid_i,
    output logic         key_ready_o,
    input  logic         in_valid_i,
    output logic         in_ready_o,
    input  logic [255:0] in_data_i,
    input  kind_e        in_type_i,
    input  logic [5:0]   in_bytes_i,
    input  logic         in_last_i,
    input  logic         in_decrypt_i,
    output logic         out_valid_o,
    input  logic         out_ready_i,
    output logic [255:0] out_data_o,
    output kind_e        out_type_o,
    output logic [5:0]   out_bytes_o,
    output logic         out_last_o,
    output logic         out_ok_o
);

  localparam int InitUpdates = 10;
  localparam int FinalUpdates = 7;

  /////////////
  // Control //
  /////////////

  typedef enum {
    Load,
    Init,
    Ad,
    Text,
    Lengths,
    Finalise,  // The lengths stay on offer, and tell the direction.
    TagOut,
    TagIn,
    Verdict
  } state_e;

  logic [Verdict:0] state_q;
  logic [3:0] count_q;  // Of the updates in Init or Finalise.
  logic counting, init_ends, final_ends, take_ad, take_text, update;

  assign counting = state_q[Init] || state_q[Finalise];
  assign init_ends = state_q[Init] && count_q == 4'(InitUpdates - 1);
  assign final_ends = state_q[Finalise] && count_q == 4'(FinalUpdates - 1);
  assign take_ad = state_q[Ad] && in_valid_i;
  assign take_text = state_q[Text] && in_valid_i && out_ready_i;
  assign update = counting || ((take_ad || take_text) && in_bytes_i != '0);
  assign in_ready_o = init_ends || take_ad || take_text || final_ends || state_q[TagIn];

  function automatic state_e next_state(state_e state);
    unique case (state)
      Load:     if (in_valid_i) return Init;
      Init:     if (init_ends) return Ad;
      Ad:       if (take_ad && in_last_i) return Text;
      Text:     if (take_text && in_last_i) return Lengths;
      Lengths:  if (in_valid_i) return Finalise;
      Finalise: if (final_ends) return in_decrypt_i ? TagIn : TagOut;
      TagOut:   if (out_ready_i) return Load;
      TagIn:    if (in_valid_i) return Verdict;
      Verdict:  if (out_ready_i) return Load;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  //////////////
  // Datapath //
  //////////////

  // The host states a length in bytes, big-endian. AEGIS takes it in bits, little-endian.
  function automatic logic [63:0] encode_length(logic [63:0] bytes);
    logic [63:0] bits = bytes << 3;
    return {<<8{bits}};
  endfunction

  logic [255:0] keep, unused_pad, key_stream, block;
  logic [127:0] head, s2, tag, lengths;
  logic [127:0] t_q;  // The block of the final updates. It is zero whenever another is absorbed.
  logic from_input, from_output, ok_q;

  byte_mask #(
      .Bytes(32)
  ) u_mask (
      .bytes_i(in_bytes_i),
      .keep_o (keep),
      .pad_o  (unused_pad)
  );

  assign head = in_data_i[255:128];
  assign lengths = {encode_length(head[127:64]), encode_length(head[63:0])};

  // A received tag is added to the computed one, which leaves zero if it is right.
  assign out_data_o[255:128] = (state_q[TagOut] ? '0 : head) ^
                               (state_q[Text] ? key_stream[255:128] : tag);
  assign out_data_o[127:0] = in_data_i[127:0] ^ key_stream[127:0];

  // The plaintext is absorbed in both directions.
  assign from_output = state_q[Text] && in_decrypt_i;
  assign from_input = (state_q[Init] || state_q[Ad] || state_q[Text]) && !from_output;
  assign block = (keep & {256{from_input}} & in_data_i) | (keep & {256{from_output}} & out_data_o);

  aegis_state #(
      .Sbox(Sbox)
  ) u_state (
      .clk_i,
      .rst_ni,
      .key_i,
      .nonce_i     (head),
      .load_i      (state_q[Load]),
      .update_i    (update),
      .m0_i        (block[255:128] | t_q),
      .m1_i        (block[127:0] | t_q | ({128{state_q[Init]}} & key_i)),
      .key_stream_o(key_stream),
      .s2_o        (s2),
      .tag_o       (tag)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      count_q <= '0;
      t_q     <= '0;
      ok_q    <= 1'b0;
    end else begin
      count_q <= counting ? count_q + 1'b1 : '0;
      t_q <= ({128{state_q[Lengths]}} & (s2 ^ lengths)) | ({128{state_q[Finalise]}} & t_q);
      if (state_q[TagIn]) ok_q <= out_data_o[255:128] == '0;
    end
  end

  assign key_ready_o = 1'b1;
  assign out_valid_o = (state_q[Text] && in_valid_i) || state_q[TagOut] || state_q[Verdict];
  assign out_type_o = state_q[Verdict] ? KindVerdict : state_q[TagOut] ? KindTag : KindText;
  assign out_bytes_o = state_q[Text] ? in_bytes_i : 6'd16;
  assign out_last_o = !state_q[Text];
  assign out_ok_o = ok_q;

  // The order of the beats is fixed, so their types tell nothing new.
  logic unused_inputs;
  assign unused_inputs = ^{key_valid_i, in_type_i};

  `include "../../common/stream_rules.svh"

  assert property (state_q[Init] |-> in_valid_i && in_type_i == KindNonce && in_bytes_i == 6'd16);
  assert property (take_ad |-> in_type_i == KindAd);
  assert property (take_text |-> in_type_i == KindText);
  assert property (state_q[Finalise] |-> in_valid_i && in_type_i == KindLengths);
  assert property (update && !state_q[Finalise] |-> t_q == '0);

endmodule
