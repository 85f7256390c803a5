// The 176-bit permutation of Spongent on the permutation interface.
module permutation
  import spongent_pkg::*;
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

  if (!(Unroll inside {1, 2, 3, 5, 6})) begin : gen_bad_unroll
    $error("Spongent offers Unroll = 1, 2, 3, 5 or 6");
  end

  localparam int Cycles = permutation_pkg::call_cycles(Unroll);

  state_t state, next_state;
  counter_t counter;

  always_comb begin
    next_state = state;
    for (int i = 0; i < Unroll; i++) next_state = round(next_state, step_counter(counter, i));
  end

  sponge_register #(
      .StateBits     (permutation_pkg::StateBits),
      .RateBits      (RateBits),
      .CountBits     ($bits(counter_t)),
      .FirstCount    (CounterSeed),
      .ThirdLastCount(step_counter(CounterSeed, (Cycles - 3) * Unroll)),
      .LastCount     (step_counter(CounterSeed, (Cycles - 1) * Unroll))
  ) u_register (
      .state_o     (state),
      .next_state_i(next_state ^ state_t'(add_i)),
      .count_o     (counter),
      .next_count_i(step_counter(counter, Unroll)),
      .*
  );

endmodule
