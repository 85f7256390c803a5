// CLEFIA's S-box S1 through GF(((2^2)^2)^2), by the method that aes_sbox_gf4 explains.
//
// That circuit reads parities of its input and ends in sums of products, so it can take in both
// affine maps and the change of field. Wrapping it instead would cost four more levels of XORs. The
// masks come from a greedy search, for few XORs, of the 8 maps to AES's field times 255 factors.
module clefia_s1_gf4
  import clefia_pkg::*;
(
    input  byte_t data_i,
    output byte_t data_o
);

  // The inverse of y is y^16 times the sum of Factors[i], over the bits i set in `inverse`.
  localparam byte_t [3:0] Factors = {8'h93, 8'h0a, 8'hdd, 8'h0b};

  // The mask of the parity that reaches an output bit with `factor`.
  function automatic byte_t output_mask(byte_t factor, logic [2:0] position);
    byte_t mask;
    for (int i = 0; i < 8; i++) begin
      byte_t y = apply(MatrixF, 8'h01 << i);
      repeat (4) y = multiply(y, y);
      mask[i] = ^(MatrixG[position] & multiply(y, factor));
    end
    return mask;
  endfunction

  // The entry aa_bb adds the parities with masks aa and bb. The first three lines are for the norm,
  // and are at most two levels deep.
  localparam logic [29:0][15:0] Sums = {
    16'h01_02, 16'h01_08, 16'h04_08, 16'h02_10, 16'h01_20, 16'h08_20, 16'h10_20, 16'h02_40,
    16'h02_80, 16'h40_80, 16'h28_42, 16'h02_0c, 16'h03_0c, 16'h0c_10, 16'h21_82, 16'h28_82,
    16'h09_42, 16'h09_82, 16'h28_c0,
    16'h08_40, 16'h21_c0, 16'h82_e1, 16'h20_63, 16'h0c_a3, 16'h43_af, 16'h01_1c, 16'h0e_1d,
    16'h1c_80, 16'h48_9c, 16'h43_9c
  };

  // p[m] is ^((data_i ^ OffsetF) & m), for the masks m that are built.
  logic p[256]  /* verilator split_var */;

  for (genvar i = 0; i < 8; i++) begin : gen_bit
    assign p[1<<i] = data_i[i] ^ OffsetF[i];
  end
  for (genvar i = 0; i < $size(Sums); i++) begin : gen_sum
    assign p[Sums[i][15:8]^Sums[i][7:0]] = p[Sums[i][15:8]] ^ p[Sums[i][7:0]];
  end

  // The norm y^17 and its inverse, in the bases of aes_sbox_gf4.
  logic [3:0] n, inverse;

  assign n[0] = ((p['h01] & p['haa]) ^ (p['h0f] & p['h42])) ~^
                ((~p['h21] & ~p['h30]) ^ (p['h6a] & p['h03]));
  assign n[1] = ((p['h01] & p['haa]) ^ (p['he8] & p['h0e])) ~^
                ((p['h21] & ~p['h30]) ^ (~p['h4b] & ~p['h12]));
  assign n[2] = ((p['h21] & ~p['h30]) ^ (~p['h6a] & ~p['h03])) ~^
                ((~p['ha3] & ~p['h1c]) ^ (~p['h10] & ~p['h8b]));
  assign n[3] = ((p['h6a] & p['h03]) ^ (~p['h4b] & ~p['h12])) ~^
                ((~p['h10] & ~p['h8b]) ^ (~p['h0c] & ~p['h28]));

  assign inverse = aes_pkg::invert_norm(n);

  for (genvar j = 0; j < 8; j++) begin : gen_output
    logic [3:0] terms;
    for (genvar i = 0; i < 4; i++) begin : gen_term
      localparam byte_t Mask = output_mask(Factors[i], j);
      assign terms[i] = inverse[i] & p[Mask];
    end
    assign data_o[j] = (terms[0] ^ terms[1]) ^ (terms[2] ^ terms[3]) ^ ConstantG[j];
  end

endmodule
