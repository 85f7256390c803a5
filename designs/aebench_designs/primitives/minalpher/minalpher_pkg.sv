// The layers of Minalpher-P, version 1.1: 17 rounds and a half round.
package minalpher_pkg;

  localparam int StateBits = 256;

  typedef logic [StateBits-1:0] block_t;
  typedef logic [3:0] nibble_t;

  // Row, matrix and column. The first byte is the top one, so all three count downwards: matrix A
  // is [1], and the specification's row 0 is [3].
  typedef nibble_t [3:0][1:0][7:0] state_t;

  // For rows 0 to 3 of A, the column from which each nibble comes, a digit for each.
  localparam logic [31:0] Shuffles[4] = '{'h67102345, 'h45017623, 'h32456701, 'h23670154};

  typedef block_t term_t;
  `include "../../common/when.svh"

  // B 3 4 1 2 8 C F 5 D E 0 6 9 A 7
  function automatic nibble_t sbox(nibble_t x);
    localparam logic [63:0] Table = 64'hb34128cf5de069a7;
    return Table[{~x, 2'b0}+:4];
  endfunction

  // SubNibbles, ShuffleRows and SwapMatrices. B is shuffled as A is two rows further on.
  function automatic state_t half_round(state_t state);
    state_t result;
    for (int r = 0; r < 4; r++) begin
      for (int j = 0; j < 8; j++) begin
        result[3-r][0][j] = sbox(state[3-r][1][~Shuffles[r][4*j+:3]]);
        result[3-r][1][j] = sbox(state[3-r][0][~Shuffles[r^2][4*j+:3]]);
      end
    end
    return result;
  endfunction

  function automatic state_t xor_matrix(state_t state);
    for (int r = 0; r < 4; r++) state[r][0] ^= state[r][1];
    return state;
  endfunction

  // MixColumns, and the constant for round k. Opposite rows share the sum of their neighbours.
  function automatic state_t mix_columns(state_t state, nibble_t k);
    state_t result, marked = state;
    for (int r = 0; r < 4; r++) begin
      for (int j = 0; j < 4; j++) marked[3-r][0][7-j] ^= k ^ nibble_t'(r ^ j);
    end
    for (int r = 0; r < 4; r++) result[r] = marked[r] ^ (state[r^1] ^ state[r^3]);
    return result;
  endfunction

endpackage
