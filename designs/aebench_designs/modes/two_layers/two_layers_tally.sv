// Counts up to Most blocks in flight, in a thermometer code, so that any_o is a flip-flop.
module two_layers_tally #(
    parameter int Most = 1
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic enter_i,
    input  logic leave_i,
    output logic any_o
);

  logic [Most-1:0] count_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) count_q <= '0;
    else if (enter_i != leave_i) count_q <= enter_i ? ~(~count_q << 1) : count_q >> 1;
  end

  assign any_o = count_q[0];

endmodule
