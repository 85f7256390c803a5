// Minalpher-P and its inverse, on Stages blocks at once.
//
// The blocks stand in a ring. A swap takes one block in and moves the next result to out_data_o.
// With the last of Stages swaps, start_i sets the ring turning for 17 Stages cycles. The final half
// round is done on the way out; with two stages it ends in the second register. The ring stands
// still at all other times, for as long as the mode likes.
//
// A stage is only a few gates deep, so the selects of the wide multiplexers must come straight from
// flip-flops. That is why a swap is announced a cycle ahead, and why there is no valid and ready.
module minalpher_p
  import minalpher_pkg::*;
#(
    parameter bit Inverse = 1'b0,
    parameter int Stages  = 1
) (
    input  logic   clk_i,
    input  logic   rst_ni,
    input  logic   announce_i,  // The next cycle is a swap. Not while the ring turns.
    input  block_t in_data_i,   // Taken in a swap, and zero at all other times.
    input  logic   start_i,     // Only in a swap.
    input  logic   inverse_i,   // Steady from start_i until due_o.
    output logic   due_o,       // The last cycle of turning: out_data_o is the first result next.
    output block_t out_data_o
);

  if (!(Stages inside {1, 2})) begin : gen_bad_stages
    $error("Minalpher-P offers Stages = 1 or 2, not %0d", Stages);
  end

  logic turn_q, hold_q, due_q, turn_d;
  logic late_q;   // In the last of a round's Stages cycles.
  logic final_q;  // In the first cycle of round 16.
  nibble_t constant_q;

  // Both layers of a round are involutions, so the inverse differs only in its constants. They run
  // from 16 down to 0 and come before MixColumns, which turns k into k ^ 2.
  logic inverse;
  nibble_t first_constant, next_constant, constant_15;

  assign inverse = Inverse && inverse_i;
  assign first_constant = inverse ? 4'd2 : 4'd0;
  assign next_constant = inverse ? ((constant_q ^ 4'd2) - 1'b1) ^ 4'd2 : constant_q + 1'b1;
  assign constant_15 = inverse ? 4'd1 ^ 4'd2 : 4'd15;
  assign turn_d = start_i || (turn_q && !due_q);

  logic ends_round_15;
  assign ends_round_15 = turn_q && late_q && constant_q == constant_15;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      turn_q     <= 1'b0;
      hold_q     <= 1'b0;
      late_q     <= 1'b0;
      final_q    <= 1'b0;
      due_q      <= 1'b0;
      constant_q <= '0;
    end else begin
      turn_q  <= turn_d;
      hold_q  <= !announce_i && !turn_d;
      late_q  <= Stages == 1 || (turn_q && !late_q);
      final_q <= ends_round_15;
      due_q   <= Stages == 1 ? ends_round_15 : final_q;
      if (!turn_q) constant_q <= first_constant;
      else if (late_q) constant_q <= next_constant;
    end
  end

  assign due_o = due_q;

  block_t state_q, halfway;

  if (Stages == 1) begin : gen_one_stage
    assign halfway = half_round(state_q);
  end else begin : gen_two_stages
    logic move_q;  // The opposite of hold_q, to share its load.

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) begin
        move_q  <= 1'b0;
        halfway <= '0;
      end else begin
        move_q  <= announce_i || turn_d;
        halfway <= when(move_q, half_round(state_q)) | when(hold_q, halfway);
      end
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) state_q <= '0;
    else begin
      state_q <= when(turn_q, mix_columns(xor_matrix(halfway), constant_q)) |
                 when(hold_q, state_q) | in_data_i;
    end
  end

  assign out_data_o = halfway;

  `include "../../common/assertions.svh"

  assert property (announce_i |-> !turn_d);
  assert property (start_i || in_data_i != '0 |-> $past(announce_i));
  assert property (turn_q |-> $stable(inverse));

endmodule
