// PRESENT-80, Unroll rounds in a cycle, with round keys made on the fly.
//
// The first key addition is done as a block is taken, and the final round on the way out, so 31
// rounds and 32 key additions take 31 cycles.
module block_cipher
  import present_pkg::*;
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

  if (!(Unroll inside {1, 2, 4})) begin : gen_bad_unroll
    $error("PRESENT offers Unroll = 1, 2 or 4, not %0d", Unroll);
  end
  if (Stages != 1) begin : gen_bad_stages
    $error("PRESENT offers only Stages = 1, not %0d", Stages);
  end
  if (Sbox != sbox_pkg::SboxTable) begin : gen_bad_sbox
    $error("PRESENT offers only Sbox = 0, not %0d", Sbox);
  end

  localparam int Cycles = block_cycles(Unroll);
  localparam int FinalRound = (Rounds - 1) % Unroll;  // Its place among the unrolled rounds.

  logic load, load_decrypt, forward, backward, hold, decrypt, unused_start;
  logic [$clog2(Cycles+1)-1:0] cycle;

  round_control #(
      .Cycles     (Cycles),
      .Inverse    (Inverse),
      .SetupCycles(Inverse ? Cycles : 0)
  ) u_control (
      .load_o        (load),
      .start_o       (unused_start),
      .load_decrypt_o(load_decrypt),
      .forward_o     (forward),
      .backward_o    (backward),
      .hold_o        (hold),
      .decrypt_o     (decrypt),
      .cycle_o       (cycle),
      .*
  );

  assign in_ready_o = load;

  state_t state_q;
  key_state_t key_q, last_key_q, first_key;

  // Entry i enters unrolled round i.
  state_t state[Unroll+1]  /* verilator split_var */;
  key_state_t key[Unroll+1]  /* verilator split_var */;

  assign state[0] = state_q;
  assign key[0]   = key_q;

  for (genvar i = 0; i < Unroll; i++) begin : gen_round
    counter_t counter;
    assign counter = counter_t'(Unroll * int'(cycle) + i + 1 - Unroll);
    assign key[i+1] = decrypt ? inv_key_step(key[i], -counter) : key_step(key[i], counter);
    assign state[i+1] = (decrypt ? inv_layers(state[i]) : layers(state[i])) ^ key[i+1][79:16];
  end

  assign out_data_o = state[FinalRound+1];
  assign first_key  = load_decrypt ? last_key_q : key_i;

  logic running;
  assign running = forward || backward;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q    <= '0;
      key_q      <= '0;
      last_key_q <= '0;
    end else begin
      state_q <= {64{running}} & state[Unroll] | {64{load}} & (in_data_i ^ first_key[79:16]) |
                 {64{hold}} & state_q;
      key_q <= {80{running}} & key[Unroll] | {80{load}} & first_key | {80{hold}} & key_q;
      if (Inverse && key_ready_o) last_key_q <= key[FinalRound+1];
    end
  end

  logic unused_tweak;
  assign unused_tweak = ^in_tweak_i;

  `include "../../common/cipher_rules.svh"

endmodule
