// Yosys's one-bit latch, whose output moves only after the flip-flops at the same edge have stored.
module aebench_latch (input logic E, D, output logic Q);
  always @(edge E or edge D) if (E) Q <= D;
endmodule
