// Prints S0 and S1 for every value of Sbox and every input.
module clefia_sbox_bench;
  import clefia_pkg::*;

  byte_t value;
  byte_t first[3], second[3];

  for (genvar i = 0; i < 3; i++) begin : gen_circuit
    clefia_s0 #(.Sbox(i)) u_s0 (.data_i(value), .data_o(first[i]));
    clefia_s1 #(.Sbox(i)) u_s1 (.data_i(value), .data_o(second[i]));
  end

  initial begin
    for (int x = 0; x < 256; x++) begin
      value = 8'(x);
      #1;
      for (int i = 0; i < 3; i++) $display("sbox %0d %h %h", i, first[i], second[i]);
    end
    $finish;
  end
endmodule
