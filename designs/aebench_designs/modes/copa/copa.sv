// AES-COPA v2 over any block_cipher with 128-bit blocks, with a 16-byte nonce and a 16-byte tag.
//
// The layers are linked by V, the running sum of the first layer's results when encrypting. The tag
// is one more block in either direction: a received one is decrypted, and must give the checksum.
module copa
  import cipher_pkg::*;
  import stream_pkg::*;
  import two_layers_pkg::*;
#(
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
    input  logic                 in_decrypt_i,
    output logic                 out_valid_o,
    input  logic                 out_ready_i,
    output block_t               out_data_o,
    output kind_e                out_type_o,
    output logic [CountBits-1:0] out_bytes_o,
    output logic                 out_last_o,
    output logic                 out_ok_o
);

  feed_t feed;
  route_t route;
  factor_t out_factor;
  logic idle, fresh, ready, drained, passed, valid, ordinary, accept;
  logic shift, add_operand, add_result, fold, padded, single, unpad, unpad_ok, malformed;
  logic decrypt, split, end_text, flaw;
  logic [7:0] first_byte;
  logic [CountBits-1:0] text_bytes;
  block_t v_q, sum_q, operand, middle, result, out_mask;

  assign first_byte = in_data_i[BlockBits-1-:8];

  copa_input u_input (
      .in_full_i    (in_bytes_i[CountBits-1]),
      .in_flag_i    (first_byte),
      .fresh_i      (fresh),
      .feed_o       (feed),
      .ready_i      (ready),
      .drained_i    (drained),
      .shift_o      (shift),
      .add_operand_o(add_operand),
      .fold_o       (fold),
      .decrypt_o    (decrypt),
      .padded_o     (padded),
      .split_o      (split),
      .end_text_o   (end_text),
      .flaw_o       (flaw),
      .*
  );

  copa_output u_output (
      .idle_o      (idle),
      .fresh_i     (fresh),
      .valid_i     (valid),
      .ordinary_i  (ordinary),
      .accept_o    (accept),
      .factor_o    (out_factor),
      .decrypt_i   (decrypt),
      .padded_i    (padded),
      .split_i     (split),
      .end_text_i  (end_text),
      .flaw_i      (flaw),
      .add_result_o(add_result),
      .single_o    (single),
      .unpad_o     (unpad),
      .unpad_ok_i  (unpad_ok),
      .malformed_o (malformed),
      .*
  );

  two_layers #(
      .Stages(Stages),
      .Sbox  (Sbox)
  ) u_layers (
      .idle_i      (idle),
      .fresh_o     (fresh),
      .feed_i      (feed),
      .ready_o     (ready),
      .sum_i       (sum_q),
      .operand_o   (operand),
      .drained_o   (drained),
      .route_o     (route),
      .passed_o    (passed),
      .middle_o    (middle),
      .link_i      (v_q),
      .valid_o     (valid),
      .ordinary_o  (ordinary),
      .accept_i    (accept),
      .result_o    (result),
      .out_factor_i(out_factor),
      .out_mask_o  (out_mask),
      .*
  );

  // During the AD, v_q sums the blocks' results, sum_q assembles the blocks that hold the nonce,
  // and the output mask keeps L. When decrypting, the first layer's result is the new V itself.
  logic keep_v;
  assign keep_v = !(fresh || fold || (passed && route == RouteInverse));

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      v_q   <= '0;
      sum_q <= '0;
    end else begin
      v_q <= (when(keep_v, v_q) | when(fold, out_mask)) ^ when(passed, middle);
      sum_q <= (shift ? {sum_q[BlockBits-9:0], first_byte} : sum_q) ^
               (when(add_operand, operand) | when(fold, v_q) | when(add_result, result));
    end
  end

  copa_unpad #(
      .Bytes(Bytes)
  ) u_unpad (
      .block_i       (result),
      .may_be_empty_i(single),
      .bytes_o       (text_bytes),
      .ok_o          (unpad_ok),
      .*
  );

  assign out_data_o = {out_last_o ? 8'(padded) : result[BlockBits-1-:8], result[BlockBits-9:0]};
  assign out_bytes_o = unpad ? text_bytes : out_last_o ? CountBits'(1) : CountBits'(Bytes);
  assign out_ok_o = sum_q == '0 && !malformed;

  `include "../../common/stream_rules.svh"

  assert property (shift |-> in_type_i inside {KindAd, KindNonce});
  assert property (end_text || (feed.offer && feed.ordinary) |-> in_type_i == KindText);
  assert property (feed.finish && decrypt |-> in_type_i == KindTag);

endmodule
