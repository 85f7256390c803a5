// Xoodyak on the stream interface: docs/designs/xoodyak.md.
//
// A call of Xoodoo and a turn of the state alternate. A turn takes a block beat by beat, and goes
// on without input if the block is short.
module xoodyak
  import stream_pkg::*;
#(
    parameter int BeatBits = 192,
    localparam int Bytes = BeatBits / 8,
    localparam int CountBits = $clog2(Bytes + 1)
) (
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  logic [127:0]         key_i,
    input  logic                 key_valid_i,
    output logic                 key_ready_o,
    input  logic                 in_valid_i,
    output logic                 in_ready_o,
    input  logic [BeatBits-1:0]  in_data_i,
    input  kind_e                in_type_i,
    input  logic [CountBits-1:0] in_bytes_i,
    input  logic                 in_last_i,
    input  logic                 in_decrypt_i,
    output logic                 out_valid_o,
    input  logic                 out_ready_i,
    output logic [BeatBits-1:0]  out_data_o,
    output kind_e                out_type_o,
    output logic [CountBits-1:0] out_bytes_o,
    output logic                 out_last_o,
    output logic                 out_ok_o
);

  if (!(BeatBits inside {32, 192})) begin : gen_bad_beat
    $error("Xoodyak offers BeatBits = 32 or 192, not %0d", BeatBits);
  end

  localparam int TagBeatBits = BeatBits < 128 ? BeatBits : 128;  // The nonce's too.
  localparam int TagBeats = 128 / TagBeatBits;
  localparam int TextBeats = 192 / BeatBits;
  localparam int StateBeats = 384 / BeatBits;
  localparam int AdBeats = (352 + BeatBits - 1) / BeatBits;

  typedef logic [BeatBits-1:0] beat_t;

  typedef enum {
    Nonce,     // Also between operations.
    AdCall,
    Ad,
    AdFill,    // The rest of the turn.
    TextCall,
    Text,
    TextFill,
    TagCall,
    TagOut,
    TagIn,
    Verdict
  } state_e;

  logic [Verdict:0] state_q;
  logic [3:0] count_q;  // The rounds of a call, or the beats of a turn.
  logic first_q;  // No block of AD is complete yet.
  logic ended_q;  // The latest beat was the last of its segment,
  logic full_q;  // or left no room for the padding.
  logic decrypt_q;

  /////////////
  // Control //
  /////////////

  logic calling, filling, uses_beat, full, ended;
  logic take_nonce, take_ad, take_text, turn_all, turn_text, turn_tag;
  logic last_round, last_of_tag, last_of_text, last_of_ad, last_of_state;
  logic ad_block_done, text_block_done, restart;

  assign calling = state_q[AdCall] || state_q[TextCall] || state_q[TagCall];
  assign filling = state_q[AdFill] || state_q[TextFill];
  assign uses_beat = state_q[Ad] || state_q[Text] || state_q[TagIn];
  assign full = in_bytes_i == CountBits'(Bytes);
  assign ended = filling ? ended_q : in_last_i;

  assign take_nonce = state_q[Nonce] && in_valid_i;
  assign take_ad = state_q[Ad] && in_valid_i;
  assign take_text = state_q[Text] && in_valid_i && out_ready_i;
  assign turn_all = take_ad || state_q[AdFill];
  assign turn_text = take_text || state_q[TextFill];
  assign turn_tag = (state_q[TagOut] && out_ready_i) || (state_q[TagIn] && in_valid_i);

  assign last_round = count_q == 4'(xoodoo_pkg::Rounds - 1);
  assign last_of_tag = TagBeats == 1 || count_q == 4'(TagBeats - 1);
  assign last_of_text = TextBeats == 1 || count_q == 4'(TextBeats - 1);
  assign last_of_ad = count_q == 4'(AdBeats - 1);
  assign last_of_state = count_q == 4'(StateBeats - 1);

  assign ad_block_done = turn_all && last_of_state;
  assign text_block_done = turn_text && last_of_text;
  assign restart = (calling && last_round) || ad_block_done || text_block_done ||
                   ((take_nonce || turn_tag) && last_of_tag);

  function automatic state_e next_state(state_e state);
    unique case (state)
      Nonce:    if (in_valid_i && last_of_tag) return AdCall;
      AdCall:   if (last_round) return Ad;
      Ad: begin
        if (in_valid_i && last_of_state) return in_last_i ? TextCall : AdCall;
        if (in_valid_i && (in_last_i || last_of_ad)) return AdFill;
      end
      AdFill:   if (last_of_state) return ended_q ? TextCall : AdCall;
      TextCall: if (last_round) return Text;
      Text: begin
        if (take_text && last_of_text) return in_last_i ? TagCall : TextCall;
        if (take_text && in_last_i) return TextFill;
      end
      TextFill: if (last_of_text) return TagCall;
      TagCall:  if (last_round) return decrypt_q ? TagIn : TagOut;
      TagOut:   if (out_ready_i && last_of_tag) return Nonce;
      TagIn:    if (in_valid_i && last_of_tag) return Verdict;
      Verdict:  if (out_ready_i) return Nonce;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  //////////////
  // Datapath //
  //////////////

  // The ports have a beat's first byte at the top, the state at the bottom.
  function automatic beat_t swap_bytes(beat_t beat);
    return {<<8{beat}};
  endfunction

  beat_t port_keep, port_pad, data, keep, pad, head, other, tail;
  logic [127:0] difference;
  logic [7:0] colour;

  byte_mask #(
      .Bytes(Bytes)
  ) u_mask (
      .bytes_i(in_bytes_i),
      .keep_o (port_keep),
      .pad_o  (port_pad)
  );

  // Xoodyak pads with the byte 01.
  assign data = swap_bytes(in_data_i);
  assign keep = uses_beat ? swap_bytes(port_keep) : '0;
  assign pad = uses_beat ? swap_bytes(port_pad >> 7) : beat_t'(full_q);

  // The state absorbs the plaintext, and so becomes the ciphertext in either direction.
  assign other = head ^ (data & keep);
  assign tail = (state_q[Text] && decrypt_q ? keep & data | ~keep & head : other) ^ pad;

  // The colours of Down and of the next Up.
  assign colour = {ad_block_done && ended, text_block_done && ended, 4'b0,
                   {2{ad_block_done && first_q}}};

  xoodyak_state #(
      .BeatBits(BeatBits)
  ) u_state (
      .clk_i,
      .rst_ni,
      .key_i      ({<<8{key_i}}),
      .load_i     (take_nonce),
      .run_i      (calling),
      .turn_all_i (turn_all),
      .turn_half_i(turn_text || turn_tag),
      .nonce_i    (data[TagBeatBits-1:0]),
      .round_i    (count_q),
      .head_o     (head),
      .tail_i     (tail),
      .pad_half_i (take_text && last_of_text && full),
      .colour_i   (colour),
      .tag_sum_o  (difference)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      count_q   <= '0;
      first_q   <= 1'b0;
      ended_q   <= 1'b0;
      full_q    <= 1'b0;
      decrypt_q <= 1'b0;
    end else begin
      if (restart) count_q <= '0;
      else count_q <= count_q + 4'(calling || take_nonce || turn_all || turn_text || turn_tag);
      first_q <= state_q[Nonce] || (first_q && !ad_block_done);
      ended_q <= ended;
      full_q  <= uses_beat && full;
      if (state_q[Nonce]) decrypt_q <= in_decrypt_i;
    end
  end

  assign key_ready_o = 1'b1;
  assign in_ready_o = state_q[Nonce] || state_q[Ad] || state_q[TagIn] ||
                      (state_q[Text] && out_ready_i);
  assign out_valid_o = (state_q[Text] && in_valid_i) || state_q[TagOut] || state_q[Verdict];
  assign out_data_o = swap_bytes(other);
  assign out_type_o = state_q[Verdict] ? KindVerdict : state_q[TagOut] ? KindTag : KindText;
  assign out_bytes_o = state_q[TagOut] ? CountBits'(TagBeatBits / 8) : in_bytes_i;
  assign out_last_o = state_q[Verdict] || (state_q[TagOut] && last_of_tag);
  assign out_ok_o = difference == '0;

  `include "../../common/stream_rules.svh"

  assert property (take_nonce |-> in_type_i == KindNonce && in_last_i == last_of_tag);
  assert property (take_ad |-> in_type_i == KindAd && count_q < 4'(AdBeats));
  assert property (take_text |-> in_type_i == KindText && (full || in_last_i));
  assert property (state_q[TagIn] && in_valid_i |-> in_type_i == KindTag);
  assert property (count_q < 4'(xoodoo_pkg::Rounds));

endmodule
