// A state of Spongent-pi[160] and its rounds. Between calls it is a shift register of beats.
module elephant_permutation
  import spongent160_pkg::*;
#(
    parameter int BeatBits = 160,
    parameter int Unroll   = 1
) (
    input  logic                clk_i,
    input  logic                rst_ni,
    input  logic                run_i,      // Runs Unroll rounds,
    input  counter_t            counter_i,  // the first with this counter.
    input  logic                shift_i,    // The first beat leaves,
    input  logic [BeatBits-1:0] tail_i,     // and this one enters.
    input  logic                load_i,
    input  state_t              block_i,
    output state_t              state_o
);

  typedef state_t term_t;
  `include "../../common/when.svh"

  state_t after_rounds, shifted;

  always_comb begin
    after_rounds = state_o;
    for (int i = 0; i < Unroll; i++) after_rounds = round(after_rounds, step_counter(counter_i, i));
  end

  assign shifted = state_t'({tail_i, state_o} >> BeatBits);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) state_o <= '0;
    else begin
      state_o <= when(run_i, after_rounds) | (when(shift_i, shifted) | when(load_i, block_i) |
                                              when(!(run_i || shift_i || load_i), state_o));
    end
  end

  `include "../../common/assertions.svh"

  assert property ($onehot0({run_i, shift_i, load_i}));

endmodule
