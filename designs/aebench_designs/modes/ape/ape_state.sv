// The state of APE, with one MixColumns for both directions. Going backwards it is upside down.
//
// A call is 12 cycles of S-boxes and MixColumns. An inverse call has them in the other order, so
// it takes 13: MixColumns alone, eleven cycles of both, and the S-boxes alone.
module ape_state
  import ape_pkg::*;
  import primate_mix_pkg::mix_columns;
  import primate_pkg::*;
(
    input  logic       clk_i,
    input  logic       rst_ni,
    input  move_t      move_i,
    input  logic       backward_i,
    input  logic [3:0] round_i,     // Counts up from 0 in both directions.
    input  padded_t    operand_i,
    input  padded_t    replace_i,   // The bits in which an injection overwrites the state.
    input  logic       separate_i,  // With the operand, flips the last bit of the capacity.
    input  block_t     feed_i,      // The bottom row after a shift.
    output padded_t    top_o,       // The rate going forwards,
    output padded_t    bottom_o     // and going backwards.
);

  localparam int Bottom = Rows - 1;

  state_t state_q, absorbed, injected, middle, mixed, state_d;
  element_t forward_constant, backward_constant;

  assign top_o    = {unsliced(state_q[0]), state_q[1][4][Columns-1]};
  assign bottom_o = {unsliced(state_q[Bottom]), state_q[Bottom-1][4][Columns-1]};

  always_comb begin
    padded_t sum;
    sum = top_o ^ operand_i;
    absorbed = state_q;
    {absorbed[0], absorbed[1][4][Columns-1]} = {sliced(sum.block), sum.spill};
    absorbed[Bottom][0][0] ^= separate_i;
  end

  always_comb begin
    padded_t sum;
    sum = move_i.inject ? (bottom_o & ~replace_i) ^ operand_i : bottom_o;
    injected = state_q;
    {injected[Bottom], injected[Bottom-1][4][Columns-1]} = {sliced(sum.block), sum.spill};
    injected[0][0][0] ^= move_i.inject && separate_i;
  end

  always_comb begin
    forward_constant  = '0;
    backward_constant = '0;
    for (int i = 0; i < Rounds; i++) begin
      if (round_i == 4'(i) && !backward_i) forward_constant = Constants[i];
      if (round_i == 4'(i) && backward_i) backward_constant = Constants[Rounds-1-i];
    end
  end

  typedef state_t term_t;
  `include "../../common/when.svh"

  assign middle = gated(move_i.substitute, substitute(absorbed)) |
                  gated(move_i.unsubstitute, unsubstitute(state_q)) |
                  gated(!move_i.substitute && !move_i.unsubstitute, injected);
  assign mixed = add_constant(mix_columns(add_constant(middle, backward_constant, 1'b1)),
                              forward_constant, 1'b0);
  assign state_d = gated(move_i.mix, mixed) |
                   gated(move_i.shift, {sliced(feed_i), state_q[Bottom:1]}) |
                   gated(!move_i.mix && !move_i.shift, middle);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) state_q <= '0;
    else state_q <= state_d;
  end

endmodule
