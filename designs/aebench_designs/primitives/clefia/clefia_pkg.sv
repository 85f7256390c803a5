// The field, the S-boxes and the steps of the key schedule of CLEFIA-128: RFC 6114. The structure
// of the S-boxes is that of Sony's specification.
package clefia_pkg;

  typedef logic [3:0] nibble_t;
  typedef logic [7:0] byte_t;
  typedef logic [31:0] word_t;
  typedef word_t [1:0] half_t;  // The first word is the top one.
  typedef byte_t [7:0] matrix_t;  // Entry i has the input bits that output bit i sums.

  // Multiplication by z, modulo z^8 + z^4 + z^3 + z^2 + 1.
  function automatic byte_t times2(byte_t b);
    return {b[6:0], 1'b0} ^ (8'h1d & {8{b[7]}});
  endfunction

  function automatic byte_t multiply(byte_t a, byte_t b);
    byte_t product = '0;
    for (int i = 7; i >= 0; i--) product = times2(product) ^ (a & {8{b[i]}});
    return product;
  endfunction

  function automatic byte_t apply(matrix_t matrix, byte_t b);
    byte_t result;
    for (int i = 0; i < 8; i++) result[i] = ^(matrix[i] & b);
    return result;
  endfunction

  // S0 is two layers of 4-bit boxes around a matrix over GF(16). Entry 0 is on the right.
  localparam nibble_t [15:0] SS0 = 64'h3d95_041b_f278_ac6e;
  localparam nibble_t [15:0] SS1 = 64'h1578_fec9_3ab2_d046;
  localparam nibble_t [15:0] SS2 = 64'h9d01_327f_c46a_e58b;
  localparam nibble_t [15:0] SS3 = 64'h1cfb_9870_e543_d62a;

  function automatic nibble_t nibble_times2(nibble_t n);
    return {n[2:1], n[0] ^ n[3], n[3]};
  endfunction

  function automatic byte_t s0(byte_t x);
    nibble_t high = SS0[x[7:4]], low = SS1[x[3:0]];
    return {SS2[high^nibble_times2(low)], SS3[nibble_times2(high)^low]};
  endfunction

  // S1 is the affine map f, inversion in the field, and the affine map g. The constant of f is
  // given ahead of its matrix: f(x) is MatrixF times x ^ OffsetF.
  localparam matrix_t MatrixF = 64'h18_51_01_06_65_5c_60_81;
  localparam matrix_t MatrixG = 64'h0a_41_58_20_30_02_90_44;
  localparam byte_t OffsetF = 8'h5a;
  localparam byte_t ConstantG = 8'h69;

  // The constants of one round, from the 16-bit value that generates them.
  function automatic half_t constants(logic [15:0] t);
    return {t ^ 16'hb7e1, ~t[14:0], ~t[15], ~t ^ 16'h243f, t[7:0], t[15:8]};
  endfunction

  // That value `rounds` later, which may be negative.
  function automatic logic [15:0] seed_after(logic [15:0] t, int rounds);
    for (int i = 0; i < rounds; i++) t = t >> 1 ^ (16'hd418 & {16{t[0]}});
    for (int i = 0; i > rounds; i--) t = t << 1 ^ (16'ha831 & {16{t[15]}});
    return t;
  endfunction

  // The key schedule takes the top half of L, then its bottom half, and then applies DoubleSwap.
  // Here L moves in every round, so that its top half is always the one to take: the halves change
  // places after an even round, and the outer 57 bits after an odd one. Both moves undo themselves,
  // and the 17 moves of a block read the same from either end, so decryption makes the same moves.
  function automatic logic [127:0] move(logic [127:0] l, logic odd);
    return odd ? {l[56:0], l[70:57], l[127:71]} : {l[63:0], l[127:64]};
  endfunction

  function automatic logic [127:0] moved(logic [127:0] l, int from_round, int to_round);
    for (int round = from_round; round < to_round; round++) l = move(l, round % 2 == 1);
    for (int round = from_round; round > to_round; round--) l = move(l, round % 2 == 0);
    return l;
  endfunction

endpackage
