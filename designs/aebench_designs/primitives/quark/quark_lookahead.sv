// One step of d-Quark, with most of its feedback summed in the two cycles before.
//
// The registers only shift, so a tap's value is known early: it sits one or two places higher. Only
// Y78 and Y79 are not, since a mode may absorb into them. Their coefficients are computed instead.
module quark_lookahead
  import quark_pkg::*;
(
    input  registers_t registers_i,
    input  ahead_t     ahead_i,
    input  logic       next_l0_i,    // L0 in the next step.
    output registers_t registers_o,
    output ahead_t     ahead_o
);

  half_t x, y;
  assign {y, x} = registers_i;

  // The next step's Y, for either value of the taps that are not yet known.
  half_t y_with_zeros, y_with_ones;
  always_comb begin
    y_with_zeros = y >> 1;
    y_with_ones = y >> 1;
    y_with_zeros[79:78] = 2'b00;
    y_with_ones[79:78] = 2'b11;
  end

  feedback_t f_now, f_next, g_with_zeros, g_with_ones, g_after;
  filter_t h_with_zeros, h_with_ones, h_after;

  assign f_now        = feedback(tap(x, FTaps));
  assign f_next       = feedback(tap(x >> 1, FTaps));
  assign g_with_zeros = feedback(tap(y_with_zeros, GTaps));
  assign g_with_ones  = feedback(tap(y_with_ones, GTaps));
  assign g_after      = feedback(tap(y >> 2, GTaps));
  assign h_with_zeros = filter(x >> 1, y_with_zeros, next_l0_i);
  assign h_with_ones  = filter(x >> 1, y_with_ones, next_l0_i);
  assign h_after      = filter(x >> 2, y >> 2, 1'b0);

  assign ahead_o = '{
          g_low: g_after.low,
          h_linear_x: h_after.linear_x,
          h_linear_y: h_after.linear_y,
          f_low: f_next.low,
          f_high: f_next.high,
          g_base: (ahead_i.g_low ^ g_with_zeros.middle) ^ g_with_zeros.high,
          g_slope: g_with_zeros.high ^ g_with_ones.high,
          h_base_n: (ahead_i.h_linear_x ^ ahead_i.h_linear_y) ~^ h_with_zeros.nonlinear,
          h_slope_n: h_with_zeros.nonlinear ~^ h_with_ones.nonlinear
      };

  logic f, g, h;
  assign f = (ahead_i.f_low ^ ahead_i.f_high) ^ f_now.middle;
  assign g = ahead_i.g_base ^ (y[78] & ahead_i.g_slope);
  assign h = ~ahead_i.h_base_n ^ (y[79] & ~ahead_i.h_slope_n);

  assign registers_o = '{x: {f ^ (y[0] ^ h), x[87:1]}, y: {g ^ h, y[87:1]}};

  // Each part is used in one cycle only.
  logic unused_parts;
  assign unused_parts = ^{f_now, f_next, g_with_zeros, g_with_ones, g_after,
                          h_with_zeros, h_with_ones, h_after};

endmodule
