// The AES S-box through GF((2^4)^2).
//
// GF(16) has the polynomial basis of W, a root of w^4 + w + 1. A byte is hY + lY^16 with h and l
// in GF(16), where Y + Y^16 = 1. Its norm is N = hl + (h + l)^2 Y^17, and its inverse is
// (lY + hY^16) / N. W and Y come from a search of all pairs for sparse changes of basis.
module aes_sbox_gf16
  import aes_pkg::*;
(
    input  byte_t data_i,
    output byte_t data_o
);

  localparam byte_t W = 8'he0;
  localparam byte_t Y = 8'ha2;

  typedef logic [3:0] nibble_t;

  // From {h, l} to the standard basis.
  function automatic matrix_t from_tower(bit with_affine);
    matrix_t matrix;
    byte_t   power = 8'h01;
    for (int i = 0; i < 4; i++) begin
      matrix[i+4] = multiply(power, Y);
      matrix[i] = multiply(power, Y ^ 8'h01);
      power = multiply(power, W);
    end
    if (with_affine) for (int i = 0; i < 8; i++) matrix[i] = affine_matrix(matrix[i]);
    return matrix;
  endfunction

  // Gauss-Jordan elimination.
  function automatic matrix_t inverted(matrix_t matrix);
    logic [7:0][15:0] rows;
    matrix_t result;
    for (int i = 0; i < 8; i++) rows[i] = {8'h01 << i, matrix[i]};
    for (int i = 0; i < 8; i++) begin
      for (int j = i + 1; j < 8; j++) if (!rows[i][i] && rows[j][i]) rows[i] ^= rows[j];
      for (int j = 0; j < 8; j++) if (j != i && rows[j][i]) rows[j] ^= rows[i];
    end
    for (int i = 0; i < 8; i++) result[i] = rows[i][15:8];
    return result;
  endfunction

  // The multiples of `a` do not wait for `b`, so the later operand goes second.
  function automatic nibble_t multiply16(nibble_t a, nibble_t b);
    nibble_t [3:0] terms;
    nibble_t multiple = a;
    for (int i = 0; i < 4; i++) begin
      terms[i] = multiple & {4{b[i]}};
      multiple = {multiple[2:1], multiple[0] ^ multiple[3], multiple[3]};
    end
    return (terms[0] ^ terms[1]) ^ (terms[2] ^ terms[3]);
  endfunction

  function automatic nibble_t square16(nibble_t a);
    return {a[3], a[3] ^ a[1], a[2], a[2] ^ a[0]};
  endfunction

  function automatic nibble_t [15:0] inverses16();
    nibble_t [15:0] result = '0;
    for (int a = 1; a < 16; a++) begin
      for (int b = 1; b < 16; b++) if (multiply16(4'(a), 4'(b)) == 4'h1) result[a] = 4'(b);
    end
    return result;
  endfunction

  localparam matrix_t ToTower = inverted(from_tower(1'b0));
  localparam matrix_t ToOutput = from_tower(1'b1);
  // Y^17 lies in GF(16), so both of its coordinates are equal to it.
  localparam nibble_t NormOfY = 4'(apply(ToTower, multiply(Y, Y ^ 8'h01)));
  localparam nibble_t [15:0] Inverses = inverses16();

  nibble_t h, l, norm, inverse;

  assign {h, l} = apply(ToTower, data_i);
  assign norm = multiply16(h, l) ^ multiply16(square16(h ^ l), NormOfY);
  assign inverse = Inverses[norm];
  assign data_o = apply(ToOutput, {multiply16(l, inverse), multiply16(h, inverse)}) ^
                  AffineConstant;

endmodule
