// CLEFIA-128, Unroll rounds in a cycle, with round keys made on the fly: RFC 6114.
//
// The first whitening is done as a block is taken, and the final round on the way out, so 18 rounds
// take 18 cycles. A key load runs the key through twelve of the same rounds, to derive L.
module block_cipher
  import clefia_pkg::*;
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
    $error("CLEFIA offers Unroll = 1, 2 or 4, not %0d", Unroll);
  end
  if (Stages != 1) begin : gen_bad_stages
    $error("CLEFIA offers only Stages = 1, not %0d", Stages);
  end

  localparam int Cycles = block_cycles(Unroll);
  localparam int FinalRound = (Rounds - 1) % Unroll;  // Its place among the unrolled rounds.

  function automatic block_t rotate_left(block_t b);
    return {b[95:0], b[127:96]};
  endfunction

  function automatic block_t rotate_right(block_t b);
    return {b[31:0], b[127:32]};
  endfunction

  function automatic block_t whitened(block_t b, half_t keys);
    return b ^ {32'b0, keys[1], 32'b0, keys[0]};
  endfunction

  logic load, start, load_decrypt, forward, backward, hold, decrypt;
  logic [$clog2(Cycles+1)-1:0] unused_cycle;

  // The set-up has one more cycle than its rounds need, so that L is read from the state register.
  round_control #(
      .Cycles     (Cycles),
      .Inverse    (Inverse),
      .SetupCycles(SetupRounds / Unroll + 1)
  ) u_control (
      .load_o        (load),
      .start_o       (start),
      .load_decrypt_o(load_decrypt),
      .forward_o     (forward),
      .backward_o    (backward),
      .hold_o        (hold),
      .decrypt_o     (decrypt),
      .cycle_o       (unused_cycle),
      .*
  );

  assign in_ready_o = load;

  block_t state_d, state_q;
  half_t [Unroll-1:0] round_keys;

  clefia_round_keys #(
      .Inverse(Inverse),
      .Unroll (Unroll)
  ) u_round_keys (
      .setting_up_i   (key_valid_i),
      .l_valid_i      (key_ready_o),
      .l_i            (rotate_right(state_q)),
      .start_i        (start),
      .start_decrypt_i(load_decrypt),
      .forward_i      (forward),
      .backward_i     (backward),
      .decrypt_i      (decrypt),
      .round_keys_o   (round_keys),
      .*
  );

  // The last whitening goes in beside the F-functions, not behind them.
  half_t first_whitening, last_whitening;

  assign first_whitening = load_decrypt ? key_i[63:0] : key_i[127:64];
  assign last_whitening = {64{out_valid_o && decrypt}} & key_i[127:64] |
                          {64{out_valid_o && !decrypt}} & key_i[63:0];

  for (genvar i = 0; i < Unroll; i++) begin : gen_round
    block_t state;
    word_t [3:0] words, result;

    if (i == 0) begin : gen_first
      assign state = state_q;
    end else begin : gen_later
      assign state = decrypt ? rotate_right(gen_round[i-1].result) :
                               rotate_left(gen_round[i-1].result);
    end

    assign words = i == FinalRound ? whitened(state, last_whitening) : state;

    for (genvar j = 0; j < 2; j++) begin : gen_branch
      assign result[2*j+1] = words[2*j+1];

      clefia_f #(
          .F1  (j == 0),
          .Sbox(Sbox)
      ) u_f (
          .data_i  (words[2*j+1] ^ round_keys[i][j]),
          .target_i(words[2*j]),
          .target_o(result[2*j])
      );
    end
  end

  assign out_data_o = gen_round[FinalRound].result;

  assign state_d = {128{forward}} & rotate_left(gen_round[Unroll-1].result) |
                   {128{backward}} & rotate_right(gen_round[Unroll-1].result) |
                   {128{load && !key_valid_i}} & whitened(in_data_i, first_whitening) |
                   {128{load && key_valid_i}} & key_i |
                   {128{hold}} & state_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) state_q <= '0;
    else state_q <= state_d;
  end

  logic unused_tweak;
  assign unused_tweak = ^in_tweak_i;

  `include "../../common/cipher_rules.svh"

endmodule
