// OTR v3 with parallel AD, over any block_cipher with 128-bit blocks; 12-byte nonce, 16-byte tag.
//
// The beats are the nonce, the text in the order of plan.py, the AD and, when decrypting, the tag.
// A pair of blocks takes two Feistel rounds, of which the second needs the result of the first, so
// Stages = 2 works on two pairs. Each pair's first block is held until its second round ends. The
// AD comes last, so its sum can take over the checksum's register while the encrypted checksum
// waits among the held blocks.
module otr
  import cipher_pkg::*;
  import otr_pkg::*;
  import stream_pkg::*;
#(
    parameter int Unroll = 1,
    parameter int Stages = 1,
    parameter int Sbox = DefaultSbox,
    localparam int Bytes = BlockBits / 8,
    localparam int CountBits = $clog2(Bytes + 1)
) (
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  key_t                 key_i,
    input  logic                 key_valid_i,
    output logic                 key_ready_o,
    input  logic                 in_valid_i,
    output logic                 in_ready_o,
    input  block_t               in_data_i,
    input  kind_e                in_type_i,
    input  logic [CountBits-1:0] in_bytes_i,
    input  logic                 in_last_i,
    input  logic                 in_next_last_i,
    input  logic                 in_decrypt_i,
    output logic                 out_valid_o,
    input  logic                 out_ready_i,
    output block_t               out_data_o,
    output kind_e                out_type_o,
    output logic [CountBits-1:0] out_bytes_o,
    output logic                 out_last_o,
    output logic                 out_ok_o
);

  if (BlockBits != 128) begin : gen_bad_block
    $error("OTR needs blocks of 128 bits, not %0d", BlockBits);
  end
  if (!(Stages inside {1, 2})) begin : gen_bad_stages
    $error("OTR offers Stages = 1 or 2, not %0d", Stages);
  end

  localparam int NonceBits = 96;

  typedef block_t term_t;
  `include "../../common/when.svh"

  logic block_valid, block_ready, result_valid, result_ready;
  logic load_mask, advance_mask, feed_back, use_held, hold;
  operand_t source;
  summands_t summands;
  factor_t factor;

  otr_control #(
      .Stages(Stages)
  ) u_control (
      .in_full_i     (in_bytes_i[CountBits-1]),
      .in_empty_i    (in_bytes_i == '0),
      .block_valid_o (block_valid),
      .block_ready_i (block_ready),
      .result_valid_i(result_valid),
      .result_ready_o(result_ready),
      .operand_o     (source),
      .summands_o    (summands),
      .factor_o      (factor),
      .load_mask_o   (load_mask),
      .advance_mask_o(advance_mask),
      .feed_back_o   (feed_back),
      .use_held_o    (use_held),
      .hold_o        (hold),
      .*
  );

  ////////////
  // Cipher //
  ////////////

  block_t keep, pad, operand, mask, result, sum_q;

  byte_mask #(
      .Bytes(Bytes)
  ) u_bytes (
      .bytes_i(in_bytes_i),
      .keep_o (keep),
      .pad_o  (pad)
  );

  assign operand = when(source.beat, keep) & in_data_i | when(source.pad, pad) |
                   when(source.nonce, block_t'({1'b1, in_data_i[BlockBits-1-:NonceBits]})) |
                   when(source.sum, sum_q);

  otr_mask u_mask (
      .clk_i,
      .rst_ni,
      .load_i    (load_mask),
      .value_i   (result),
      .factor_i  (factor),
      .advance_i (advance_mask),
      .multiple_o(mask)
  );

  // The result is the latest signal, so it is added last.
  block_cipher #(
      .Unroll(Unroll),
      .Stages(Stages),
      .Sbox  (Sbox)
  ) u_cipher (
      .clk_i,
      .rst_ni,
      .key_i,
      .key_valid_i,
      .key_ready_o,
      .in_valid_i  (block_valid),
      .in_ready_o  (block_ready),
      .in_data_i   ((operand ^ mask) ^ (when(feed_back, keep) & result)),
      .in_tweak_i  ('0),
      .in_decrypt_i(1'b0),
      .out_valid_o (result_valid),
      .out_ready_i (result_ready),
      .out_data_o  (result)
  );

  /////////////////////////////////
  // Held blocks, output and sum //
  /////////////////////////////////

  typedef struct packed {
    logic [CountBits-1:0] bytes;
    block_t data;
  } held_t;

  held_t [Stages-1:0] held_q;  // The oldest is at the top.
  held_t oldest;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) held_q <= '0;
    else if (hold) held_q <= $bits(held_q)'({held_q, in_bytes_i, operand});
  end

  assign oldest = held_q[Stages-1];
  assign out_data_o = result ^ (use_held ? oldest.data : operand);
  assign out_bytes_o = out_last_o ? CountBits'(Bytes) : use_held ? oldest.bytes : in_bytes_i;
  assign out_ok_o = sum_q == '0;  // The received tag plus the computed one.

  // The sum of both summands is the output, which saves a row of XORs.
  block_t add_result, summand;

  assign add_result = when(summands.result_head, keep) | when(summands.result_tail, ~keep);
  assign summand = when(summands.operand, add_result) & out_data_o |
                   when(summands.operand, ~add_result) & operand |
                   when(!summands.operand, add_result) & result;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) sum_q <= '0;
    else sum_q <= sum_q ^ summand;
  end

  `include "../../common/stream_rules.svh"

  assert property (source.nonce && in_valid_i |-> in_type_i == KindNonce && sum_q == '0);
  assert property (feed_back && in_valid_i |-> in_type_i == KindText);
  assert property (advance_mask && in_ready_o |-> in_type_i == KindAd);

endmodule
