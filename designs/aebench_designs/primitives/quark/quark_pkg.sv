// The step of d-Quark's permutation: Aumasson, Henzen, Meier and Naya-Plasencia, CHES 2010.
//
// The designers give f, g and h as sums of monomials. Here they are factored, since u + u v is one
// gate, u & ~v, and cut into the parts that quark_lookahead computes in different cycles.
package quark_pkg;

  localparam int Steps = 704;

  typedef logic [87:0] half_t;  // Bit i is X_i or Y_i.
  typedef logic [9:0] counter_t;  // Bit i is L_i.

  typedef struct packed {
    half_t y;
    half_t x;
  } registers_t;

  localparam int Width = $bits(registers_t);

  // The rate ends at Y87, which the permutation interface wants at bit 0.
  function automatic logic [Width-1:0] mirror(logic [Width-1:0] bits);
    logic [Width-1:0] mirrored;
    for (int i = 0; i < Width; i++) mirrored[i] = bits[Width-1-i];
    return mirrored;
  endfunction

  localparam counter_t CounterSeed = '1;

  // L, so many steps on.
  function automatic counter_t step_counter(counter_t l, int steps);
    for (int i = 0; i < steps; i++) l = {l[0] ^ l[3], l[9:1]};
    return l;
  endfunction

  // f and g are one function of thirteen taps, here in the order of f's.
  typedef struct packed {logic a, b, c, d, e, f, g, h, i, j, k, m, n;} taps_t;

  localparam int FTaps[13] = '{0, 11, 18, 19, 27, 36, 42, 47, 58, 64, 67, 71, 79};
  localparam int GTaps[13] = '{0, 9, 20, 19, 25, 38, 44, 47, 54, 63, 67, 69, 78};

  function automatic taps_t tap(half_t half, int positions[13]);
    logic [12:0] taps;
    for (int i = 0; i < 13; i++) taps[12-i] = half[positions[i]];
    return taps;
  endfunction

  typedef struct packed {
    logic low;     // The terms without m and n.
    logic middle;  // The others without n.
    logic high;
  } feedback_t;

  function automatic feedback_t feedback(taps_t t);
    feedback_t part;
    // a + c + j + k, b + bd + bdefg, and e + efg + efghik.
    part.low = ((t.a ^ t.c) ^ (t.j ^ t.k)) ^
        ((t.b & ~(t.d & ~(t.e & t.f & t.g))) ^ (t.e & ~(t.f & t.g & ~(t.h & t.i & t.k))));
    // g + h + gh + ghkm.
    part.middle = (t.g | t.h) & ~(t.g & t.h & t.k & t.m);
    // f + bfin, m + mn + demn, and i + ikm + hikmn.
    part.high = (t.f & ~(t.b & t.i & t.n)) ^ (t.m & ~(t.n & ~(t.d & t.e))) ^
        (t.i & ~(t.k & t.m & ~(t.h & t.n)));
    return part;
  endfunction

  typedef struct packed {
    logic linear_x;
    logic linear_y;
    logic nonlinear;  // With L0, X35 and Y79, which are also factors.
  } filter_t;

  // h.
  function automatic filter_t filter(half_t x, half_t y, logic l0);
    filter_t part;
    logic unused_bits = ^{x, y};  // Most bits are no tap.
    part.linear_x = ^{x[1], x[5], x[40], x[48], x[72]};
    part.linear_y = ^{y[2], y[12], y[24], y[55], y[61]};
    part.nonlinear = ((l0 | x[35]) & ~(l0 & x[35] & x[57] & y[79])) ^
        (x[68] & (x[57] | y[4])) ^ (x[35] & x[57] & y[4]) ^
        (y[79] & ~(x[68] ^ (x[57] & y[4])));
    return part;
  endfunction

  function automatic registers_t step(registers_t r, logic l0);
    logic f, g, h;
    f = ^feedback(tap(r.x, FTaps));
    g = ^feedback(tap(r.y, GTaps));
    h = ^filter(r.x, r.y, l0);
    return '{x: {r.y[0] ^ f ^ h, r.x[87:1]}, y: {g ^ h, r.y[87:1]}};
  endfunction

  // What quark_lookahead keeps beside the state. All is zero for a state that is zero below Y70.
  typedef struct packed {
    // Parts of the step after this one.
    logic g_low, h_linear_x, h_linear_y;
    // Parts of this step: g = g_base + Y78 g_slope, and h = ~h_base_n + Y79 ~h_slope_n.
    logic f_low, f_high, g_base, g_slope, h_base_n, h_slope_n;
  } ahead_t;

  // Y70 to Y87: the bits that may change between calls without making ahead_t stale.
  localparam int MaxRateBitsAhead = 18;

endpackage
