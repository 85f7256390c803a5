// AES-128, Unroll rounds in a cycle, with round keys made on the fly: FIPS 197.
//
// The first key addition is done as a block is taken, and the final round on the way out, so ten
// rounds take ten cycles and MixColumns is never bypassed. The round key register runs one step
// ahead of the state, which keeps the key schedule's S-boxes off the state's path.
//
// With Stages = 2 the round and the key schedule are cut in two, and a pair of blocks shares them.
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

  if (!(Unroll inside {1, 2, 4, 5})) begin : gen_bad_unroll
    $error("AES offers Unroll = 1, 2, 4 or 5, not %0d", Unroll);
  end
  if (!(Stages == 1 || (Stages == 2 && Unroll == 1))) begin : gen_bad_stages
    $error("AES offers Stages = 1, or 2 with Unroll = 1, not %0d with %0d", Stages, Unroll);
  end

  if (Sbox == sbox_pkg::SboxRam && (Inverse || Unroll != 1 || Stages != 1)) begin : gen_bad_sbox
    $error("AES offers Sbox = 3 only with Inverse = 0, Unroll = 1 and Stages = 1");
  end

  localparam bit InRam = Sbox == sbox_pkg::SboxRam;
  localparam int Cycles = block_cycles(Unroll);
  localparam int FinalRound = (Rounds - 1) % Unroll;  // Its place among the unrolled rounds.

  typedef logic [$clog2(Cycles)-1:0] cycle_t;

  // The constant for the key step that follows an unrolled round. Cycle 0 takes the block.
  function automatic byte_t step_rcon(cycle_t cycle, int place, logic backward);
    byte_t result = '0;
    for (int c = 0; c <= Cycles; c++) begin
      int step = (c - 1) * Unroll + place + 2;
      if (cycle == cycle_t'(c % Cycles) && step >= 1 && step <= Rounds) begin
        result = backward ? rcon(Rounds + 1 - step) : rcon(step);
      end
    end
    return result;
  endfunction

  logic start;       // A block enters the state register.
  logic running;     // A round's result does.
  logic decrypt;     // The direction of the block in the rounds.
  logic in_decrypt;  // That of the block which starts next.
  cycle_t cycle;     // Zero unless running.
  state_t state_q, state_d, forward, backward, first_key, final_key;

  ////////////
  // Rounds //
  ////////////

  if (Stages == 1) begin : gen_control
    aes_control #(
        .Cycles (Cycles),
        .Inverse(Inverse)
    ) u_control (
        .start_o       (start),
        .running_o     (running),
        .load_decrypt_o(in_decrypt),
        .decrypt_o     (decrypt),
        .cycle_o       (cycle),
        .*
    );
  end

  if (InRam) begin : gen_ram
    aes_ram_round u_round (
        .clk_i,
        .rst_ni,
        .start_i    (start),
        .step_i     (running),
        .state_i    (state_d),
        .first_key_i(first_key),
        .rcon_i     (step_rcon(cycle, 0, 1'b0)),
        .forward_o  (forward),
        .final_o    (out_data_o)
    );

    assign {backward, final_key} = '0;
  end else if (Stages == 1) begin : gen_whole
    state_t round_key_q;

    for (genvar i = 0; i < Unroll; i++) begin : gen_round
      localparam bit Last = i == Unroll - 1;
      state_t state, key, ahead, back, result, next_key;
      logic step_back;

      if (i == 0) begin : gen_first
        assign state = state_q;
        assign key   = round_key_q;
      end else begin : gen_later
        assign state = decrypt ? gen_round[i-1].back : gen_round[i-1].ahead;
        assign key   = gen_round[i-1].next_key;
      end

      aes_round #(
          .Inverse(Inverse),
          .Sbox   (Sbox)
      ) u_round (
          .decrypt_i (decrypt),
          .state_i   (state),
          .key_i     (key),
          .forward_o (ahead),
          .backward_o(back),
          .final_o   (result)
      );

      // The last of the key steps also makes the second round key of a new block.
      assign step_back = Last && !running ? in_decrypt : decrypt;

      aes_key_step #(
          .Inverse(Inverse),
          .Sbox   (Sbox)
      ) u_key_step (
          .backward_i(step_back),
          .rcon_i    (step_rcon(cycle, i, step_back)),
          .key_i     (Last && !running ? first_key : key),
          .key_o     (next_key)
      );

      if (i != FinalRound) begin : gen_inner
        logic unused_result;
        assign unused_result = ^result;
      end
    end

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) round_key_q <= '0;
      else if (running || start) round_key_q <= gen_round[Unroll-1].next_key;
    end

    assign forward = gen_round[Unroll-1].ahead;
    assign backward = gen_round[Unroll-1].back;
    assign final_key = gen_round[FinalRound].key;
    assign out_data_o = gen_round[FinalRound].result;
  end else begin : gen_cut
    logic hold, step, step_back;
    state_t key;

    pair_control #(
        .Rounds (Cycles),
        .Inverse(Inverse),
        .Setup  (Inverse)
    ) u_control (
        .start_o       (start),
        .running_o     (running),
        .hold_o        (hold),
        .step_o        (step),
        .load_decrypt_o(in_decrypt),
        .decrypt_o     (decrypt),
        .round_o       (cycle),
        .*
    );

    aes_cut_round #(
        .Inverse(Inverse),
        .Sbox   (Sbox)
    ) u_round (
        .clk_i,
        .rst_ni,
        .hold_i    (hold),
        .state_i   (state_q),
        .decrypt_i (decrypt),
        .key_i     (key),
        .forward_o (forward),
        .backward_o(backward),
        .final_o   (out_data_o)
    );

    assign step_back = running ? decrypt : in_decrypt;

    aes_cut_key_step #(
        .Inverse(Inverse),
        .Sbox   (Sbox)
    ) u_key_step (
        .clk_i,
        .rst_ni,
        .step_i    (step),
        .backward_i(step_back),
        .rcon_i    (step_rcon(cycle, 0, step_back)),
        .key_i     (running ? key : first_key),
        .key_o     (key)
    );

    assign final_key = key;
  end

  ///////////////////////////////////
  // The state, and the first keys //
  ///////////////////////////////////

  typedef state_t term_t;
  `include "../../common/when.svh"

  // The multiplexer is one-hot, so that the slowest source passes through one gate.
  // Block RAMs hold the state by themselves, and state_q is then left without a reader.
  state_t whitened, early;

  assign whitened = in_data_i ^ first_key;
  assign early = when(start && in_decrypt, inv_affine_bytes(whitened)) |
                 when(start && !in_decrypt, whitened) |
                 when(!start && !running && !InRam, state_q);
  assign state_d = early | when(running && !decrypt, forward) | when(running && decrypt, backward);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) state_q <= '0;
    else state_q <= state_d;
  end

  if (Inverse) begin : gen_inverse
    state_t last_key_q;

    // A key is taken at the end of a dummy encryption.
    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) last_key_q <= '0;
      else if (key_ready_o) last_key_q <= final_key;
    end

    assign first_key = in_decrypt ? last_key_q : key_i;
  end else begin : gen_forward
    logic unused_key;
    assign unused_key = ^final_key;
    assign first_key = key_i;
  end

  logic unused_tweak;
  assign unused_tweak = ^in_tweak_i;

  `include "../../common/cipher_rules.svh"

endmodule
