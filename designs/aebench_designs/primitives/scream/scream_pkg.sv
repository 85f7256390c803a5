// The layers and constants of SCREAM v3's cipher.
//
// The inverse S-box is the S-box with row 0 inverted before and after it. Those inversions and the
// round constants all lie in row 0, and an L-box is linear, so in both directions they come down to
// one constant after each S-box layer. Row 0 leaves the S-box early, which hides the addition.
package scream_pkg;
  import cipher_pkg::*;

  typedef logic [15:0] row_t;
  typedef logic [15:0][7:0] state_t;  // By columns, with row 0 in the lowest bit of each.

  // Pass 0 adds the first tweakey, and passes 1 to Steps are the steps.
  typedef logic [$clog2(Steps+1)-1:0] pass_t;

  // What the second half of a pass does. Exactly one of the first three flags is set.
  typedef struct packed {
    logic       forward;   // L-box, and then the tweakey.
    logic       backward;  // The tweakey, and then the inverse L-box.
    logic       plain;     // The tweakey alone.
    logic       first;     // In pass 0.
    logic       decrypt;
    logic [2:0] tweak;     // One-hot: which of the tweak's three forms.
    pass_t      pass;
  } order_t;

  // What each input bit of a row contributes to the L-box's output.
  localparam row_t LBox[16] = '{
      'h385c, 'h52a9, 'h7bb3, 'h96c1, 'hd76d, 'h3ae0, 'he524, 'hfea5,
      'h464b, 'hf1af, 'ha133, 'h7f74, 'h6712, 'h7a6f, 'h701b, 'h8ab1
  };

  // Row i is bytes 2i and 2i + 1, little-endian.
  function automatic int place(int row, int column);
    return BlockBits - 8 * (2 * row + column / 8 + 1) + column % 8;
  endfunction

  function automatic state_t to_state(block_t block);
    state_t state;
    for (int j = 0; j < 16; j++) for (int i = 0; i < 8; i++) state[j][i] = block[place(i, j)];
    return state;
  endfunction

  function automatic block_t to_block(state_t state);
    block_t block;
    for (int j = 0; j < 16; j++) for (int i = 0; i < 8; i++) block[place(i, j)] = state[j][i];
    return block;
  endfunction

  typedef state_t term_t;
  `include "../../common/when.svh"

  function automatic state_t in_row_0(row_t row);
    state_t state;
    for (int j = 0; j < 16; j++) state[j] = 8'(row[j]);
    return state;
  endfunction

  // 0 2 0 B 3 0 0 A 1 E 0 6 A 4 5 2
  function automatic logic [3:0] f1(logic [3:0] x);
    logic t = x[0] ^ (x[2] & ~x[1]);
    logic u = x[1] ^ x[3];
    return {t & u, x[3] & (x[0] ^ (x[1] & x[2])), t, (t ^ x[3]) & (u ^ x[2])};
  endfunction

  // 0 2 C 7 5 F D 6 4 E 8 9 3 1 B A
  function automatic logic [3:0] f2(logic [3:0] x);
    logic t = x[2] ^ (x[0] & x[1]);
    logic u = x[3] ^ (x[1] | x[2]);
    return {x[1] ^ (x[0] & u), u, x[0] ^ (x[3] & t), t};
  endfunction

  // Three Feistel rounds on each column. The third function is the first with bit 0 inverted.
  function automatic state_t substitute(state_t state);
    for (int j = 0; j < 16; j++) begin
      state[j][7:4] ^= f1(state[j][3:0]);
      state[j][3:0] ^= f2(state[j][7:4]);
      state[j][7:4] ^= f1(state[j][3:0] ^ 4'd1);
    end
    return state;
  endfunction

  function automatic row_t round_constant(int round);
    return row_t'(2199 * round);
  endfunction

  // Added before a round's inverse L-box, this gives its constant and the inversion after it.
  function automatic row_t early_constant(int round);
    row_t late = ~round_constant(round);
    row_t early = '0;
    for (int j = 0; j < 16; j++) if (late[j]) early ^= LBox[j];
    return round < 0 ? '0 : early;
  endfunction

  typedef row_t [2**$bits(pass_t)-1:0] constants_t;

  // By pass, the constant after its first (0) or second (1) S-box layer.
  function automatic constants_t constants(logic decrypt, int layer);
    constants_t result = '0;
    for (int pass = 1; pass <= Steps; pass++) begin
      int done = 2 * (pass - 1) + layer;
      result[pass] = decrypt ? ~early_constant(2 * Steps - 2 - done) : round_constant(done);
    end
    return result;
  endfunction

  function automatic order_t order_for(pass_t pass, logic decrypt);
    order_t order = '{pass: pass, decrypt: decrypt, first: pass == '0, default: '0};
    order.plain = decrypt ? pass == pass_t'(Steps) : order.first;
    order.forward = !decrypt && !order.plain;
    order.backward = decrypt && !order.plain;
    for (int p = 0; p <= Steps; p++) begin
      if (pass == pass_t'(p)) order.tweak = decrypt ? 3'b1 << (Steps - p) % 3 : 3'b1 << p % 3;
    end
    return order;
  endfunction

  // A step takes the tweak's halves from (t0, t1) to (t0 ^ t1, t0), and three steps restore them.
  function automatic tweak_t tweak_form(logic [2:0] form, tweak_t tweak);
    logic [TweakBits/2-1:0] t0, t1;
    {t0, t1} = tweak;
    return when(form[0], {t0, t1}) | when(form[1], {t0 ^ t1, t0}) | when(form[2], {t1, t0 ^ t1});
  endfunction

endpackage
