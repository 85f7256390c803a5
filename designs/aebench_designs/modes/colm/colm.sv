// COLM0 v1 over any block_cipher with 128-bit blocks, with an 8-byte nonce.
//
// The layers are linked by 3 W. The checksum takes the place of the last block, and is then
// encrypted once more. That result is cut short, so decryption must compute it forwards as well.
module colm
  import cipher_pkg::*;
  import doubling_pkg::*;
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
  logic add_operand, add_result, decrypt, double_mask, triple_mask;
  logic end_text, take_tail, reveal, restore;
  logic [CountBits-1:0] last_bytes_q;  // In the last block of plaintext.
  block_t w_q, sum_q, operand, middle, result, unused_out_mask;

  colm_input u_input (
      .in_full_i    (in_bytes_i[CountBits-1]),
      .in_empty_i   (in_bytes_i == '0),
      .fresh_i      (fresh),
      .feed_o       (feed),
      .ready_i      (ready),
      .drained_i    (drained),
      .add_operand_o(add_operand),
      .decrypt_o    (decrypt),
      .double_o     (double_mask),
      .triple_o     (triple_mask),
      .end_text_o   (end_text),
      .take_tail_o  (take_tail),
      .reveal_i     (reveal),
      .revealed_i   (reveal && out_ready_i),
      .restore_i    (restore),
      .*
  );

  colm_output u_output (
      .idle_o      (idle),
      .valid_i     (valid),
      .ordinary_i  (ordinary),
      .accept_o    (accept),
      .factor_o    (out_factor),
      .add_result_o(add_result),
      .last_full_i (last_bytes_q[CountBits-1]),
      .decrypt_i   (decrypt),
      .double_i    (double_mask),
      .triple_i    (triple_mask),
      .end_text_i  (end_text),
      .take_tail_i (take_tail),
      .reveal_o    (reveal),
      .restore_o   (restore),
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
      .link_i      (w_q ^ double(w_q)),
      .valid_o     (valid),
      .ordinary_o  (ordinary),
      .accept_i    (accept),
      .result_o    (result),
      .out_factor_i(out_factor),
      .out_mask_o  (unused_out_mask),
      .*
  );

  // The checksum register holds the last plaintext, whose padding must be right, and in the end the
  // sum of the received tail and the computed one, whose leading bytes must be zero.
  block_t keep, pad;
  logic [Bytes-1:0] kept, wrong;
  logic well_padded_q;

  byte_mask #(
      .Bytes(Bytes)
  ) u_last_bytes (
      .bytes_i(last_bytes_q),
      .keep_o (keep),
      .pad_o  (pad)
  );

  for (genvar i = 0; i < Bytes; i++) begin : gen_byte
    assign kept[i]  = &keep[8*i+:8];
    assign wrong[i] = sum_q[8*i+:8] != pad[8*i+:8];
  end

  // W is doubled only when encrypting text. The first layer's result is added in any case.
  logic double_w;
  assign double_w = passed && route == RouteForward;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      w_q           <= '0;
      sum_q         <= '0;
      last_bytes_q  <= '0;
      well_padded_q <= 1'b0;
    end else begin
      w_q <= (when(double_w, double(w_q)) | when(!double_w && !fresh, w_q)) ^ when(passed, middle);
      sum_q <= sum_q ^ (when(add_operand, operand) | when(add_result, result));
      if (end_text) last_bytes_q <= in_bytes_i;
      if (reveal) well_padded_q <= (wrong & ~kept) == '0;
    end
  end

  assign out_data_o = reveal ? sum_q : result;
  assign out_bytes_o = reveal || out_last_o ? last_bytes_q : CountBits'(Bytes);
  assign out_ok_o = well_padded_q && (wrong & kept) == '0;

  `include "../../common/stream_rules.svh"

  assert property (feed.offer && feed.ordinary |-> in_type_i == KindText);
  assert property (take_tail |-> in_last_i);

endmodule
