// The field and the linear steps of AES: FIPS 197, sections 4 and 5.
package aes_pkg;

  typedef logic [7:0] byte_t;
  // The first byte is the top one, so index 3 is the first row or column.
  typedef byte_t [3:0] word_t;
  typedef word_t [3:0] state_t;

  // Multiplication by x: section 4.2.
  function automatic byte_t xtime(byte_t b);
    return {b[6:0], 1'b0} ^ (8'h1b & {8{b[7]}});
  endfunction

  // Division by x.
  function automatic byte_t halve(byte_t b);
    return {1'b0, b[7:1]} ^ (8'h8d & {8{b[0]}});
  endfunction

  function automatic byte_t multiply(byte_t a, byte_t b);
    byte_t product = '0;
    for (int i = 7; i >= 0; i--) product = xtime(product) ^ (a & {8{b[i]}});
    return product;
  endfunction

  // A linear map of bytes, as the images of the eight bits.
  typedef byte_t [7:0] matrix_t;

  // The terms of a bit are gathered first, so that their XOR is a balanced tree.
  function automatic byte_t apply(matrix_t matrix, byte_t b);
    byte_t result;
    for (int i = 0; i < 8; i++) begin
      byte_t terms = '0;
      for (int j = 0; j < 8; j++) if (matrix[j][i]) terms = {terms[6:0], b[j]};
      result[i] = ^terms;
    end
    return result;
  endfunction

  // The S-box is inversion in the field, then this linear map, plus a constant: section 5.1.1.
  localparam byte_t AffineConstant = 8'h63;

  function automatic byte_t affine_matrix(byte_t b);
    return b ^ {b[6:0], b[7]} ^ {b[5:0], b[7:6]} ^ {b[4:0], b[7:5]} ^ {b[3:0], b[7:4]};
  endfunction

  // The whole S-box, from the powers of 03, which generates the field.
  function automatic byte_t [255:0] sbox_images();
    byte_t [254:0] power;
    byte_t [255:0] images;
    power[0] = 8'h01;
    for (int i = 1; i < 255; i++) power[i] = power[i-1] ^ xtime(power[i-1]);
    images[0] = AffineConstant;
    for (int i = 0; i < 255; i++) begin
      images[power[i]] = affine_matrix(power[(255-i)%255]) ^ AffineConstant;
    end
    return images;
  endfunction

  // The inverse of the affine map. Bit i is the sum of bits i + 2, i + 5 and i + 7, so bits i and
  // i + 3 share two terms.
  function automatic byte_t inv_affine(byte_t b);
    byte_t result;
    for (int i = 0; i < 8; i += 2) begin
      logic shared = b[(i+2)%8] ^ b[(i+5)%8];
      result[i] = shared ^ b[(i+7)%8];
      result[(i+3)%8] = shared ^ b[i];
    end
    return result ^ 8'h05;
  endfunction

  function automatic state_t inv_affine_bytes(state_t s);
    state_t result;
    for (int c = 0; c < 4; c++) for (int r = 0; r < 4; r++) result[c][r] = inv_affine(s[c][r]);
    return result;
  endfunction

  function automatic state_t xtime_bytes(state_t s);
    state_t result;
    for (int c = 0; c < 4; c++) for (int r = 0; r < 4; r++) result[c][r] = xtime(s[c][r]);
    return result;
  endfunction

  // Section 5.1.2.
  function automatic state_t shift_rows(state_t s);
    state_t result;
    for (int c = 0; c < 4; c++) for (int r = 0; r < 4; r++) result[c][r] = s[(c+r+1)%4][r];
    return result;
  endfunction

  // Section 5.3.1.
  function automatic state_t inv_shift_rows(state_t s);
    state_t result;
    for (int c = 0; c < 4; c++) for (int r = 0; r < 4; r++) result[(c+r+1)%4][r] = s[c][r];
    return result;
  endfunction

  // Section 5.2.
  function automatic word_t rot_word(word_t w);
    return {w[2:0], w[3]};
  endfunction

  // Each byte is replaced by the one below it in its column.
  function automatic state_t rot_columns(state_t s);
    return {rot_word(s[3]), rot_word(s[2]), rot_word(s[1]), rot_word(s[0])};
  endfunction

  // MixColumns and AddRoundKey: sections 5.1.3 and 5.1.4. Taken together, a bit has at most eight
  // terms, so the key costs no further level of XORs.
  function automatic state_t mix_columns_add(state_t s, state_t key);
    state_t pairs = s ^ rot_columns(s);
    return ((rot_columns(s) ^ key) ^ rot_columns(rot_columns(pairs))) ^ xtime_bytes(pairs);
  endfunction

  // MixColumns turns a byte a, above a byte b, into a + 02 (a + b) + the sum of the column. This is
  // all but the term a. Where a + key is formed anyway it saves XORs, at the cost of a level.
  function automatic state_t mix_columns_change(state_t s);
    state_t pairs = s ^ rot_columns(s);
    state_t sums;
    for (int c = 0; c < 4; c++) sums[c] = {4{pairs[c][3] ^ pairs[c][1]}};
    return xtime_bytes(pairs) ^ sums;
  endfunction

  // Multiplication by a constant, then the linear part of inv_affine.
  function automatic matrix_t inv_affine_times(byte_t factor);
    matrix_t matrix;
    for (int i = 0; i < 8; i++) begin
      matrix[i] = inv_affine(multiply(factor, 8'h01 << i) ^ AffineConstant);
    end
    return matrix;
  endfunction

  localparam matrix_t InvAffineTimes4 = inv_affine_times(8'h04);
  localparam matrix_t InvAffineTimes9 = inv_affine_times(8'h09);

  // InvMixColumns (section 5.3.3), then inv_affine on every byte. In a column a, b, c, d the first
  // becomes a + 02 (a + b) + 04 (a + c) + 09 (a + b + c + d). The last two terms are the slowest,
  // and their matrices merged with that of inv_affine are no denser than it is alone.
  function automatic state_t inv_mix_columns_affine(state_t s);
    state_t rest;
    for (int c = 0; c < 4; c++) begin
      byte_t even = s[c][3] ^ s[c][1];
      byte_t odd = s[c][2] ^ s[c][0];
      byte_t nine = apply(InvAffineTimes9, even ^ odd);
      rest[c] = {2{nine ^ apply(InvAffineTimes4, even), nine ^ apply(InvAffineTimes4, odd)}};
    end
    return inv_affine_bytes(s ^ xtime_bytes(s ^ rot_columns(s))) ^ rest;
  endfunction

  // The constant that goes into round key `round`, from 1 to 10: section 5.2.
  function automatic byte_t rcon(int round);
    byte_t result = 8'h01;
    for (int i = 1; i < 10; i++) if (i < round) result = xtime(result);
    return result;
  endfunction

  // Inversion in GF(16), between the two bases that aes_sbox_gf4 describes.
  function automatic logic [3:0] invert_norm(logic [3:0] n);
    logic [3:0] inverse;
    inverse[0] = (~n[0] & n[2] & (n[1] | ~n[3])) | (n[3] & (~n[2] | (n[0] & ~n[1])));
    inverse[1] = (n[0] & ~n[2] & ~n[3]) | ((n[1] | n[2]) & (~n[1] | (~n[0] & n[3])));
    inverse[2] = (n[0] & n[2]) | (n[3] & (~n[1] | n[2]));
    inverse[3] = (n[0] | (n[1] & ~n[2])) & (~n[0] | ~n[1] | n[3]);
    return inverse;
  endfunction

endpackage
