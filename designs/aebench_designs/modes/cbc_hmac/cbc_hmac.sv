// Encrypt-then-MAC over any block_cipher and hash: RFC 7518, section 5.2.2.
//
// The key is the MAC's and then the cipher's, of equal length, and the tag is one block. The order
// of the beats is that of the plan in model.py.
module cbc_hmac
  import cipher_pkg::*;
  import stream_pkg::*;
  import cbc_hmac_pkg::*;
#(
    parameter int Unroll = 1,
    parameter int Stages = 1,
    parameter int Sbox = DefaultSbox,
    parameter bit Overlap = 1'b0,  // The cipher may start a block while the hash is compressing.
    parameter int BufferWords = 0  // Hash words of storage between the two.
) (
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  logic [2*KeyBits-1:0] key_i,
    input  logic                 key_valid_i,
    output logic                 key_ready_o,
    input  logic                 in_valid_i,
    output logic                 in_ready_o,
    input  block_t               in_data_i,
    input  kind_e                in_type_i,
    input  count_t               in_bytes_i,
    input  logic                 in_last_i,
    input  logic                 in_next_last_i,
    input  logic                 in_decrypt_i,
    input  logic                 in_id_i,
    output logic                 out_valid_o,
    input  logic                 out_ready_i,
    output block_t               out_data_o,
    output kind_e                out_type_o,
    output count_t               out_bytes_o,
    output logic                 out_last_o,
    output logic                 out_ok_o,
    output logic                 out_id_o
);

  localparam int DigestBits = $bits(hash_pkg::digest_t);

  if (DigestBits < BlockBits || 64 % hash_pkg::WordBits != 0) begin : gen_bad_hash
    $error("The hash needs a digest of at least one cipher block, and a word that divides 64 bits");
  end
  if ((hash_pkg::WholeWords || !hash_pkg::Recalls) &&
      (hash_pkg::WordBits != BlockBits || DigestBits != BlockBits)) begin : gen_bad_pair
    $error("With this hash, word and digest must each be as long as the cipher's block");
  end

  update_t update;
  block_t cipher_data, result;
  hash_pkg::digest_t digest;
  count_t padding, feed_bytes;
  piece_t fed_piece, mac_piece;
  logic launch, collect, decrypt, result_valid, cipher_ready;
  logic measure_input, measure_block, zero_fill, chain_block, chain_result;
  logic padding_zero, block_zero;
  logic feed_block, feed_length, fed_valid, fed_ready, mac_valid, mac_ready, digest_valid;

  cbc_hmac_control u_control (
      .may_launch_i   (Overlap || mac_ready),
      .launch_o       (launch),
      .collect_o      (collect),
      .decrypt_o      (decrypt),
      .result_valid_i (result_valid),
      .update_o       (update),
      .measure_input_o(measure_input),
      .measure_block_o(measure_block),
      .zero_fill_o    (zero_fill),
      .chain_block_o  (chain_block),
      .chain_result_o (chain_result),
      .padding_i      (padding),
      .padding_zero_i (padding_zero),
      .block_zero_i   (block_zero),
      .feed_block_o   (feed_block),
      .feed_length_o  (feed_length),
      .feed_bytes_o   (feed_bytes),
      .feeding_i      (fed_valid),
      .digest_valid_i (digest_valid),
      .*
  );

  cbc_block u_block (
      .clk_i,
      .rst_ni,
      .data_i         (in_data_i),
      .bytes_i        (in_bytes_i),
      .result_i       (result),
      .digest_i       (digest[DigestBits-1-:BlockBits]),
      .update_i       (update),
      .measure_input_i(measure_input),
      .measure_block_i(measure_block),
      .zero_fill_i    (zero_fill),
      .chain_block_i  (chain_block),
      .chain_result_i (chain_result),
      .cipher_data_o  (cipher_data),
      .block_o        (out_data_o),
      .padding_o      (padding),
      .padding_zero_o (padding_zero),
      .block_zero_o   (block_zero)
  );

  block_cipher #(
      .Inverse(1'b1),
      .Unroll (Unroll),
      .Stages (Stages),
      .Sbox   (Sbox)
  ) u_cipher (
      .clk_i,
      .rst_ni,
      .key_i       (key_i[KeyBits-1:0]),
      .key_valid_i,
      .key_ready_o,
      .in_valid_i  (launch),
      .in_ready_o  (cipher_ready),
      .in_data_i   (cipher_data),
      .in_tweak_i  ('0),
      .in_decrypt_i(decrypt),
      .out_valid_o (result_valid),
      .out_ready_i (collect),
      .out_data_o  (result)
  );

  cbc_hmac_feeder u_feeder (
      .clk_i,
      .rst_ni,
      .start_block_i (feed_block),
      .start_length_i(feed_length),
      .bytes_i       (feed_bytes),
      .block_i       (out_data_o),
      .valid_o       (fed_valid),
      .ready_i       (fed_ready),
      .piece_o       (fed_piece)
  );

  cbc_hmac_fifo #(
      .Depth(BufferWords)
  ) u_fifo (
      .clk_i,
      .rst_ni,
      .in_valid_i (fed_valid),
      .in_ready_o (fed_ready),
      .in_piece_i (fed_piece),
      .out_valid_o(mac_valid),
      .out_ready_i(mac_ready),
      .out_piece_o(mac_piece)
  );

  hmac #(
      .KeyBits(KeyBits)
  ) u_hmac (
      .clk_i,
      .rst_ni,
      .key_i         (key_i[2*KeyBits-1:KeyBits]),
      .in_valid_i    (mac_valid),
      .in_ready_o    (mac_ready),
      .in_piece_i    (mac_piece),
      .digest_valid_o(digest_valid),
      .digest_ready_i(update.add_digest),
      .digest_o      (digest)
  );

  logic unused_digest;  // The tag is a cut digest.
  assign unused_digest = ^digest;

  `include "../../common/stream_rules.svh"

  // The cipher is idle, or ready when its result is taken.
  assert property (launch && in_ready_o |-> cipher_ready && in_type_i == KindText);
  assert property (feed_length |-> in_type_i == KindLengths);
  assert property (feed_block || feed_length |-> !fed_valid);

endmodule
