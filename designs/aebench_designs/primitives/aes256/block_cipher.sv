// AES-256 encryption, a round in a cycle, with round keys made on the fly: FIPS 197.
//
// As in AES-128, the first key addition is done as a block is taken, and the final round on the
// way out, so fourteen rounds take fourteen cycles and MixColumns is never bypassed.
module block_cipher
  import aes_pkg::*;
  import cipher_pkg::*;
#(
    parameter bit Inverse = 1'b0,
    parameter int Unroll  = 1,
    parameter int Stages  = 1,
    parameter int Sbox    = DefaultSbox
) (
    input  logic   clk_i,
    input  logic   rst_ni,
    input  key_t   key_i,
    input  logic   key_valid_i,
    output logic   key_ready_o,
    input  logic   in_valid_i,
    output logic   in_ready_o,
    input  block_t in_data_i,
    input  tweak_t in_tweak_i,
    input  logic   in_decrypt_i,
    output logic   out_valid_o,
    input  logic   out_ready_i,
    output block_t out_data_o
);

  if (Inverse || Unroll != 1 || Stages != 1) begin : gen_bad_parameters
    $error("AES-256 offers only Inverse = 0, Unroll = 1 and Stages = 1");
  end

  logic load, step, unused_start, unused_load_decrypt, unused_reverse, unused_hold, unused_decrypt;
  logic [3:0] round;
  state_t state_q, round_key, forward, unused_backward;

  round_control #(
      .Cycles(Rounds)
  ) u_control (
      .load_o        (load),
      .start_o       (unused_start),
      .load_decrypt_o(unused_load_decrypt),
      .forward_o     (step),
      .backward_o    (unused_reverse),
      .hold_o        (unused_hold),
      .decrypt_o     (unused_decrypt),
      .cycle_o       (round),
      .*
  );

  assign in_ready_o = load;

  aes256_key_schedule #(
      .Sbox(Sbox)
  ) u_key_schedule (
      .clk_i,
      .rst_ni,
      .key_i,
      .load_i     (load),
      .step_i     (step),
      .round_i    (round),
      .round_key_o(round_key)
  );

  aes_round #(
      .Sbox(Sbox)
  ) u_round (
      .decrypt_i (1'b0),
      .state_i   (state_q),
      .key_i     (round_key),
      .forward_o (forward),
      .backward_o(unused_backward),
      .final_o   (out_data_o)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) state_q <= '0;
    else if (step) state_q <= forward;
    else if (load) state_q <= in_data_i ^ key_i[255:128];
  end

  logic unused_tweak;
  assign unused_tweak = ^in_tweak_i;

  `include "../../common/cipher_rules.svh"

endmodule
