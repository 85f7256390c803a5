// Prints, for every S-box circuit and every input, the S-box and its inverse as a round makes them.
// The inverse passes through the register of a cut round, which then holds it.
module aes_sbox_bench;
  import aes_pkg::*;

  logic clk = 1'b0, hold;
  byte_t value, other;
  byte_t forward[3], backward[3];

  for (genvar i = 0; i < 3; i++) begin : gen_circuit
    aes_sbox #(.Sbox(i)) u_forward (.data_i(value), .data_o(forward[i]));
    aes_cut_sbox #(.Sbox(i), .Early(1'b1)) u_backward (
        .clk_i(clk), .rst_ni(1'b1), .hold_i(hold), .data_i(inv_affine(other)), .data_o(backward[i])
    );
  end

  initial begin
    for (int x = 0; x < 256; x++) begin
      value = 8'(x);
      for (int edges = 0; edges < 2; edges++) begin
        hold  = edges == 1;
        other = hold ? ~value : value;
        #1 clk = 1'b1;
        #1 clk = 1'b0;
      end
      for (int i = 0; i < 3; i++) begin
        $display("sbox %0d %h %h", i, forward[i], inv_affine(backward[i]));
      end
    end
    $finish;
  end
endmodule
