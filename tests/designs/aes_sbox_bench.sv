// Prints, for every S-box circuit and every input, the S-box and its inverse as a round makes them.
module aes_sbox_bench;
  import aes_pkg::*;

  byte_t value;
  byte_t forward[3], backward[3];

  for (genvar i = 0; i < 3; i++) begin : gen_circuit
    aes_sbox #(.Sbox(i)) u_forward (.data_i(value), .data_o(forward[i]));
    aes_sbox #(.Sbox(i)) u_backward (.data_i(inv_affine(value)), .data_o(backward[i]));
  end

  initial begin
    for (int x = 0; x < 256; x++) begin
      value = 8'(x);
      #1;
      for (int i = 0; i < 3; i++) begin
        $display("sbox %0d %h %h", i, forward[i], inv_affine(backward[i]));
      end
    end
    $finish;
  end
endmodule
