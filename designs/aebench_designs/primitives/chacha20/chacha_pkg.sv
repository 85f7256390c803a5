// The ChaCha round: RFC 8439, sections 2.1 to 2.3. Every string has its first byte at the low end.
package chacha_pkg;

  localparam int Rounds = 20;

  typedef logic [31:0] word_t;
  typedef word_t [3:0] row_t;
  typedef row_t [3:0] matrix_t;

  // The text "expand 32-byte k".
  localparam row_t Constants = {32'h6b206574, 32'h79622d32, 32'h3320646e, 32'h61707865};

  function automatic matrix_t starting_state(logic [255:0] key, word_t counter, logic [95:0] nonce);
    return {nonce, counter, key, Constants};
  endfunction

  function automatic word_t rotate_left(word_t w, int places);
    return (w << places) | (w >> (32 - places));
  endfunction

  // The carry into each bit of a + b, by Sklansky's tree of five levels. Four adders in a row set
  // the clock, and synthesis would give each a tree of eight.
  function automatic word_t carries(word_t a, word_t b);
    word_t generates = a & b;
    word_t passes = a | b;
    for (int span = 1; span < 32; span *= 2) begin
      for (int i = span; i < 32; i++) begin
        if (i / span % 2 == 1) begin
          generates[i] |= passes[i] & generates[i-i%span-1];
          passes[i] &= passes[i-i%span-1];
        end
      end
    end
    return generates << 1;
  endfunction

  // a += b; d ^= a; d <<<= places. It gives {a, d}, in both of which the carries come last.
  function automatic word_t [1:0] add_xor_rotate(word_t a, word_t b, word_t d, int places);
    word_t carry = carries(a, b);
    return {(a ^ b) ^ carry, rotate_left((d ^ (a ^ b)) ^ carry, places)};
  endfunction

  // Section 2.1.
  function automatic row_t quarter_round(word_t a, word_t b, word_t c, word_t d);
    {a, d} = add_xor_rotate(a, b, d, 16);
    {c, b} = add_xor_rotate(c, d, b, 12);
    {a, d} = add_xor_rotate(a, b, d, 8);
    {c, b} = add_xor_rotate(c, d, b, 7);
    return {d, c, b, a};
  endfunction

  // A column round, after which word i of row r changes places with word r - i. That makes columns
  // of the diagonals, and the second time it puts all words back. So this one round, with no
  // multiplexer, serves as both the column round and the diagonal round.
  function automatic matrix_t mirrored_round(matrix_t m);
    matrix_t result;
    for (int i = 0; i < 4; i++) begin
      row_t column = quarter_round(m[0][i], m[1][i], m[2][i], m[3][i]);
      for (int r = 0; r < 4; r++) result[r][(4+r-i)%4] = column[r];
    end
    return result;
  endfunction

  function automatic row_t add_rows(row_t a, row_t b);
    row_t sum;
    for (int i = 0; i < 4; i++) sum[i] = a[i] + b[i];
    return sum;
  endfunction

endpackage
