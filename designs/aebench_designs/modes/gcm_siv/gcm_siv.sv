// GCM-SIV over any block_cipher with blocks and keys of 128 bits: RFC 8452.
//
// The host repeats the nonce, the plaintext and a received tag as the plans in model.py say, so
// none of them is stored. POLYVAL is GHASH on reversed bytes: appendix A.
module gcm_siv
  import cipher_pkg::*;
  import stream_pkg::*;
#(
    parameter bit Overlap = 1'b0,  // Hashes one message while it encrypts the one before.
    parameter int Unroll = 1,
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
    input  logic                 in_id_i,
    output logic                 out_valid_o,
    input  logic                 out_ready_i,
    output block_t               out_data_o,
    output kind_e                out_type_o,
    output logic [CountBits-1:0] out_bytes_o,
    output logic                 out_last_o,
    output logic                 out_ok_o,
    output logic                 out_id_o
);

  if (BlockBits != 128 || KeyBits != 128) begin : gen_bad_sizes
    $error("GCM-SIV needs blocks and keys of 128 bits, not %0d and %0d", BlockBits, KeyBits);
  end

  localparam int LengthBits = 37;  // AD and text have up to 2^36 bytes: section 6.

  // Between a string and the little-endian number that it stands for.
  function automatic block_t reversed(block_t b);
    return {<<8{b}};
  endfunction

  gcm_siv_pkg::command_t command;
  logic cipher_key_ready, cipher_ready, result_valid, hash_ready, hash_settled;
  block_t hash_key_q, text_key_q, result, digest;

  gcm_siv_control #(
      .Overlap(Overlap)
  ) u_control (
      .key_ready_i   (cipher_key_ready),
      .result_valid_i(result_valid),
      .hash_ready_i  (hash_ready),
      .command_o     (command),
      .*
  );

  // Every derived key depends on the nonce, so a new key needs no set-up.
  logic unused_key_valid;
  assign unused_key_valid = key_valid_i;
  assign key_ready_o = 1'b1;

  /////////////////////////////////////
  // Key derivation and counter mode //
  /////////////////////////////////////

  // Both blocks are little-endian numbers. The counter's top bit comes from the control.
  logic [BlockBits-2:0] counter_q;
  block_t nonce_block, counter_block, tag;

  assign nonce_block = reversed(in_data_i) << 32 | BlockBits'(command.index);
  assign counter_block = {command.counting, counter_q};
  assign tag = reversed(result);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      hash_key_q <= '0;
      text_key_q <= '0;
      counter_q  <= '0;
    end else begin
      if (command.shift_hash_key) hash_key_q <= {hash_key_q[63:0], result[127:64]};
      if (command.shift_text_key) text_key_q <= {text_key_q[63:0], result[127:64]};
      if (command.load_tag) counter_q <= tag[BlockBits-2:0];
      else if (command.load_digest) counter_q <= digest[BlockBits-2:0];
      else counter_q[31:0] <= counter_q[31:0] + 32'(command.step);
    end
  end

  block_cipher #(
      .Inverse(1'b0),
      .Unroll (Unroll),
      .Sbox   (Sbox)
  ) u_cipher (
      .clk_i,
      .rst_ni,
      .key_i       (command.derive ? key_i : text_key_q),
      .key_valid_i (command.load_key),
      .key_ready_o (cipher_key_ready),
      .in_valid_i  (command.start),
      .in_ready_o  (cipher_ready),
      .in_data_i   (reversed(command.derive ? nonce_block : counter_block)),
      .in_tweak_i  ('0),
      .in_decrypt_i(1'b0),
      .out_valid_o (result_valid),
      .out_ready_i (command.take_result),
      .out_data_o  (result)
  );

  assign out_data_o  = (out_type_o == KindTag ? '0 : in_data_i) ^ result;
  assign out_bytes_o = out_type_o == KindTag ? CountBits'(Bytes) : in_bytes_i;

  /////////////
  // POLYVAL //
  /////////////

  block_t keep, unused_pad, subkey, lengths;

  byte_mask #(
      .Bytes(Bytes)
  ) u_mask (
      .bytes_i(in_bytes_i),
      .keep_o (keep),
      .pad_o  (unused_pad)
  );

  // The hash key times x, in GHASH's field.
  assign subkey = reversed(hash_key_q) >> 1 ^ {8'he1 & {8{hash_key_q[120]}}, 120'b0};
  assign lengths = {64'(in_data_i[0+:LengthBits]) << 3, 64'(in_data_i[64+:LengthBits]) << 3};

  ghash #(
      .Bits  (BlockBits),
      .Cycles(block_cycles(Unroll))
  ) u_ghash (
      .clk_i,
      .rst_ni,
      .subkey_i(subkey),
      .clear_i(command.clear),
      .addend_i(reversed(keep & {BlockBits{command.add_input}} & in_data_i) |
                ({BlockBits{command.add_lengths}} & lengths)),
      .late_addend_i(reversed(keep & {BlockBits{command.add_result}} & result)),
      .multiply_i(command.multiply),
      .ready_o(hash_ready),
      .settled_o(hash_settled),
      .digest_o(digest)
  );

  // The received tag and the computed one have been added to the empty sum.
  assign out_ok_o = digest == '0;

  logic unused_top;
  assign unused_top = tag[BlockBits-1];

  `include "../../common/stream_rules.svh"

  assert property (command.start |-> cipher_ready);
  assert property (command.load_digest || (out_valid_o && out_type_o == KindVerdict) |->
                   hash_settled);

endmodule
