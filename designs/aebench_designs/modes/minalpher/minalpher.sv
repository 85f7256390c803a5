// Minalpher v1.1. One permutation works on the text while the other hashes the ciphertext.
//
// The beats are the AD, the nonce, the text and, when decrypting, the tag.
//
// All masks are a first one times powers of y, and a product by y is a shift and a few gates. So
// one register serves. It holds the mask of the block that leaves the text permutation, and moves
// by y^2 with each block; the other masks are at fixed distances from it:
//
//   y                    The ciphertext that leaves, as it enters the tag permutation.
//   y^(2 Stages)         The block that enters the text permutation.
//   y^(2 Stages + 1)     That block as it enters the tag permutation, when decrypting; also AD.
//
// The tag permutation's masks are added to the sum on the way in, so its results need none.
module minalpher
  import minalpher_mode_pkg::*;
  import minalpher_pkg::*;
  import stream_pkg::*;
#(
    parameter int Stages = 1
) (
    input  logic               clk_i,
    input  logic               rst_ni,
    input  logic [KeyBits-1:0] key_i,
    input  logic               key_valid_i,
    output logic               key_ready_o,
    input  logic               in_valid_i,
    output logic               in_ready_o,
    input  block_t             in_data_i,
    input  kind_e              in_type_i,
    input  count_t             in_bytes_i,
    input  logic               in_last_i,
    input  logic               in_decrypt_i,
    output logic               out_valid_o,
    input  logic               out_ready_i,
    output block_t             out_data_o,
    output kind_e              out_type_o,
    output count_t             out_bytes_o,
    output logic               out_last_o,
    output logic               out_ok_o
);

  localparam logic [StateBits-KeyBits-NonceBits-1:0] TextFlag = 'h400000;

  selects_t select;
  logic use_beat, announce, start_text, start_tag, inverse, text_due, tag_due, padded;
  count_t unpadded;
  block_t mask_q, sum_q, keep, pad, keep_q, pad_q, seed, result_mask, beat_mask;
  block_t text_in, text_out, tag_in, hashed;

  minalpher_control #(
      .Stages(Stages)
  ) u_control (
      .selects_o    (select),
      .use_beat_o   (use_beat),
      .announce_o   (announce),
      .start_text_o (start_text),
      .start_tag_o  (start_tag),
      .inverse_o    (inverse),
      .due_i        (text_due || tag_due),
      .sum_is_zero_i(sum_q[StateBits-1-:8*TagBytes] == '0),
      .padded_i     (padded),
      .unpadded_i   (unpadded),
      .*
  );

  byte_mask #(
      .Bytes(Bytes)
  ) u_bytes (
      .bytes_i(in_bytes_i),
      .keep_o (keep),
      .pad_o  (pad)
  );

  // A beat is on offer for a cycle before it is used, so its length is decoded by then. The
  // eight flip-flops of a byte are equal, and synthesis keeps one.
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {keep_q, pad_q} <= '0;
    else {keep_q, pad_q} <= {when(use_beat, keep), when(use_beat, pad)};
  end

  function automatic block_t padded_beat(logic wanted);
    return when(wanted, keep_q) & in_data_i | when(wanted, pad_q);
  endfunction

  assign out_data_o = text_out ^ mask_q;
  assign text_in = (padded_beat(1'b1) | when(select.use_sum, sum_q)) ^ times_y(mask_q, 2 * Stages);

  // Each source is masked before it is chosen, which keeps the late selects out of the adders.
  // Only whole blocks are hashed.
  assign result_mask = times_y(mask_q, 1);
  assign beat_mask = times_y(mask_q, 2 * Stages + 1);
  assign tag_in = when(select.hash_result, out_data_o ^ result_mask) |
                  when(select.hash_beat, in_data_i ^ beat_mask);

  minalpher_p #(
      .Inverse(1'b1),
      .Stages (Stages)
  ) u_text (
      .clk_i,
      .rst_ni,
      .announce_i(announce),
      .in_data_i (when(select.crypt, text_in)),
      .start_i   (start_text),
      .inverse_i (inverse),
      .due_o     (text_due),
      .out_data_o(text_out)
  );

  minalpher_p #(
      .Stages(Stages)
  ) u_tag (
      .clk_i,
      .rst_ni,
      .announce_i(announce),
      .in_data_i (tag_in),
      .start_i   (start_tag),
      .inverse_i (1'b0),
      .due_o     (tag_due),
      .out_data_o(hashed)
  );

  minalpher_unpad u_unpad (
      .clk_i,
      .rst_ni,
      .block_i (out_data_o),
      .padded_o(padded),
      .bytes_o (unpadded)
  );

  // A first mask is the encryption of zero with the seed as its mask. Dividing the seed by y here
  // lets it be rewound as far as the text's first mask is.
  assign seed = when(select.seed, block_t'(key_i) << StateBits - KeyBits) |
                when(select.seed_nonce, block_t'({TextFlag, in_data_i[StateBits-1-:NonceBits]}));

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      mask_q <= '0;
      sum_q  <= '0;
    end else begin
      mask_q <= (when(select.keep_mask, mask_q) ^ when(select.back, over_y(mask_q))) |
                when(select.ahead, times_y(mask_q, 2)) | when(select.renew, out_data_o) |
                over_y(seed);
      sum_q <= when(select.keep_sum, sum_q) ^
               (when(select.hash_result, result_mask) | when(select.hash_beat, beat_mask) |
                padded_beat(select.add_beat) | when(select.add_result, out_data_o) |
                when(select.add_hashed, hashed));
    end
  end

  assign key_ready_o = 1'b1;

  `include "../../common/stream_rules.svh"

  assert property (select.seed_nonce && in_valid_i |-> in_type_i == KindNonce);
  assert property ($onehot0({
    select.keep_mask || select.back, select.ahead, select.renew, select.seed
  }));

endmodule
