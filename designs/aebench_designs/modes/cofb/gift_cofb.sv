// GIFT-COFB on the stream interface: docs/designs/gift-cofb.md.
//
// With BeatBits = 32 the key comes in four words too, and the core holds it.
module gift_cofb
  import stream_pkg::*;
#(
    parameter int Unroll = 1,
    parameter int BeatBits = 128,
    localparam int CountBits = $clog2(BeatBits / 8 + 1)
) (
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  logic [BeatBits-1:0]  key_i,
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

  if (!(BeatBits inside {32, 128})) begin : gen_bad_beat
    $error("GIFT-COFB offers BeatBits = 32 or 128, not %0d", BeatBits);
  end

  // A field's last block waits in Y while its mask is tripled, once in each of some states.
  typedef enum {
    Clear,
    Nonce,
    Derive,     // L comes from the encrypted nonce.
    Ad,
    AdShort,    // Triples.
    AdLast,     // Triples.
    Peek,       // Waiting to see whether the text is empty.
    AdClose,    // Adds the mask.
    Text,
    TextShort,  // Triples.
    TextLast,   // Triples.
    TextClose,  // Adds the mask.
    Tag
  } state_e;

  logic [Tag:0] state_q;
  logic running, step, final_step, second_half, last, short_block, empty, done;
  logic block_end, inner_block_end, close;

  assign block_end = step && final_step;
  assign inner_block_end = block_end && !last && (state_q[Ad] || state_q[Text]);
  assign close = state_q[AdClose] || state_q[TextClose];

  function automatic state_e next_state(state_e state);
    unique case (state)
      Clear:     return Nonce;
      Nonce:     if (block_end) return Derive;
      Derive:    if (!running) return Ad;
      Ad:        if (block_end && last) return short_block ? AdShort : AdLast;
      AdShort:   return AdLast;
      AdLast:    return Peek;
      // Without text, the AD's mask is tripled twice more, as that of a short text is.
      Peek:      if (in_valid_i) return empty ? TextShort : AdClose;
      AdClose:   return Text;
      Text:      if (block_end && last) return short_block ? TextShort : TextLast;
      TextShort: return TextLast;
      TextLast:  return TextClose;
      TextClose: return Tag;
      Tag:       if (done) return Clear;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  logic [BeatBits-1:0] key_stream, plain, pad;
  logic [Unroll-1:0][5:0] constants;
  logic [Unroll-1:0][63:0] keys;
  logic [3:0] unused_length;
  logic unused_ending;

  block_port #(
      .BeatBits(BeatBits)
  ) u_port (
      .absorb_i     (state_q[Nonce] || state_q[Ad]),
      .crypt_i      (state_q[Text]),
      .tag_i        (state_q[Tag]),
      .peek_i       (state_q[Peek]),
      .open_i       (!running),
      .key_stream_i (key_stream),
      .plain_o      (plain),
      .pad_o        (pad),
      .final_o      (final_step),
      .second_half_o(second_half),
      .step_o       (step),
      .last_o       (last),
      .short_o      (short_block),
      .length_o     (unused_length),
      .empty_o      (empty),
      .done_o       (done),
      .*
  );

  round_lfsr #(
      .Unroll(Unroll)
  ) u_rounds (
      .clk_i,
      .rst_ni,
      .start_i    ((state_q[Nonce] && block_end) || inner_block_end || close),
      .running_o  (running),
      .ending_o   (unused_ending),
      .constants_o(constants)
  );

  // Each call is followed by the steps of one block, or of the tag.
  gift_key #(
      .Unroll  (Unroll),
      .PortBits(BeatBits)
  ) u_key (
      .clk_i,
      .rst_ni,
      .key_i,
      .load_i   (key_valid_i),
      .rewind_i (step && !state_q[Nonce]),
      .running_i(running),
      .keys_o   (keys)
  );

  // The nonce is absorbed like a block, since G(0) is 0.
  cofb_state #(
      .Unroll  (Unroll),
      .BeatBits(BeatBits)
  ) u_state (
      .clk_i,
      .rst_ni,
      .clear_i      (state_q[Clear]),
      .running_i    (running),
      .step_i       (step),
      .keys_i       (keys),
      .constants_i  (constants),
      .second_half_i(second_half),
      .data_i       (plain | pad),
      .key_stream_o (key_stream),
      .derive_i     (state_q[Derive]),
      .triple_i     (|{state_q[AdShort], state_q[AdLast], state_q[TextShort], state_q[TextLast]}),
      .add_i        (close),
      .add_double_i (inner_block_end)
  );

  assign key_ready_o = 1'b1;

  `include "../../common/stream_rules.svh"

endmodule
