// The steps of mCrypton-96: Lim and Korkishko, WISA 2005. The key schedule uses only S0.
package mcrypton_pkg;

  import mcrypton_sbox_pkg::*;

  typedef logic [3:0] nibble_t;
  // The first nibble is the top one, so row r and column c have the indices 3 - r and 3 - c.
  typedef nibble_t [3:0] word_t;
  typedef word_t [3:0] state_t;

  typedef struct packed {word_t u0, u1, u2, u3, u4, u5;} key_state_t;

  // Row r and column c have S-box (r + c) mod 4.
  function automatic state_t gamma(state_t a);
    state_t result;
    for (int i = 0; i < 4; i++) begin
      result[i][(6-i)%4] = s0(a[i][(6-i)%4]);
      result[i][(5-i)%4] = s1(a[i][(5-i)%4]);
      result[i][(4-i)%4] = s2(a[i][(4-i)%4]);
      result[i][3-i] = s3(a[i][3-i]);
    end
    return result;
  endfunction

  // pi(a) ^ key. Bit b of row r and column c sums bit b of the column's rows, all but the row
  // (b - r - c) mod 4. The key takes the place of that row, so it costs no further level of XORs.
  function automatic state_t pi_add(state_t a, state_t key);
    state_t result;
    for (int i = 0; i < 4; i++) begin
      for (int j = 0; j < 4; j++) begin
        for (int b = 0; b < 4; b++) begin
          logic [1:0] skip = 2'(9 - b - i - j);
          result[i][j][b] = (a[skip^1][j][b] ^ key[i][j][b]) ^ (a[skip^2][j][b] ^ a[skip^3][j][b]);
        end
      end
    end
    return result;
  endfunction

  function automatic state_t pi(state_t a);
    return pi_add(a, '0);
  endfunction

  function automatic state_t tau(state_t a);
    state_t result;
    for (int i = 0; i < 4; i++) for (int j = 0; j < 4; j++) result[i][j] = a[j][i];
    return result;
  endfunction

  // The step that follows the last round.
  function automatic state_t phi(state_t a);
    return tau(pi(tau(a)));
  endfunction

  // Moves every row two places. As S-box i + 2 undoes S-box i, gamma between two such moves is the
  // inverse of gamma.
  function automatic state_t swap_rows(state_t a);
    return {a[1:0], a[3:2]};
  endfunction

  function automatic state_t swap_columns(state_t a);
    return tau(swap_rows(tau(a)));
  endfunction

  function automatic word_t rotated(logic [15:0] w, int by);
    return w << by | w >> (16 - by);
  endfunction

  // The key register after `steps` updates, which may be negative. This is only wiring.
  function automatic key_state_t key_steps(key_state_t k, int steps);
    for (int i = 0; i < steps; i++) begin
      k = {k.u5, rotated(k.u0, 3), k.u1, k.u2, rotated(k.u3, 8), k.u4};
    end
    for (int i = 0; i > steps; i--) begin
      k = {rotated(k.u1, 13), k.u2, k.u3, rotated(k.u4, 8), k.u5, k.u0};
    end
    return k;
  endfunction

  // x^round in GF(16), modulo x^4 + x + 1.
  function automatic nibble_t round_constant(int round);
    nibble_t c = 4'h1;
    for (int i = 0; i < round; i++) c = {c[2:1], c[0] ^ c[3], c[3]};
    return c;
  endfunction

  // What is added to the diagonal of a round key.
  function automatic word_t diagonal(word_t u0, nibble_t constant);
    word_t result;
    for (int i = 0; i < 4; i++) result[i] = s0(u0[i]) ^ constant;
    return result;
  endfunction

  function automatic state_t round_key(state_t rows, word_t addend);
    for (int i = 0; i < 4; i++) rows[i][i] ^= addend[i];
    return rows;
  endfunction

  // Round key `round`, straight from the cipher's key.
  function automatic state_t fixed_round_key(key_state_t key, int round);
    key = key_steps(key, round);
    return round_key({key.u1, key.u2, key.u3, key.u4}, diagonal(key.u0, round_constant(round)));
  endfunction

endpackage
