// The permutation of d-Quark on the permutation interface. A round is one step of its registers.
module permutation
  import quark_pkg::*;
#(
    parameter int RateBits = 16,
    parameter int Unroll   = 1
) (
    input  logic                clk_i,
    input  logic                rst_ni,
    output logic                due_o,
    output logic                ready_o,
    input  logic                init_i,
    input  logic                start_i,
    input  logic [RateBits-1:0] add_i,
    input  logic [RateBits-1:0] replace_i,
    output logic [RateBits-1:0] rate_o
);

  // No tap is above index 79, so up to eight steps run side by side.
  if (!(Unroll inside {1, 2, 4, 8})) begin : gen_bad_unroll
    $error("d-Quark offers Unroll = 1, 2, 4 or 8");
  end
  if (RateBits > permutation_pkg::StateBits) begin : gen_bad_rate
    $error("RateBits must be no more than the width of the state");
  end

  localparam int Cycles = permutation_pkg::call_cycles(Unroll);
  localparam bit LookAhead = Unroll == 1 && RateBits <= MaxRateBitsAhead;
  localparam int StoredBits = Width + (LookAhead ? $bits(ahead_t) : 0);

  logic [StoredBits-1:0] stored, next_stored;
  registers_t registers, next_registers;
  counter_t counter;

  assign registers = mirror(stored[Width-1:0]);
  assign next_stored[Width-1:0] = mirror(next_registers);

  if (LookAhead) begin : gen_lookahead
    quark_lookahead u_lookahead (
        .registers_i(registers),
        .ahead_i    (stored[StoredBits-1:Width]),
        .next_l0_i  (ready_o ? CounterSeed[0] : counter[1]),
        .registers_o(next_registers),
        .ahead_o    (next_stored[StoredBits-1:Width])
    );
  end else begin : gen_plain
    always_comb begin
      next_registers = registers;
      for (int i = 0; i < Unroll; i++) next_registers = step(next_registers, counter[i]);
    end
  end

  sponge_register #(
      .StateBits     (StoredBits),
      .RateBits      (RateBits),
      .CountBits     ($bits(counter_t)),
      .FirstCount    (CounterSeed),
      .ThirdLastCount(step_counter(CounterSeed, (Cycles - 3) * Unroll)),
      .LastCount     (step_counter(CounterSeed, (Cycles - 1) * Unroll))
  ) u_register (
      .state_o     (stored),
      .next_state_i(next_stored ^ StoredBits'(add_i)),
      .count_o     (counter),
      .next_count_i(step_counter(counter, Unroll)),
      .*
  );

endmodule
