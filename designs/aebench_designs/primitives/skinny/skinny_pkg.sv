// The round and the tweakey schedule of SKINNY-128-384+: the Romulus specification, version 1.3.
package skinny_pkg;

  typedef logic [7:0] cell_t;
  // verilator lint_off ASCRANGE
  typedef cell_t [0:3] row_t;
  typedef cell_t [0:7] half_t;  // Two rows.
  typedef cell_t [0:15] block_t;
  // verilator lint_on ASCRANGE

  // The eight steps of the specification, with each result named by the bit at which it ends.
  // Bits 0 and 4 come last and feed no other, so they get their part of `add` ahead of their NORs.
  function automatic cell_t sbox(cell_t x, cell_t add);
    logic y0, y1, y2, y3, y4, y5, y6, y7;
    y6 = x[4] ^ ~(x[7] | x[6]);
    y5 = x[0] ^ ~(x[3] | x[2]);
    y2 = x[6] ^ ~(x[2] | x[1]);
    y7 = x[5] ^ ~(y6 | y5);
    y3 = x[1] ^ ~(y5 | x[3]);
    y1 = x[7] ^ ~(y7 | y2);
    y4 = (x[3] ^ add[4]) ^ ~(y7 | y6);
    y0 = (x[2] ^ add[0]) ^ ~(y3 | y1);
    return {y7, y6, y5, y4, y3, y2, y1, y0} ^ (add & 8'hee);
  endfunction

  function automatic row_t rotate_right(row_t row, int cells);
    return row_t'({row, row} >> 8 * cells);
  endfunction

  // `tweakey` is the sum of the top halves of TK1, TK2 and TK3.
  function automatic block_t round(block_t state, half_t tweakey, logic [5:0] constant);
    row_t a, b, c, d;
    block_t add;
    add = {tweakey ^ {4'b0, constant[3:0], 30'b0, constant[5:4], 24'b0}, 8'h02, 56'b0};
    for (int i = 0; i < 16; i++) state[i] = sbox(state[i], add[i]);
    a = state[0:3];
    b = rotate_right(state[4:7], 1);
    c = rotate_right(state[8:11], 2);
    d = rotate_right(state[12:15], 3);
    return {a ^ (c ^ d), a, b ^ c, a ^ c};
  endfunction

  // A round exchanges the halves of a tweakey block, and shuffles the one that comes to the top.
  // The shuffle is one cycle through all eight cells.
  function automatic half_t shuffle(half_t half, int times);
    for (int i = 0; i < times; i++) begin
      half = {half[1], half[7], half[0], half[5], half[2], half[6], half[4], half[3]};
    end
    return half;
  endfunction

  // The LFSR of TK2 or TK3. Both have the period 30.
  function automatic cell_t lfsr(int tk, cell_t x, int times);
    for (int i = 0; i < times; i++) x = tk == 2 ? {x[6:0], x[7] ^ x[5]} : {x[0] ^ x[6], x[7:1]};
    return x;
  endfunction

  function automatic block_t advance(int tk, block_t tweakey, int rounds);
    for (int i = 0; i < rounds; i++) begin
      tweakey = {shuffle(tweakey[8:15], 1), tweakey[0:7]};
      for (int j = 0; j < 8; j++) tweakey[j] = lfsr(tk, tweakey[j], 1);
    end
    return tweakey;
  endfunction

endpackage
