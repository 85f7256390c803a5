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

  logic start, finishing;
  logic decrypt;       // The direction of the block in the rounds.
  logic decrypt_next;  // The direction of the block that enters the registers.
  state_t first_key;

  ////////////
  // Rounds //
  ////////////

  for (genvar i = 0; i < Unroll; i++) begin : gen_round
    // The last unrolled round shares its way into the registers with a new block.
    localparam bit Last = i == Unroll - 1;
    state_t state, key, mixed, result, next_state, next_key;
    logic backward, fresh;

    if (i == 0) begin : gen_first
      assign state = state_q;
      assign key   = round_key_q;
    end else begin : gen_later
      assign state = gen_round[i-1].next_state;
      assign key   = gen_round[i-1].next_key;
    end

    state_t round_state, round_final;

    aes_round #(
        .Inverse(Inverse),
        .Sbox   (Sbox)
    ) u_round (
        .decrypt_i(decrypt),
        .state_i  (state),
        .key_i    (key),
        .state_o  (round_state),
        .final_o  (round_final)
    );

    state_t step_key;

    assign fresh = Last && !running_q;
    assign backward = Last ? decrypt_next : decrypt;
    assign step_key = fresh ? first_key : key;
    assign mixed = fresh ? in_data_i ^ (Inverse ? step_key : first_key) : round_state;
    assign next_state = backward ? inv_affine_bytes(mixed) : mixed;
    assign result = round_final;

    aes_key_step #(
        .Inverse(Inverse),
        .Sbox   (Sbox)
    ) u_key_step (
        .backward_i(backward),
        .rcon_i    (step_rcon(cycle_q, i, backward)),
        .key_i     (step_key),
        .key_o     (next_key)
    );

    if (i != FinalRound) begin : gen_inner
      logic unused_result;
      assign unused_result = ^result;
    end
  end

  assign out_data_o = gen_round[FinalRound].result;
  assign finishing  = cycle_q == cycle_t'(Cycles - 1);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      running_q   <= 1'b0;
      cycle_q     <= '0;
      state_q     <= '0;
      round_key_q <= '0;
    end else if (running_q || start) begin
      running_q   <= !finishing;
      cycle_q     <= finishing ? '0 : cycle_q + 1'b1;
      state_q     <= gen_round[Unroll-1].next_state;
      round_key_q <= gen_round[Unroll-1].next_key;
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
    assign start = key_valid_i ? !key_ready_q : in_valid_i && in_ready_o;
    assign decrypt = decrypt_q;
    assign decrypt_next = running_q ? decrypt_q : in_decrypt_i && !key_valid_i;
    assign first_key = in_decrypt_i && !key_valid_i ? last_key_q : key_i;

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) begin
        decrypt_q   <= 1'b0;
        key_ready_q <= 1'b0;
        last_key_q  <= '0;
      end else begin
        key_ready_q <= finishing && setting_up;
        if (start) decrypt_q <= decrypt_next;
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
    assign decrypt_next = 1'b0;
    assign first_key = key_i;
  end

  logic unused_tweak;
  assign unused_tweak = ^in_tweak_i;

endmodule
