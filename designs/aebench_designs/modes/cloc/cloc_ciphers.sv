// CLOC's cipher, or its two, with the XORs and multiplexers around them.
//
// One cipher serves the hash chain and the key stream by turns, and takes every block from the
// mode's register. With two, each has one job and takes its own result back, so no cycle is lost.
module cloc_ciphers
  import cipher_pkg::*;
#(
    parameter int Cores  = 1,
    parameter int Unroll = 1,
    parameter int Sbox   = DefaultSbox
) (
    input  logic   clk_i,
    input  logic   rst_ni,
    input  key_t   key_i,
    input  logic   key_valid_i,
    output logic   key_ready_o,
    input  block_t data_i,
    input  block_t register_i,

    // What the mode is at.
    input  logic   opening_i,   // The first block of the AD, whose top bit is cleared.
    input  logic   chain_i,     // Adding the hash to the register.
    input  logic   peek_i,      // Starting the key stream.
    input  logic   text_i,
    input  logic   tag_i,
    input  logic   decrypt_i,

    input  logic   hash_start_i,
    output logic   hash_valid_o,
    input  logic   hash_taken_i,
    input  logic   stream_start_i,
    output logic   stream_valid_o,
    input  logic   stream_taken_i,

    output block_t sum_o,       // The hash plus the register. With one core, also out_data_o.
    output block_t block_o,     // data_i. With two cores, the ciphertext in the text.
    output block_t out_data_o
);

  if (!(Cores inside {1, 2})) begin : gen_bad_cores
    $error("CLOC offers Cores = 1 or 2, not %0d", Cores);
  end

  logic [Cores-1:0] start, ready, valid, taken, key_ready;
  block_t in[Cores], out[Cores];
  block_t fixed;

  for (genvar i = 0; i < Cores; i++) begin : gen_core
    block_cipher #(
        .Inverse(1'b0),
        .Unroll (Unroll),
        .Stages (1),
        .Sbox   (Sbox)
    ) u_cipher (
        .clk_i,
        .rst_ni,
        .key_i,
        .key_valid_i,
        .key_ready_o (key_ready[i]),
        .in_valid_i  (start[i]),
        .in_ready_o  (ready[i]),
        .in_data_i   (in[i]),
        .in_tweak_i  ('0),
        .in_decrypt_i(1'b0),
        .out_valid_o (valid[i]),
        .out_ready_i (taken[i]),
        .out_data_o  (out[i])
    );
  end

  assign key_ready_o = &key_ready;
  assign hash_valid_o = valid[0];
  assign stream_valid_o = valid[Cores-1];
  assign fixed = {register_i[127] && !opening_i, register_i[126:0]};

  // The key stream goes on from the ciphertext with its top bit set.
  if (Cores == 1) begin : gen_shared
    assign start = hash_start_i || stream_start_i;
    assign taken = hash_taken_i || stream_taken_i;
    assign in[0] = {fixed[127] || chain_i, fixed[126:0]};
    assign sum_o = out[0] ^ ({128{chain_i}} & register_i | {128{text_i}} & data_i);
    assign block_o = data_i;
    assign out_data_o = sum_o;

    logic unused_inputs;
    assign unused_inputs = ^{peek_i, tag_i, decrypt_i};
  end else begin : gen_apart
    block_t text, feedback;

    assign start = {stream_start_i, hash_start_i};
    assign taken = {stream_taken_i, hash_taken_i};
    assign sum_o = out[0] ^ register_i;
    assign in[0] = chain_i ? sum_o : fixed;
    assign text = out[1] ^ data_i;
    assign feedback = text_i && !decrypt_i ? text : peek_i ? register_i : data_i;
    assign in[1] = {feedback[127] || text_i, feedback[126:0]};
    assign block_o = feedback;
    assign out_data_o = {tag_i ? out[0][127:64] : text[127:64], text[63:0]};
  end

  `include "../../common/assertions.svh"

  // A cipher is started when idle, or as its result is taken, and for one job.
  assert property ((start & ~ready) == '0);
  assert property (Cores == 1 |-> !(hash_start_i && stream_start_i));

endmodule
