// The gates that elaboration has put on the clock's way. On an FPGA they are ordinary logic.
module aebench_clock_and (input A, B, output Y);
  assign Y = A & B;
endmodule

module aebench_clock_or (input A, B, output Y);
  assign Y = A | B;
endmodule
