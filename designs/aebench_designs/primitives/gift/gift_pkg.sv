// The round and the key schedule of GIFT-128, bit-sliced as in the GIFT-COFB specification.
package gift_pkg;

  typedef logic [31:0] word_t;
  // verilator lint_off ASCRANGE
  typedef word_t [0:3] block_t;  // S0 to S3; or a key, with W0 and W1 in its first word.
  // verilator lint_on ASCRANGE

  // Each output has a formula of its own, which is half as deep as the specification's sequence.
  function automatic block_t sub_cells(block_t s, block_t add);
    block_t y;
    y[0] = (s[2] ~^ s[3]) ^ (s[0] | s[1]);
    y[1] = (s[3] ^ add[1]) ^ (s[0] & ~s[1] | ~s[0] & s[2]);
    y[2] = (s[1] ^ s[2] ^ add[2]) ^ (s[3] & (s[0] ^ (s[1] & ~s[2])));
    y[3] = (s[0] ^ add[3]) ^ (s[3] & (s[1] ^ (s[0] & s[2])));
    y[0] ^= add[0];
    return y;
  endfunction

  // Where PermBits takes bit j of Si.
  function automatic int place(int i, int j);
    return j / 4 + 8 * ((i - j) & 3);
  endfunction

  // The round key and the constant are added ahead of PermBits, beside the S-boxes' early terms.
  function automatic block_t round(block_t s, logic [63:0] uv, logic [5:0] constant);
    block_t round_key, add, result;
    round_key = {32'b0, uv[31:0], uv[63:32], 1'b1, 25'b0, constant};
    for (int i = 0; i < 4; i++) begin
      for (int j = 0; j < 32; j++) add[i][j] = round_key[i][place(i, j)];
    end
    s = sub_cells(s, add);
    for (int i = 0; i < 4; i++) begin
      for (int j = 0; j < 32; j++) result[i][place(i, j)] = s[i][j];
    end
    return result;
  endfunction

  // What the key schedule does to a word in so many passes, each of four rounds.
  function automatic word_t rotate_halves(word_t word, int passes);
    return {16'({2{word[31:16]}} >> 2 * passes % 16), 16'({2{word[15:0]}} >> 12 * passes % 16)};
  endfunction

  function automatic block_t next_key(block_t key);
    return {rotate_halves(key[3], 1), key[0:2]};
  endfunction

endpackage
