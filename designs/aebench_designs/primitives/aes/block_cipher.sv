// AES-128, Unroll rounds in a cycle, with round keys made on the fly: FIPS 197.
//
// The first key addition is done as a block is taken, and the final round on the way out, so ten
// rounds take ten cycles and MixColumns is never bypassed. The round key register runs one step
// ahead of the state, which keeps the key schedule's S-boxes off the state's path.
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
  if (Stages != 1) begin : gen_bad_stages
    $error("AES offers only Stages = 1, not %0d", Stages);
  end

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

  logic running_q;  // In any cycle of a block but its last.
  logic done_q;
  cycle_t cycle_q;  // Zero unless running.
  state_t state_q, round_key_q;

  logic start;  // A block enters the registers.
  logic finishing;
  logic decrypt;     // The direction of the block in the rounds.
  logic in_decrypt;  // That of the block which starts next.
  state_t first_key;

  ////////////
  // Rounds //
  ////////////

  for (genvar i = 0; i < Unroll; i++) begin : gen_round
    localparam bit Last = i == Unroll - 1;
    state_t state, key, forward, backward, result, next_key;
    logic step_back;

    if (i == 0) begin : gen_first
      assign state = state_q;
      assign key   = round_key_q;
    end else begin : gen_later
      assign state = decrypt ? gen_round[i-1].backward : gen_round[i-1].forward;
      assign key   = gen_round[i-1].next_key;
    end

    aes_round #(
        .Inverse(Inverse),
        .Sbox   (Sbox)
    ) u_round (
        .decrypt_i (decrypt),
        .state_i   (state),
        .key_i     (key),
        .forward_o (forward),
        .backward_o(backward),
        .final_o   (result)
    );

    // The last of the key steps also makes the second round key of a new block.
    assign step_back = Last && !running_q ? in_decrypt : decrypt;

    aes_key_step #(
        .Inverse(Inverse),
        .Sbox   (Sbox)
    ) u_key_step (
        .backward_i(step_back),
        .rcon_i    (step_rcon(cycle_q, i, step_back)),
        .key_i     (Last && !running_q ? first_key : key),
        .key_o     (next_key)
    );

    if (i != FinalRound) begin : gen_inner
      logic unused_result;
      assign unused_result = ^result;
    end
  end

  assign out_data_o = gen_round[FinalRound].result;
  assign finishing  = cycle_q == cycle_t'(Cycles - 1);

  function automatic state_t when(logic select, state_t value);
    return {BlockBits{select}} & value;
  endfunction

  // The multiplexer is one-hot, so that the slowest source passes through one gate.
  state_t whitened, early, state_d;

  assign whitened = in_data_i ^ first_key;
  assign early = when(start && in_decrypt, inv_affine_bytes(whitened)) |
                 when(start && !in_decrypt, whitened) |
                 when(!start && !running_q, state_q);
  assign state_d = early | when(running_q && !decrypt, gen_round[Unroll-1].forward) |
                   when(running_q && decrypt, gen_round[Unroll-1].backward);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      running_q   <= 1'b0;
      cycle_q     <= '0;
      state_q     <= '0;
      round_key_q <= '0;
    end else begin
      state_q <= state_d;
      if (running_q || start) begin
        running_q   <= !finishing;
        cycle_q     <= finishing ? '0 : cycle_q + 1'b1;
        round_key_q <= gen_round[Unroll-1].next_key;
      end
    end
  end

  ///////////////////////////////
  // Handshakes and key set-up //
  ///////////////////////////////

  logic setting_up;  // The block in the rounds is a dummy, run for its last round key.

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) done_q <= 1'b0;
    else done_q <= (finishing && !setting_up) || (done_q && !out_ready_i);
  end

  assign out_valid_o = done_q;
  assign in_ready_o  = !running_q && (!done_q || out_ready_i);

  if (Inverse) begin : gen_inverse
    logic decrypt_q, key_ready_q;
    state_t last_key_q;

    // A key is offered only while no block is in flight, and stays on offer until it is taken.
    assign setting_up = key_valid_i;
    assign key_ready_o = key_ready_q;
    assign start = key_valid_i ? !running_q && !key_ready_q : in_valid_i && in_ready_o;
    assign decrypt = decrypt_q;
    assign in_decrypt = in_decrypt_i && !key_valid_i;
    assign first_key = in_decrypt ? last_key_q : key_i;

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) begin
        decrypt_q   <= 1'b0;
        key_ready_q <= 1'b0;
        last_key_q  <= '0;
      end else begin
        key_ready_q <= finishing && setting_up;
        if (start) decrypt_q <= in_decrypt;
        if (key_ready_q) last_key_q <= gen_round[FinalRound].key;
      end
    end
  end else begin : gen_forward
    logic unused_inputs;
    assign unused_inputs = key_valid_i ^ in_decrypt_i;
    assign setting_up = 1'b0;
    assign key_ready_o = 1'b1;
    assign start = in_valid_i && in_ready_o;
    assign decrypt = 1'b0;
    assign in_decrypt = 1'b0;
    assign first_key = key_i;
  end

  logic unused_tweak;
  assign unused_tweak = ^in_tweak_i;

endmodule
