// One branch of a CLEFIA round: the F-function F0 or F1 of RFC 6114, added to another word.
module clefia_f
  import clefia_pkg::*;
#(
    parameter bit F1   = 1'b0,
    parameter int Sbox = sbox_pkg::SboxTable
) (
    input  word_t data_i,    // With its round key added.
    input  word_t target_i,
    output word_t target_o
);

  byte_t [3:0] boxed;

  // From the top byte down, F0 has S0, S1, S0, S1, and F1 has S1, S0, S1, S0.
  for (genvar i = 0; i < 4; i++) begin : gen_sbox
    if (i % 2 == int'(F1)) begin : gen_s1
      clefia_s1 #(.Sbox(Sbox)) u_sbox (.data_i(data_i[8*i+:8]), .data_o(boxed[i]));
    end else begin : gen_s0
      clefia_s0 #(.Sbox(Sbox)) u_sbox (.data_i(data_i[8*i+:8]), .data_o(boxed[i]));
    end
  end

  // Byte i takes byte i ^ j times entry j of 1, 2, 4, 6 or of 1, 8, 2, A. The last entry is the sum
  // of the two before, so each product is of a sum of two bytes, and serves two outputs.
  for (genvar i = 0; i < 4; i++) begin : gen_mix
    byte_t across, beside, own;
    assign across = times2(boxed[i^1] ^ boxed[i^3]);
    assign beside = times2(boxed[i^2] ^ boxed[i^3]);
    assign own = boxed[i] ^ target_i[8*i+:8];
    assign target_o[8*i+:8] = F1 ? (own ^ beside) ^ times2(times2(across)) :
                                   (own ^ across) ^ times2(beside);
  end

endmodule
