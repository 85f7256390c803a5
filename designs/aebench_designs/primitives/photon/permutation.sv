// PHOTON's P196 on the permutation interface.
module permutation
  import photon_pkg::*;
#(
    parameter int RateBits = 36,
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

  if (!(Unroll inside {1, 2, 3, 4})) begin : gen_bad_unroll
    $error("PHOTON offers Unroll = 1, 2, 3 or 4");
  end

  localparam int Cycles = permutation_pkg::call_cycles(Unroll);

  cells_t state, next_state;
  cell_t constant;  // Its twelve values differ, so it also counts the rounds.

  always_comb begin
    next_state = state;
    for (int i = 0; i < Unroll; i++) begin
      next_state = substitute_and_mix(add_constants(next_state, step_constant(constant, i)));
    end
  end

  sponge_register #(
      .StateBits     (permutation_pkg::StateBits),
      .RateBits      (RateBits),
      .CountBits     ($bits(cell_t)),
      .FirstCount    (FirstConstant),
      .ThirdLastCount(step_constant(FirstConstant, (Cycles - 3) * Unroll)),
      .LastCount     (step_constant(FirstConstant, (Cycles - 1) * Unroll))
  ) u_register (
      .state_o     (state),
      .next_state_i(next_state ^ cells_t'(add_i)),
      .count_o     (constant),
      .next_count_i(step_constant(constant, Unroll)),
      .*
  );

endmodule
