// A register, then layers of two PRESENT S-boxes, whose outputs are interleaved after each layer.
module spice_layers #(
    parameter int Layers = 1
) (
    input  logic       clk_i,
    input  logic       rst_ni,
    input  logic [7:0] data_i,
    output logic [7:0] data_o
);

  localparam logic [63:0] Sbox = 64'h21748fe3da09b65c;

  function automatic logic [7:0] layer(logic [7:0] state);
    logic [3:0] low, high;
    low  = Sbox[4*state[3:0]+:4];
    high = Sbox[4*state[7:4]+:4];
    return {high[3], low[3], high[2], low[2], high[1], low[1], high[0], low[0]};
  endfunction

  logic [7:0] data_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) data_q <= '0;
    else data_q <= data_i;
  end

  always_comb begin
    data_o = data_q;
    for (int i = 0; i < Layers; i++) data_o = layer(data_o);
  end

endmodule
