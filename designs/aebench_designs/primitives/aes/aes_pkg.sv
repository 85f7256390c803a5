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

  function automatic byte_t multiply(byte_t a, byte_t b);
    byte_t product = '0;
    for (int i = 7; i >= 0; i--) product = xtime(product) ^ (a & {8{b[i]}});
    return product;
  endfunction

  // The S-box is inversion in the field, then this map: section 5.1.1. Of the five terms of a bit,
  // four are two sums of neighbours, which other bits share.
  function automatic byte_t affine(byte_t b);
    byte_t pairs = b ^ {b[6:0], b[7]};
    return (pairs ^ {b[3:0], b[7:4]}) ^ {pairs[5:0], pairs[7:6]} ^ 8'h63;
  endfunction

  function automatic byte_t inv_affine(byte_t b);
    return {b[6:0], b[7]} ^ {b[4:0], b[7:5]} ^ {b[1:0], b[7:2]} ^ 8'h05;
  endfunction

  // The S-box, or inversion alone, for all 256 inputs, from the powers of the generator 03.
  function automatic byte_t [255:0] sbox_table(bit with_affine);
    byte_t [254:0] power;
    byte_t [255:0] result;
    power[0] = 8'h01;
    for (int i = 1; i < 255; i++) power[i] = power[i-1] ^ xtime(power[i-1]);
    result[0] = with_affine ? affine('0) : '0;
    for (int i = 0; i < 255; i++) begin
      result[power[i]] = with_affine ? affine(power[(255-i)%255]) : power[(255-i)%255];
    end
    return result;
  endfunction

  function automatic state_t affine_bytes(state_t s);
    state_t result;
    for (int c = 0; c < 4; c++) for (int r = 0; r < 4; r++) result[c][r] = affine(s[c][r]);
    return result;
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

  // InvMixColumns(s) is MixColumns(s ^ inv_mix_offset(s)), since the polynomial of section 5.3.3
  // is that of MixColumns times 04 x^2 + 05.
  function automatic state_t inv_mix_offset(state_t s);
    return xtime_bytes(xtime_bytes(s ^ rot_columns(rot_columns(s))));
  endfunction

  // The constant that goes into round key `round`, from 1 to 10: section 5.2.
  function automatic byte_t rcon(int round);
    byte_t result = 8'h01;
    for (int i = 1; i < 10; i++) if (i < round) result = xtime(result);
    return result;
  endfunction

endpackage
