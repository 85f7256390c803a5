// APE-120 of PRIMATEs v1 on the stream interface: see docs/designs/primates.md.
//
// Decryption runs forwards through nonce and AD, and saves only the rate that the first block of
// the text meets. It then runs backwards from the tag through text, AD and nonce. The message is
// authentic if that ends at the initial state, so no second capacity is stored.
module ape
  import ape_pkg::*;
  import stream_pkg::*;
(
    input  logic                         clk_i,
    input  logic                         rst_ni,
    input  logic [KeyRows*BlockBits-1:0] key_i,
    input  logic                         key_valid_i,
    output logic                         key_ready_o,
    input  logic                         in_valid_i,
    output logic                         in_ready_o,
    input  block_t                       in_data_i,
    input  kind_e                        in_type_i,
    input  logic [2:0]                   in_bytes_i,
    input  logic                         in_last_i,
    input  logic                         in_next_last_i,
    input  logic                         in_decrypt_i,
    input  logic                         in_id_i,
    output logic                         out_valid_o,
    input  logic                         out_ready_i,
    output block_t                       out_data_o,
    output kind_e                        out_type_o,
    output logic [2:0]                   out_bytes_o,
    output logic                         out_last_o,
    output logic                         out_ok_o,
    output logic                         out_id_o
);

  localparam logic [2:0] FullBlock = 3'(BlockBytes);

  phase_t phase;
  move_t move;
  logic [3:0] count;
  logic backward, padded, separate;

  ape_control u_control (
      .clk_i,
      .rst_ni,
      .in_valid_i,
      .in_ready_o,
      .in_type_i (in_type_i[1:0]),
      .in_last_i,
      .in_decrypt_i,
      .out_valid_o,
      .out_ready_i,
      .phase_o   (phase),
      .count_o   (count),
      .move_o    (move),
      .backward_o(backward),
      .pad_o     (padded),
      .separate_o(separate)
  );

  ////////////////////////
  // Blocks, in and out //
  ////////////////////////

  padded_t saved_q, operand, replace, top, bottom, plain;
  block_t keep, pad, key_row, feed, leaving;
  logic single_q;  // The ciphertext is one block, so its plaintext is padded and may be shorter.
  logic empty_q, forged_q, id_q;

  byte_mask #(
      .Bytes(BlockBytes)
  ) u_mask (
      .bytes_i(in_bytes_i),
      .keep_o (keep),
      .pad_o  (pad)
  );

  // Going backwards, adding the plaintext leaves the ciphertext in the rate, so that is written.
  always_comb begin
    operand = '0;
    replace = '0;
    if (phase[Forward] || phase[Backward]) operand.block = in_data_i & keep;
    if (padded) operand |= {pad, in_bytes_i == FullBlock};
    if (phase[Backward] && in_type_i[1]) replace.block = keep;
    if (phase[Unmask]) begin
      operand |= {saved_q.block, saved_q.spill && single_q};
      replace = '{block: '1, spill: single_q};
    end
  end

  // Key and tag enter and leave a row at a time, backwards with the last row first.
  always_comb begin
    logic keyed;
    keyed   = phase[LoadKey] || phase[Tag] || phase[LoadTag] || phase[Compare];
    key_row = '0;
    for (int i = 0; i < KeyRows; i++) begin
      key_row |= {BlockBits{keyed && count == 4'(backward ? i : KeyRows - 1 - i)}} &
                 key_i[BlockBits*i+:BlockBits];
    end
  end

  assign feed = key_row ^ (phase[LoadTag] || (phase[Tag] && in_ready_o) ? in_data_i : '0);
  assign leaving = top.block ^ feed;
  assign plain = bottom ^ operand;

  ape_state u_state (
      .clk_i,
      .rst_ni,
      .move_i    (move),
      .backward_i(backward),
      .round_i   (count),
      .operand_i (operand),
      .replace_i (replace),
      .separate_i(separate),
      .feed_i    (feed),
      .top_o     (top),
      .bottom_o  (bottom)
  );

  ////////////
  // Checks //
  ////////////

  // The length of a single block's plaintext, or 0 if its padding is wrong.
  logic [2:0] unpadded_bytes;
  always_comb begin
    unpadded_bytes = '0;
    for (int n = 1; n <= BlockBytes; n++) begin
      if (plain << 8 * n == {1'b1, block_t'(0)}) unpadded_bytes |= 3'(n);
    end
  end

  logic differs, too_short, ill_padded;
  assign differs = (phase[Compare] || (phase[Tag] && in_ready_o)) && leaving != '0;
  assign too_short = phase[LoadTag] && in_valid_i && in_bytes_i != FullBlock;
  assign ill_padded = phase[Unmask] && single_q && unpadded_bytes == '0;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      saved_q  <= '0;
      single_q <= 1'b0;
      empty_q  <= 1'b0;
      forged_q <= 1'b0;
      id_q     <= 1'b0;
    end else begin
      if (phase[Idle]) id_q <= in_id_i;
      if (phase[Forward]) {saved_q, empty_q} <= {top, in_bytes_i == '0};
      if (phase[LoadTag]) single_q <= in_last_i;
      forged_q <= differs || too_short || ill_padded || (forged_q && !phase[Idle]);
    end
  end

  assign key_ready_o = 1'b1;
  assign out_data_o = backward ? plain.block : leaving;
  assign out_type_o = phase[Verdict] ? KindVerdict : phase[Tag] ? KindTag : KindText;
  assign out_bytes_o = phase[Forward] || phase[Backward] ? in_bytes_i :
                       phase[Tail] && empty_q ? '0 :
                       phase[Unmask] && single_q ? unpadded_bytes : FullBlock;
  assign out_last_o = phase[Verdict] || (phase[Tag] && count == 4'(KeyRows - 1));
  assign out_ok_o = !forged_q;
  assign out_id_o = id_q;

  logic unused_signals;
  assign unused_signals = ^{
      key_valid_i, in_type_i[2], in_next_last_i, phase[Permute], phase[Turn], phase[Settle]
  };

  `include "../../common/stream_rules.svh"

  assert property (in_valid_i |-> !in_type_i[2]);

endmodule
