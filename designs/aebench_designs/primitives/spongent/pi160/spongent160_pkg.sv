// The round of Spongent-pi[160], the permutation of Elephant's Dumbo.
package spongent160_pkg;

  localparam int Width = 160;
  localparam int Rounds = 80;

  `include "../spongent_round.svh"

  localparam counter_t CounterSeed = 7'h75;

endpackage
