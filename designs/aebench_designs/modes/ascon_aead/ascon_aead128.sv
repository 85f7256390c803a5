// Ascon-AEAD128 on the stream interface: NIST SP 800-232, and docs/designs/ascon.md.
//
// The last cycle of each call waits for the next block, and absorbs it. After p12 the key is added
// in the cycle after that, which gives the same state, as key and block meet different words.
module ascon_aead128
  import stream_pkg::*;
#(
    parameter int Unroll = 1
) (
    input  logic         clk_i,
    input  logic         rst_ni,
    input  logic [127:0] key_i,
    input  logic         key_valid_i,
    output logic         key_ready_o,
    input  logic         in_valid_i,
    output logic         in_ready_o,
    input  logic [127:0] in_data_i,
    input  kind_e        in_type_i,
    input  logic [4:0]   in_bytes_i,
    input  logic         in_last_i,
    input  logic         in_next_last_i,
    input  logic         in_decrypt_i,
    input  logic         in_id_i,
    output logic         out_valid_o,
    input  logic         out_ready_i,
    output logic [127:0] out_data_o,
    output kind_e        out_type_o,
    output logic [4:0]   out_bytes_o,
    output logic         out_last_o,
    output logic         out_ok_o,
    output logic         out_id_o
);

  // The ports have a block's first byte at the top, the state at the bottom.
  function automatic logic [127:0] swap_bytes(logic [127:0] block);
    return {<<8{block}};
  endfunction

  /////////////
  // Control //
  /////////////

  // Where the operation stands. The calls run beside it, and are followed by flags of their own.
  typedef enum {
    Nonce,
    Peek,      // Waiting to see whether the AD is empty.
    Ad,
    AdPad,     // A full last block is followed by one of padding alone.
    Text,
    TextPad,
    Closing,   // The final p12.
    Unmask,    // Adding the key, which gives the tag.
    TagOut,
    AwaitTag,
    Check,     // Adding the received tag, which leaves zero if it is right.
    Verdict
  } state_e;

  logic [Verdict:0] state_q;
  logic busy_q, busy_d;  // In any cycle of a call but its last.
  logic last_q, last_d;  // In its last.
  logic use_beat_q;  // In its last, and a beat is to be absorbed.
  logic run_q;  // In any other cycle of a call: the rounds wait for nothing.
  logic long_q;  // The call is p12.
  logic add_key_q, close_q, separate_q, decrypt_q, id_q;

  logic full, empty, ending, text_valid, take_nonce, take_block, take_text, absorb;
  logic ad_done, text_done, finish, launch;

  assign full = in_bytes_i[4];
  assign empty = in_bytes_i == '0;
  assign text_valid = last_q && state_q[Text] && in_valid_i;
  assign take_nonce = state_q[Nonce] && in_valid_i;
  assign take_block = use_beat_q && in_valid_i && (!state_q[Text] || out_ready_i);
  assign take_text = take_block && state_q[Text];
  assign absorb = take_block || (last_q && run_q);
  assign ad_done = (state_q[Peek] && in_valid_i && empty) || (state_q[Ad] && take_block && !full) ||
                   (state_q[AdPad] && last_q);
  assign text_done = (take_text && !full) || (state_q[TextPad] && last_q);
  assign finish = (state_q[TagOut] || state_q[Verdict]) && out_ready_i;

  function automatic state_e next_state(state_e state);
    unique case (state)
      Nonce:           if (in_valid_i) return Peek;
      Peek:            if (in_valid_i) return empty ? Text : Ad;
      Ad:              if (take_block && in_last_i) return full ? AdPad : Text;
      AdPad:           if (last_q) return Text;
      Text:            if (take_block && in_last_i) return full ? TextPad : Closing;
      TextPad:         if (last_q) return Closing;
      Closing:         if (last_q) return Unmask;
      Unmask:          return !decrypt_q ? TagOut : in_valid_i ? Check : AwaitTag;
      AwaitTag:        if (in_valid_i) return Check;
      Check:           return Verdict;
      TagOut, Verdict: if (out_ready_i) return Nonce;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  assign launch = take_nonce || close_q || (absorb && !long_q && !text_done) ||
                  (add_key_q && !state_q[Closing] && !state_q[Unmask]);
  assign busy_d = launch || (busy_q && !ending);
  assign last_d = (busy_q && ending) || (last_q && !absorb);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      busy_q     <= 1'b0;
      last_q     <= 1'b0;
      use_beat_q <= 1'b0;
      run_q      <= 1'b0;
      long_q     <= 1'b0;
      add_key_q  <= 1'b0;
      close_q    <= 1'b0;
      separate_q <= 1'b0;
      decrypt_q  <= 1'b0;
      id_q       <= 1'b0;
    end else begin
      busy_q     <= busy_d;
      last_q     <= last_d;
      use_beat_q <= last_d && (state_d[Ad] || state_d[Text]);
      run_q      <= busy_d || (last_d && (state_q[AdPad] || state_q[TextPad] || state_q[Closing]));
      long_q     <= state_q[Nonce] || close_q || (long_q && !absorb);
      add_key_q  <= absorb && long_q;
      close_q    <= (text_done && !long_q) || (add_key_q && state_q[Closing]);
      separate_q <= ad_done || (separate_q && !take_text);
      if (state_q[Nonce]) {decrypt_q, id_q} <= {in_decrypt_i, in_id_i};
    end
  end

  //////////////
  // Datapath //
  //////////////

  logic [127:0] port_keep, port_pad, keep, pad, rate, tag;
  logic use_pad;

  byte_mask #(
      .Bytes(16)
  ) u_mask (
      .bytes_i(in_bytes_i),
      .keep_o (port_keep),
      .pad_o  (port_pad)
  );

  // Ascon pads with the byte 01.
  assign use_pad = last_q && (state_q[AdPad] || state_q[TextPad]);
  assign keep = use_beat_q ? swap_bytes(port_keep) : '0;
  assign pad = (use_beat_q ? swap_bytes(port_pad >> 7) : '0) | 128'(use_pad);

  ascon_state #(
      .Unroll(Unroll)
  ) u_state (
      .clk_i,
      .rst_ni,
      .key_i     (swap_bytes(key_i)),
      .data_i    (swap_bytes(in_data_i)),
      .advance_i (run_q || take_block),
      .ending_o  (ending),
      .keep_i    (keep),
      .pad_i     (pad),
      .replace_i (state_q[Text] && decrypt_q),
      .separate_i(last_q && separate_q),
      .rate_o    (rate),
      .load_i    (state_q[Nonce]),
      .close_i   (close_q),
      .add_key_i (add_key_q),
      .add_data_i(state_q[Nonce] || state_q[Check]),
      .clear_i   (finish || (state_q[Nonce] && !in_valid_i)),
      .tag_o     (tag)
  );

  assign key_ready_o = 1'b1;
  assign in_ready_o = state_q[Nonce] || (state_q[Peek] && empty) || take_block || state_q[Check];
  assign out_valid_o = text_valid || state_q[TagOut] || state_q[Verdict];
  assign out_data_o = swap_bytes(state_q[TagOut] ? tag : rate);
  assign out_type_o = state_q[Text] ? KindText : state_q[Verdict] ? KindVerdict : KindTag;
  assign out_bytes_o = state_q[TagOut] ? 5'd16 : in_bytes_i;
  assign out_last_o = !state_q[Text];
  assign out_ok_o = tag == '0;
  assign out_id_o = id_q;

  // The order of the beats is fixed, so their types tell nothing new.
  logic unused_inputs;
  assign unused_inputs = ^{key_valid_i, in_type_i, in_next_last_i};

  `include "../../common/stream_rules.svh"

  assert property (take_nonce |-> in_type_i == KindNonce);
  assert property (take_block |-> in_type_i == (state_q[Text] ? KindText : KindAd));
  assert property (state_q[Check] |-> in_valid_i && in_type_i == KindTag);

  // The state has one source in each cycle.
  assert property ($onehot0({state_q[Nonce], busy_q, last_q, add_key_q, close_q, state_q[Check]}));
  assert property (use_beat_q == (last_q && (state_q[Ad] || state_q[Text])));
  assert property (run_q == (busy_q || (last_q && !use_beat_q && !state_q[Peek])));

endmodule
