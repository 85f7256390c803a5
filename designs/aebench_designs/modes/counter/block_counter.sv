// A counter as wide as a block, whose carry moves on by one group of bits in a cycle.
//
// The sum is complete Cycles after a step. Neither a load nor a step may come before that.
module block_counter #(
    parameter int Bits   = 128,
    parameter int Cycles = 20
) (
    input  logic            clk_i,
    input  logic            rst_ni,
    input  logic            load_i,
    input  logic [Bits-1:0] value_i,
    input  logic            step_i,
    output logic [Bits-1:0] count_o
);

  // The step itself is registered, which takes one of the cycles.
  localparam int Groups = Cycles > 8 ? 8 : Cycles > 4 ? 4 : Cycles > 2 ? 2 : 1;
  localparam int GroupBits = Bits / Groups;

  logic [Groups-1:0][GroupBits-1:0] count_q, sum;
  logic [Groups-1:0] carry_q, carry_d;

  assign carry_d[0] = step_i;

  for (genvar i = 0; i < Groups; i++) begin : gen_group
    assign sum[i] = count_q[i] + GroupBits'(carry_q[i]);
    if (i + 1 < Groups) begin : gen_carry
      assign carry_d[i+1] = carry_q[i] && &count_q[i];
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      count_q <= '0;
      carry_q <= '0;
    end else begin
      count_q <= load_i ? value_i : sum;
      carry_q <= carry_d;
    end
  end

  assign count_o = count_q;

  `include "../../common/assertions.svh"

  assert property (load_i |-> carry_q == '0 && !step_i);
  assert property ($onehot0(carry_q));

endmodule
