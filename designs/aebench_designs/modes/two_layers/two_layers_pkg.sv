// The terms in which COPA and COLM steer two_layers.
package two_layers_pkg;
  import cipher_pkg::*;

  // A factor in GF(2^128): its coefficients of x^2, x, 1 and 1/x.
  typedef logic [3:0] factor_t;

  localparam factor_t Times1 = 4'b001_0;
  localparam factor_t Times2 = 4'b010_0;
  localparam factor_t Times3 = 4'b011_0;
  localparam factor_t Times7 = 4'b111_0;

  // The way that blocks take.
  typedef struct packed {
    logic onward;   // Through both layers; otherwise through the first alone.
    logic inverse;
  } route_t;

  localparam route_t RouteAside = '{onward: 1'b0, inverse: 1'b0};
  localparam route_t RouteForward = '{onward: 1'b1, inverse: 1'b0};
  localparam route_t RouteInverse = '{onward: 1'b1, inverse: 1'b1};

  // What a mode asks of the input side in one cycle.
  typedef struct packed {
    logic    use_beat;  // The operand has the beat's bytes,
    logic    use_pad;   // the padding behind them,
    logic    use_sum;   // or the checksum; with none of these it is zero.
    logic    offer;     // The operand may enter the first layer.
    logic    ordinary;  // It is a text block before the last.
    factor_t factor;    // Multiplies the input mask,
    logic    copy;      // unless that takes the output mask's value.
    logic    open;      // From now on blocks go through both layers. Only when drained.
    logic    inverse;   // With open, their direction.
    logic    finish;    // The operation has no more blocks.
  } feed_t;

  typedef block_t term_t;
  `include "../../common/when.svh"

endpackage
