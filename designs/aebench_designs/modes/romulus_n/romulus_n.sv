// Romulus-N, version 1.3, on the stream interface: docs/designs/romulus.md.
//
// The beats are the AD, the nonce, the text and, when decrypting, the tag. With BeatBits = 32 the
// key comes in four words too, and the core holds it.
module romulus_n
  import skinny_pkg::*;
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
    $error("Romulus-N offers BeatBits = 32 or 128, not %0d", BeatBits);
  end

  /////////////
  // Control //
  /////////////

  typedef enum {
    Clear,
    OddAd,    // Into the state.
    EvenAd,   // Into TK2.
    Nonce,    // Into TK2, where it stays.
    Restart,  // The text's blocks are counted anew, after the nonce's call.
    Text,
    Tag
  } state_e;

  logic [Tag:0] state_q;
  logic short_ad_q;  // The latest block was short.
  logic called_q;  // A call has run since that block.
  logic running, ending, step, final_step, last, short_block, done, block_end, to_tweak;

  assign block_end = step && final_step;
  assign to_tweak = state_q[EvenAd] || state_q[Nonce];

  function automatic state_e next_state(state_e state);
    unique case (state)
      Clear:   return OddAd;
      OddAd:   if (block_end) return last ? Nonce : EvenAd;
      EvenAd:  if (block_end) return last ? Nonce : OddAd;
      Nonce:   if (block_end) return Restart;
      Restart: if (!running) return Text;
      Text:    if (block_end && last) return Tag;
      Tag:     if (done) return Clear;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      short_ad_q <= 1'b0;
      called_q   <= 1'b0;
    end else begin
      if (block_end) short_ad_q <= short_block;
      called_q <= running || (called_q && !block_end);
    end
  end

  ///////////
  // Ports //
  ///////////

  function automatic logic [BeatBits-1:0] g(logic [BeatBits-1:0] s);
    for (int i = 0; i < BeatBits; i += 8) s[i+:8] = {s[i+7] ^ s[i], s[i+1+:7]};
    return s;
  endfunction

  logic [127:0] s_q;
  logic [BeatBits-1:0] head, plain, padded, unused_pad;
  logic [3:0] length;
  logic unused_half, unused_empty;

  assign head   = s_q[127-:BeatBits];
  assign padded = plain | BeatBits'({4{final_step}} & length);

  block_port #(
      .BeatBits(BeatBits)
  ) u_port (
      .absorb_i     (state_q[OddAd] || to_tweak),
      .crypt_i      (state_q[Text]),
      .tag_i        (state_q[Tag]),
      .peek_i       (1'b0),
      .open_i       (!running),
      .key_stream_i (g(head)),
      .plain_o      (plain),
      .pad_o        (unused_pad),
      .final_o      (final_step),
      .second_half_o(unused_half),
      .step_o       (step),
      .last_o       (last),
      .short_o      (short_block),
      .length_o     (length),
      .empty_o      (unused_empty),
      .done_o       (done),
      .*
  );

  assign key_ready_o = 1'b1;

  /////////////
  // Tweakey //
  /////////////

  localparam bit HoldsKey = BeatBits < 128;

  logic [Unroll-1:0][5:0] constants;
  half_t [Unroll-1:0] tk1, tk2, tk3;
  cell_t domain;

  always_comb begin
    if (state_q[Text]) domain = !last ? 8'h04 : short_block ? 8'h15 : 8'h14;
    else if (state_q[Nonce]) domain = short_ad_q ? 8'h1a : 8'h18;
    else domain = 8'h08;
  end

  round_lfsr #(
      .Unroll(Unroll)
  ) u_rounds (
      .clk_i,
      .rst_ni,
      .start_i    (block_end && (to_tweak || state_q[Text])),
      .running_o  (running),
      .ending_o   (ending),
      .constants_o(constants)
  );

  romulus_counter #(
      .Unroll(Unroll)
  ) u_tk1 (
      .clk_i,
      .rst_ni,
      .restart_ad_i  (state_q[Clear]),
      .restart_text_i(state_q[Restart] && !running),
      .count_i       (block_end),
      .domain_i      (domain),
      .running_i     (running),
      .ending_i      (ending),
      .halves_o      (tk1)
  );

  skinny_tweakey #(
      .Tk      (2),
      .Unroll  (Unroll),
      .BeatBits(BeatBits)
  ) u_tk2 (
      .clk_i,
      .rst_ni,
      .running_i(running),
      .load_i   (step && to_tweak),
      .rewind_i (step && state_q[Text]),
      .data_i   (padded),
      .halves_o (tk2)
  );

  skinny_tweakey #(
      .Tk      (3),
      .Unroll  (Unroll),
      .BeatBits(BeatBits)
  ) u_tk3 (
      .clk_i,
      .rst_ni,
      .running_i(running),
      .load_i   (HoldsKey ? key_valid_i : !running),
      .rewind_i (HoldsKey && step && called_q),
      .data_i   (key_i),
      .halves_o (tk3)
  );

  ///////////
  // State //
  ///////////

  typedef block_t term_t;
  `include "../../common/when.svh"

  block_t encrypted;
  logic absorb;

  always_comb begin
    encrypted = s_q;
    for (int i = 0; i < Unroll; i++) begin
      encrypted = round(encrypted, tk1[i] ^ tk2[i] ^ tk3[i], constants[i]);
    end
  end

  assign absorb = step && !to_tweak;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) s_q <= '0;
    else begin
      s_q <= when(running, encrypted) | when(absorb, block_t'({s_q, head ^ padded})) |
             when(!running && !absorb && !state_q[Clear], s_q);
    end
  end

  `include "../../common/stream_rules.svh"

  assert property (state_q[Nonce] && in_valid_i && in_ready_o |-> in_type_i == KindNonce);
  assert property (state_q[Clear] |-> !called_q);

endmodule
