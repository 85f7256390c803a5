// The AES S-box through GF(((2^2)^2)^2), arranged for few levels of logic.
//
// The inverse of x is x^16 / N, where the norm N = x^17 lies in the subfield GF(16).
//
// 1. Over GF(16), x has two coordinates a and b, and N is ab plus a linear function of x.
//    Karatsuba's method, applied twice, makes ab of nine ANDs: Tr(A c x) & Tr(B c x), where Tr is
//    the trace to GF(2) and c = 03^(51k + 85i) for k = 0, 1, 3 and i = 0, 1, 2. Nine of the 15
//    linear functions of N need only four of these ANDs, and negating the operands takes in the
//    linear part. As p & q = p & ~(p ^ q), an operand may also give way to the sum of both.
// 2. N is inverted by four small formulas.
// 3. Once 1/N is fixed the output is linear in x, so each output bit is the sum of four ANDs of a
//    bit of 1/N and a parity of x. Those parities are ready long before, and they include the
//    change of basis and the affine map, so there is no linear layer behind the inversion.
//
// A = 03^23 and B = 03^146 come from a search of all pairs for those whose operands have at most
// four terms. Among them, and among all bases for N and 1/N, these gave the fewest gates.
module aes_sbox_gf4
  import aes_pkg::*;
(
    input  byte_t       data_i,
    output byte_t [1:0] halves_o  // The result is their XOR, before which a register may stand.
);

  // 1/N is the sum of InverseBasis[i] over the bits i that are set in `inverse`.
  localparam byte_t [3:0] InverseBasis = {8'hbc, 8'h5c, 8'hbd, 8'hed};

  // The mask of the parity of x that reaches an output bit when 1/N equals `factor`.
  function automatic byte_t output_mask(byte_t factor, logic [2:0] position);
    byte_t mask;
    for (int i = 0; i < 8; i++) begin
      byte_t image = 8'h01 << i;
      for (int j = 0; j < 4; j++) image = multiply(image, image);
      image = affine_matrix(multiply(image, factor));
      mask[i] = image[position];
    end
    return mask;
  endfunction

  // Which parities are built, and from which: the entry aa_bb adds those with masks aa and bb.
  // The operands of step 1 are two levels deep.
  localparam logic [20:0][15:0] NormSums = {
    16'h01_04, 16'h01_08, 16'h02_10, 16'h04_10, 16'h08_10, 16'h01_20, 16'h02_20, 16'h04_20,
    16'h01_40, 16'h02_80, 16'h04_80, 16'h10_80, 16'h40_80, 16'h22_04, 16'h09_20, 16'h12_41,
    16'h22_41, 16'h24_41, 16'h09_82, 16'h18_c0, 16'h21_c0
  };
  // Those of step 3 have time, and build on each other so as not to load step 1.
  localparam logic [23:0][15:0] OutputSums = {
    16'h8b_e1, 16'h12_6a, 16'h78_c0, 16'h20_6a, 16'h6a_80, 16'h08_78, 16'h14_41, 16'h55_6a,
    16'h55_ea, 16'h18_3f, 16'h55_8b, 16'h26_de, 16'h09_f8, 16'h01_3f, 16'h08_55, 16'h5d_ea,
    16'h5d_e1, 16'h6a_bc, 16'h5d_90, 16'h55_cd, 16'h6a_cd, 16'h02_bc, 16'h05_09, 16'h0c_bc
  };
  localparam logic [44:0][15:0] Sums = {NormSums, OutputSums};

  // p[m] is ^(data_i & m), for the masks m that are built.
  logic p[256]  /* verilator split_var */;

  for (genvar i = 0; i < 8; i++) begin : gen_bit
    assign p[1<<i] = data_i[i];
  end
  for (genvar i = 0; i < $size(Sums); i++) begin : gen_sum
    assign p[Sums[i][15:8]^Sums[i][7:0]] = p[Sums[i][15:8]] ^ p[Sums[i][7:0]];
  end

  // n[i] is the trace of cN from GF(16) to GF(2), for c = B1, E1, 01 and BC.
  logic [3:0] n, inverse;

  assign n[0] = ((~p['h40] & p['h82]) ^ (~p['h26] & p['he1])) ~^
                ((~p['h90] & ~p['h08]) ^ (p['h84] & p['h29]));
  assign n[1] = ((~p['h40] & p['h82]) ^ (p['h63] & p['h05])) ~^
                ((p['h90] & p['h08]) ^ (~p['h14] & ~p['h21]));
  assign n[2] = ((p['h90] & p['h08]) ^ (~p['h84] & ~p['h29])) ~^
                ((~p['h53] & ~p['h24]) ^ (~p['hd8] & ~p['h12]));
  assign n[3] = ((p['h84] & p['h29]) ^ (~p['h14] & ~p['h21])) ~^
                ((~p['hd8] & ~p['h12]) ^ (~p['h8b] & ~p['h65]));

  assign inverse = invert_norm(n);

  for (genvar j = 0; j < 8; j++) begin : gen_output
    logic [3:0] terms;
    for (genvar i = 0; i < 4; i++) begin : gen_term
      localparam byte_t Mask = output_mask(InverseBasis[i], j);
      assign terms[i] = inverse[i] & p[Mask];
    end
    assign halves_o[0][j] = terms[0] ^ terms[1];
    assign halves_o[1][j] = terms[2] ^ terms[3] ^ AffineConstant[j];
  end

endmodule
