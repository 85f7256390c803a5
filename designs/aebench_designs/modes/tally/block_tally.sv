// Counts up to Most blocks in flight, in a thermometer code, so that each bit is a flip-flop.
module block_tally #(
    parameter int Most = 1
) (
    input  logic            clk_i,
    input  logic            rst_ni,
    input  logic            enter_i,
    input  logic            leave_i,
    output logic [Most-1:0] count_o   // Bit n is set if there are more than n.
);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) count_o <= '0;
    else if (enter_i != leave_i) count_o <= enter_i ? ~(~count_o << 1) : count_o >> 1;
  end

  `include "../../common/assertions.svh"

  assert property (leave_i |-> count_o[0]);
  assert property (enter_i && !leave_i |-> !count_o[Most-1]);

endmodule
