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

  // Where the operation stands. One flag is set at a time.
  typedef struct packed {
    logic nonce;
    logic peek;       // Waiting to see whether the AD is empty.
    logic ad;
    logic ad_pad;     // A full last block is followed by one of padding alone.
    logic text;
    logic text_pad;
    logic closing;    // The final p12.
    logic unmask;     // Adding the key, which gives the tag.
    logic tag_out;
    logic await_tag;
    logic check;      // Adding the received tag, which leaves zero if it is right.
    logic verdict;
  } phase_t;

  phase_t phase_q, phase_d;
  logic busy_q;  // In any cycle of a call but its last.
  logic last_q, last_d;
  logic use_beat_q;  // In the last cycle, and a beat is to be absorbed.
  logic long_q;  // The call is p12.
  logic add_key_q, close_q, separate_q, decrypt_q, id_q;

  logic full, empty, ending, text_valid, take_nonce, take_ad, take_text, absorb;
  logic ad_done, text_done, want_tag, finish, launch;

  assign full = in_bytes_i[4];
  assign empty = in_bytes_i == '0;
  assign text_valid = last_q && phase_q.text && in_valid_i;
  assign take_nonce = phase_q.nonce && in_valid_i;
  assign take_ad = last_q && phase_q.ad && in_valid_i;
  assign take_text = text_valid && out_ready_i;
  assign absorb = (use_beat_q && in_valid_i && (phase_q.ad || out_ready_i)) ||
                  (last_q && (phase_q.ad_pad || phase_q.text_pad || phase_q.closing));
  assign ad_done = (phase_q.peek && in_valid_i && empty) || (take_ad && !full) ||
                   (last_q && phase_q.ad_pad);
  assign text_done = (take_text && !full) || (last_q && phase_q.text_pad);
  assign want_tag = (phase_q.unmask && decrypt_q) || phase_q.await_tag;
  assign finish = (phase_q.tag_out || phase_q.verdict) && out_ready_i;
  assign launch = take_nonce || close_q || (absorb && !long_q && !text_done) ||
                  (add_key_q && !phase_q.closing && !phase_q.unmask);

  assign last_d = (busy_q && ending) || (last_q && !absorb);
  assign phase_d = '{
          nonce: finish || (phase_q.nonce && !in_valid_i),
          peek: take_nonce || (phase_q.peek && !in_valid_i),
          ad: (phase_q.peek && in_valid_i && !empty) || (phase_q.ad && !(take_ad && in_last_i)),
          ad_pad: (take_ad && in_last_i && full) || (phase_q.ad_pad && !last_q),
          text: ad_done || (phase_q.text && !(take_text && in_last_i)),
          text_pad: (take_text && in_last_i && full) || (phase_q.text_pad && !last_q),
          closing: text_done || (phase_q.closing && !last_q),
          unmask: phase_q.closing && last_q,
          tag_out: (phase_q.unmask && !decrypt_q) || (phase_q.tag_out && !out_ready_i),
          await_tag: want_tag && !in_valid_i,
          check: want_tag && in_valid_i,
          verdict: phase_q.check || (phase_q.verdict && !out_ready_i)
      };

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      phase_q    <= '{nonce: 1'b1, default: 1'b0};
      busy_q     <= 1'b0;
      last_q     <= 1'b0;
      use_beat_q <= 1'b0;
      long_q     <= 1'b0;
      add_key_q  <= 1'b0;
      close_q    <= 1'b0;
      separate_q <= 1'b0;
      decrypt_q  <= 1'b0;
      id_q       <= 1'b0;
    end else begin
      phase_q    <= phase_d;
      busy_q     <= launch || (busy_q && !ending);
      last_q     <= last_d;
      use_beat_q <= last_d && (phase_d.ad || phase_d.text);
      long_q     <= phase_q.nonce || close_q || (long_q && !absorb);
      add_key_q  <= absorb && long_q;
      close_q    <= (text_done && !long_q) || (add_key_q && phase_q.closing);
      separate_q <= ad_done || (separate_q && !take_text);
      if (phase_q.nonce) {decrypt_q, id_q} <= {in_decrypt_i, in_id_i};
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
  assign use_pad = last_q && (phase_q.ad_pad || phase_q.text_pad);
  assign keep = use_beat_q ? swap_bytes(port_keep) : '0;
  assign pad = (use_beat_q ? swap_bytes(port_pad >> 7) : '0) | 128'(use_pad);

  ascon_state #(
      .Unroll(Unroll)
  ) u_state (
      .clk_i,
      .rst_ni,
      .key_i     (swap_bytes(key_i)),
      .data_i    (swap_bytes(in_data_i)),
      .advance_i (busy_q || absorb),
      .ending_o  (ending),
      .keep_i    (keep),
      .pad_i     (pad),
      .replace_i (phase_q.text && decrypt_q),
      .separate_i(last_q && separate_q),
      .rate_o    (rate),
      .load_i    (phase_q.nonce),
      .close_i   (close_q),
      .add_key_i (add_key_q),
      .add_data_i(phase_q.nonce || phase_q.check),
      .clear_i   (finish || (phase_q.nonce && !in_valid_i)),
      .tag_o     (tag)
  );

  assign key_ready_o = 1'b1;
  assign in_ready_o = phase_q.nonce || (phase_q.peek && empty) || phase_q.check ||
                      (last_q && (phase_q.ad || (phase_q.text && out_ready_i)));
  assign out_valid_o = text_valid || phase_q.tag_out || phase_q.verdict;
  assign out_data_o = swap_bytes(phase_q.tag_out ? tag : rate);
  assign out_type_o = phase_q.verdict ? KindVerdict : phase_q.tag_out ? KindTag : KindText;
  assign out_bytes_o = phase_q.tag_out ? 5'd16 : in_bytes_i;
  assign out_last_o = !phase_q.text;
  assign out_ok_o = tag == '0;
  assign out_id_o = id_q;

  // The order of the beats is fixed, so their types tell nothing new.
  logic unused_inputs;
  assign unused_inputs = ^{key_valid_i, in_type_i, in_next_last_i};

endmodule
