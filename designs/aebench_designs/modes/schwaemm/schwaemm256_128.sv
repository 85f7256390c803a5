// Schwaemm256-128 on the stream interface: docs/designs/schwaemm.md.
//
// With BeatBits = 32 the key comes in four words too, and the core holds it.
module schwaemm256_128
  import stream_pkg::*;
#(
    parameter int BeatBits = 256,
    localparam int CountBits = $clog2(BeatBits / 8 + 1),
    localparam int KeyBits = BeatBits == 32 ? 32 : 128
) (
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  logic [KeyBits-1:0]   key_i,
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

  if (!(BeatBits inside {32, 256})) begin : gen_bad_beat
    $error("Schwaemm256-128 offers BeatBits = 32 or 256, not %0d", BeatBits);
  end

  /////////////
  // Control //
  /////////////

  // An empty field has no block. That is seen while the call before it runs.
  typedef enum {
    Clear,
    Nonce,
    PeekAd,
    Ad,
    PeekText,
    Text,
    Tag
  } state_e;

  logic [Tag:0] state_q;
  logic running, step, final_step, second_half, last, short_block, empty, done, block_end;

  assign block_end = step && final_step && !state_q[Tag];

  function automatic state_e next_state(state_e state);
    unique case (state)
      Clear:    return Nonce;
      Nonce:    if (block_end) return PeekAd;
      PeekAd:   if (in_valid_i) return empty ? PeekText : Ad;
      Ad:       if (block_end && last) return PeekText;
      PeekText: if (in_valid_i) return empty ? Tag : Text;
      Text:     if (block_end && last) return Tag;
      Tag:      if (done) return Clear;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  logic [BeatBits-1:0] key_stream, plain, pad;
  logic [4:0] unused_length;

  block_port #(
      .BeatBits (BeatBits),
      .BlockBits(256)
  ) u_port (
      .absorb_i     (state_q[Nonce] || state_q[Ad]),
      .crypt_i      (state_q[Text]),
      .tag_i        (state_q[Tag]),
      .peek_i       (state_q[PeekAd] || state_q[PeekText]),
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

  assign key_ready_o = 1'b1;

  //////////////
  // Datapath //
  //////////////

  // The rate is U and V, and the capacity W. The nonce is absorbed like a block, into zeros.
  logic [127:0] u, v, w, domain;
  logic [383:0] stepped;

  if (BeatBits == 256) begin : gen_block
    assign key_stream = {state_q[Tag] ? w ^ key_i : u, v};
    assign stepped = {{v, u ^ v} ^ {w, w} ^ (plain | pad), w | {128{state_q[Nonce]}} & key_i};

    logic unused_signal;
    assign unused_signal = second_half;
  end else begin : gen_words
    // The rate shifts by a word in each step, and W goes round twice. The feedback exchanges the
    // rate's halves, so U is still needed after it has shifted out.
    logic [127:0] old_u_q, key_q;
    logic [31:0] head, feedback, key_word;

    assign head = u[127:96];
    assign feedback = second_half ? old_u_q[127:96] ^ head : v[127:96];
    assign key_word = key_q[127:96];
    assign key_stream = state_q[Tag] ? w[127:96] ^ key_word : head;
    assign stepped = {
      u[95:0],
      v,
      feedback ^ w[127:96] ^ (plain | pad),
      w[95:0],
      w[127:96] | {32{state_q[Nonce] && second_half}} & key_word
    };

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) begin
        old_u_q <= '0;
        key_q   <= '0;
      end else begin
        if (step) old_u_q <= {old_u_q[95:0], head};
        if (key_valid_i || (step && (state_q[Nonce] || state_q[Tag]))) begin
          key_q <= {key_q[95:0], key_valid_i ? key_i : key_word};
        end
      end
    end
  end

  // A field's last block adds a constant to W first, from where the whitening takes it to U and V.
  // Only the final step shows that a block is the last, so that step adds it to all three.
  assign domain = final_step && last && !state_q[Nonce] ?
                  128'({1'b1, state_q[Text], !short_block}) : '0;

  sparkle u_sparkle (
      .clk_i,
      .rst_ni,
      .running_o(running),
      .state_o  ({u, v, w}),
      .clear_i  (state_q[Clear]),
      .write_i  (step),
      .state_i  (stepped ^ {3{domain}}),
      .start_i  (block_end),
      .big_i    (last)
  );

  `include "../../common/stream_rules.svh"

endmodule
