// The round of Spongent-160/160/16.
package spongent_pkg;

  localparam int Width = 176;
  localparam int Rounds = 90;

  `include "spongent_round.svh"

  localparam counter_t CounterSeed = 7'h45;

endpackage
