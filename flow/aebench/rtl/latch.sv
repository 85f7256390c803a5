// Yosys's $dlatch, whose output moves only after the flip-flops at the same edge have stored.
module aebench_latch #(
    parameter int WIDTH = 1,
    parameter logic [31:0] EN_POLARITY = 1
) (
    input  logic             EN,
    input  logic [WIDTH-1:0] D,
    output logic [WIDTH-1:0] Q
);
  for (genvar i = 0; i < WIDTH; i++) begin : g_bit
    always @(edge EN or edge D[i]) if (EN == EN_POLARITY[0]) Q[i] <= D[i];
  end
endmodule
