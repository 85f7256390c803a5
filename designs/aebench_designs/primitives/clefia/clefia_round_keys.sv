// CLEFIA-128's round keys, made on the fly from L, the key and the constants: RFC 6114.
//
// The only copy of L moves with the rounds, and stays where the last cycle of a block leaves it. A
// new block moves it back to the start if it has the same direction, and on to the end if not.
module clefia_round_keys
  import clefia_pkg::*;
  import cipher_pkg::*;
#(
    parameter bit Inverse = 1'b0,
    parameter int Unroll  = 1
) (
    input  logic               clk_i,
    input  logic               rst_ni,
    input  key_t               key_i,
    input  logic               setting_up_i,     // The round keys are the bare constants.
    input  logic               l_valid_i,        // The last cycle of the set-up.
    input  key_t               l_i,
    input  logic               start_i,
    input  logic               start_decrypt_i,
    input  logic               forward_i,
    input  logic               backward_i,
    input  logic               decrypt_i,        // The direction of the block that started last.
    output half_t [Unroll-1:0] round_keys_o
);

  localparam int RestRound = (block_cycles(Unroll) - 1) * Unroll;
  localparam logic [15:0] SetupSeed = 16'h428a;
  localparam logic [15:0] FirstSeed = seed_after(SetupSeed, SetupRounds);
  localparam logic [15:0] LastSeed = seed_after(FirstSeed, Rounds - 1);

  // The round's number mod 4, as encryption counts.
  typedef logic [1:0] phase_t;

  // Rounds 2 and 3 of every four add the two halves of the key.
  function automatic half_t round_key(half_t l, logic [15:0] seed, phase_t phase);
    logic adds_key = phase[1] && !setting_up_i;
    half_t added = {64{adds_key && !phase[0]}} & key_i[127:64] |
                   {64{adds_key && phase[0]}} & key_i[63:0];
    return (constants(seed) ^ added) ^ l;
  endfunction

  // All four are for the first round of a cycle. The round key has a register of its own, which
  // takes the key schedule out of the S-boxes' path.
  key_t l_d, l_q;
  logic [15:0] seed_d, seed_q;
  phase_t phase_d, phase_q;
  half_t round_key_q;

  logic running, odd, turning, rewind, turn, keep;

  assign running = forward_i || backward_i;
  assign odd = Unroll % 2 == 1 && phase_q[0] != decrypt_i;

  // A set-up selects nothing, which clears L.
  assign turning = Inverse && start_decrypt_i != decrypt_i;
  assign rewind = !setting_up_i && start_i && !turning;
  assign turn = !setting_up_i && start_i && turning;
  assign keep = !setting_up_i && !start_i && !running;

  assign l_d = {128{running && !odd}} & moved(l_q, 0, Unroll) |
               {128{running && odd}} & moved(l_q, 1, 1 + Unroll) |
               {128{rewind}} & moved(l_q, RestRound, 0) |
               (RestRound == Rounds - 1 ? {128{keep || turn}} & l_q :
                {128{keep}} & l_q | {128{turn}} & moved(l_q, RestRound, Rounds - 1)) |
               {128{l_valid_i}} & moved(l_i, 0, RestRound);

  always_comb begin
    if (start_i) begin
      seed_d  = setting_up_i ? SetupSeed : start_decrypt_i ? LastSeed : FirstSeed;
      phase_d = start_decrypt_i ? phase_t'(Rounds - 1) : '0;
    end else if (forward_i) begin
      seed_d  = seed_after(seed_q, Unroll);
      phase_d = phase_q + phase_t'(Unroll);
    end else if (backward_i) begin
      seed_d  = seed_after(seed_q, -Unroll);
      phase_d = phase_q - phase_t'(Unroll);
    end else begin
      seed_d  = seed_q;
      phase_d = phase_q;
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      l_q         <= '0;
      seed_q      <= '0;
      phase_q     <= '0;
      round_key_q <= '0;
    end else begin
      l_q         <= l_d;
      seed_q      <= seed_d;
      phase_q     <= phase_d;
      round_key_q <= round_key(l_d[127:64], seed_d, phase_d);
    end
  end

  assign round_keys_o[0] = round_key_q;

  for (genvar i = 1; i < Unroll; i++) begin : gen_later
    assign round_keys_o[i] = round_key(
        half_t'(moved(l_q, 0, i) >> 64),
        decrypt_i ? seed_after(seed_q, -i) : seed_after(seed_q, i),
        decrypt_i ? phase_q - phase_t'(i) : phase_q + phase_t'(i)
    );
  end

endmodule
