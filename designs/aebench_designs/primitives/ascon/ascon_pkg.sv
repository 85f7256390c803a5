// The layers of Ascon-p: NIST SP 800-232.
package ascon_pkg;

  localparam int Rounds = 12;

  typedef logic [63:0] word_t;
  typedef word_t [4:0] state_t;  // S0 is at the low end, and so is the first byte of a word.
  typedef logic [3:0] round_t;

  // What a round adds to S2. A shorter call runs the last of the twelve rounds.
  function automatic word_t round_constant(round_t round);
    return word_t'({~round, round});
  endfunction

  // The S-box, factored so that no path has more than two XORs.
  function automatic state_t substitute(state_t x);
    state_t y;
    word_t x04, x12, x23, x34;
    x04  = x[0] ^ x[4];
    x12  = x[1] ^ x[2];
    x23  = x[2] ^ x[3];
    x34  = x[3] ^ x[4];
    y[0] = (x[1] & ~x34) | (~x[1] & (x23 ^ x[0]));
    y[1] = x04 ^ (x12 | x23);
    y[2] = ~x12 ^ (x[4] & ~x[3]);
    y[3] = x12 ^ (x[0] | x34);
    y[4] = x34 ^ (x[1] & ~x04);
    return y;
  endfunction

  function automatic word_t rotate_right(word_t word, int count);
    return (word >> count) | (word << (64 - count));
  endfunction

  // The linear layer, plus `add`. As the fourth term of each sum, that makes it no deeper.
  function automatic state_t diffuse(state_t x, state_t add);
    localparam int First[5] = '{19, 61, 1, 10, 7};
    localparam int Second[5] = '{28, 39, 6, 17, 41};
    state_t y;
    for (int i = 0; i < 5; i++) begin
      y[i] = (x[i] ^ add[i]) ^ (rotate_right(x[i], First[i]) ^ rotate_right(x[i], Second[i]));
    end
    return y;
  endfunction

endpackage
