// Keccak-f[200] on the permutation interface.
module permutation
  import keccak_pkg::*;
#(
    parameter int RateBits = 32,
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

  if (!(Unroll inside {1, 2, 3, 6})) begin : gen_bad_unroll
    $error("Keccak-f[200] offers Unroll = 1, 2, 3 or 6");
  end

  localparam int Cycles = permutation_pkg::call_cycles(Unroll);
  localparam int CountBits = $clog2(Cycles);
  typedef logic [CountBits-1:0] count_t;

  lanes_t state, next_state;
  count_t count;

  always_comb begin
    next_state = state;
    for (int i = 0; i < Unroll; i++) begin
      automatic lanes_t addend = '0;
      for (int cycle = 0; cycle < Cycles; cycle++) begin
        if (count == count_t'(cycle)) addend[0][0] |= RoundConstants[cycle*Unroll+i];
      end
      if (i == Unroll - 1) addend ^= lanes_t'(add_i);
      next_state = round(next_state, addend);
    end
  end

  sponge_register #(
      .StateBits     (permutation_pkg::StateBits),
      .RateBits      (RateBits),
      .CountBits     (CountBits),
      .FirstCount    ('0),
      .ThirdLastCount(count_t'(Cycles - 3)),
      .LastCount     (count_t'(Cycles - 1))
  ) u_register (
      .state_o     (state),
      .next_state_i(next_state),
      .count_o     (count),
      .next_count_i(count + 1'b1),
      .*
  );

endmodule
