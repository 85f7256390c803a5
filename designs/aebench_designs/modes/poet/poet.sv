// POET v2 over AES-128, with four rounds of AES as its hash and no intermediate tags.
//
// The chaining values and their hash are in poet_chains. Everything is added to them there, one
// term a turn, so the core has no register for a block, a sum or a tag.
module poet
  import cipher_pkg::*;
  import stream_pkg::*;
#(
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

  if (BlockBits != 128 || KeyBits != 128) begin : gen_bad_sizes
    $error("POET needs blocks and keys of 128 bits, not %0d and %0d", BlockBits, KeyBits);
  end

  typedef block_t term_t;
  `include "../../common/when.svh"

  poet_pkg::command_t command;
  poet_pkg::move_t move;
  logic cipher_key_ready, cipher_ready, result_valid, hashing, zero;
  block_t result, tail;

  poet_control u_control (
      .cipher_key_ready_i(cipher_key_ready),
      .result_valid_i    (result_valid),
      .hashing_i         (hashing),
      .zero_i            (zero),
      .move_o            (move),
      .command_o         (command),
      .*
  );

  ////////////////////
  // Keys and masks //
  ////////////////////

  // The three keys shift in, in the order in which they are derived. Until the last is ready, the
  // cipher's key register holds the host's key, so the cipher needs no multiplexer for it.
  block_t cipher_key_q, first_mask_q, hash_key_q;
  // The header's mask, and then tau. The last block borrows tau's first bytes for its own last
  // ones, so tau rotates there and back a byte at a time, while the cipher works.
  block_t tau_q;
  logic keep_tau;

  assign keep_tau = !(command.load_mask || command.double_mask || command.load_tau ||
                      command.rotate_tau);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {cipher_key_q, first_mask_q, hash_key_q, tau_q} <= '0;
    end else begin
      if (command.shift_keys) {first_mask_q, hash_key_q} <= {hash_key_q, result};
      if (command.copy_key) cipher_key_q <= key_i;
      else if (command.switch_key) cipher_key_q <= first_mask_q;
      tau_q <= when(keep_tau, tau_q) | when(command.load_mask, first_mask_q) |
               when(command.double_mask, tau_q >> 1 ^ when(tau_q[0], {8'he1, 120'b0})) |
               when(command.rotate_tau, {tau_q[7:0], tau_q[BlockBits-1:8]}) |
               when(command.load_tau, result);
    end
  end

  // The host states the text's bytes big-endian, and POET takes its bits little-endian.
  block_t length, cipher_input;

  assign length = {<<8{BlockBits'({in_data_i[60:0], 3'b0})}};
  assign cipher_input = when(!command.derive && !command.length, tail) |
                        when(command.length, length) | BlockBits'(command.index);

  block_cipher #(
      .Inverse(1'b1),
      .Sbox   (Sbox)
  ) u_cipher (
      .clk_i,
      .rst_ni,
      .key_i       (cipher_key_q),
      .key_valid_i (command.load_key),
      .key_ready_o (cipher_key_ready),
      .in_valid_i  (command.start),
      .in_ready_o  (cipher_ready),
      .in_data_i   (cipher_input),
      .in_tweak_i  ('0),
      .in_decrypt_i(command.inverse),
      .out_valid_o (result_valid),
      .out_ready_i (command.take_result),
      .out_data_o  (result)
  );

  ////////////
  // Chains //
  ////////////

  block_t keep, padding, text, unused_end, marker, beat, addend;
  logic aligned;

  byte_mask #(
      .Bytes(Bytes)
  ) u_beat_mask (
      .bytes_i(in_bytes_i),
      .keep_o (keep),
      .pad_o  (padding)
  );

  byte_mask #(
      .Bytes(Bytes)
  ) u_text_mask (
      .bytes_i(command.last_bytes),
      .keep_o (text),
      .pad_o  (unused_end)
  );

  // The nonce follows the AD, and the tag the text, at any byte. Those bytes come one to a beat.
  assign aligned = command.position == 0;

  for (genvar i = 0; i < Bytes; i++) begin : gen_byte
    assign marker[8*(Bytes-i)-1-:8] = {8{i != 0 && command.position == i}};
  end

  assign beat = (when(command.add_beat && aligned, keep) & in_data_i) |
                (when(command.add_beat, marker) & {Bytes{in_data_i[BlockBits-1-:8]}}) |
                when(command.add_padding, padding);
  assign addend = beat | when(command.add_result, result) |
                  (({BlockBits{command.add_tau}} | when(command.add_borrowed, ~text)) & tau_q);

  poet_chains #(
      .Sbox(Sbox)
  ) u_chains (
      .clk_i,
      .rst_ni,
      .key_i   (hash_key_q),
      .move_i  (move),
      .addend_i(addend),
      .result_i(result),
      .busy_o  (hashing),
      .sum_o   (out_data_o),
      .tail_o  (tail)
  );

  // Both parts of the tag are checked as bytes that must have cancelled.
  logic [Bytes-1:0] wrong;

  for (genvar i = 0; i < Bytes; i++) begin : gen_check
    assign wrong[i] = tail[8*i+:8] != 0 && text[8*i] != command.check_borrowed;
  end

  assign zero = wrong == 0;

  `include "../../common/stream_rules.svh"

  assert property (command.start |-> cipher_ready);
  assert property (hashing |-> move == '0);
  assert property ($onehot0({
    command.load_mask, command.double_mask, command.load_tau, command.rotate_tau
  }));

endmodule
