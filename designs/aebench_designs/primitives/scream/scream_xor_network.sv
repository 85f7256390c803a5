// A linear map of every row of the state, as a network from scream_lbox_pkg.
module scream_xor_network
  import scream_lbox_pkg::*;
  import scream_pkg::*;
#(
    parameter int Gates = 1,
    parameter int Outputs = 16,
    parameter node_t [Gates-1:0][1:0] Pairs = '0,  // Both lists start at their top end.
    parameter node_t [Outputs-1:0] Taps = '0
) (
    input  state_t                  state_i,
    output logic [Outputs-1:0][7:0] columns_o
);

  for (genvar n = 0; n < 16 + Gates; n++) begin : gen_node
    logic [7:0] column;
    if (n < 16) begin : gen_input
      assign column = state_i[n];
    end else begin : gen_gate
      localparam int Left = int'(Pairs[Gates+15-n][1]);
      localparam int Right = int'(Pairs[Gates+15-n][0]);
      assign column = gen_node[Left].column ^ gen_node[Right].column;
    end
  end

  for (genvar j = 0; j < Outputs; j++) begin : gen_output
    localparam int Tap = int'(Taps[Outputs-1-j]);
    assign columns_o[j] = gen_node[Tap].column;
  end

endmodule
