// What the two states of ISAP-A-128a share. Its words are big-endian, like the ports.
package isap_pkg;

  import ascon_pkg::*;

  localparam round_t LastRound = round_t'(Rounds - 1);

  // The first two words of a state, as one string.
  typedef struct packed {word_t first, second;} pair_t;

  // The first byte of an initial value.
  typedef enum logic [7:0] {
    ForMac       = 8'd1,
    ForMacKey    = 8'd2,
    ForCipherKey = 8'd3
  } purpose_e;

  // Words 2 to 4 of a new state. The initial value lists key size, rates and rounds.
  function automatic word_t [4:2] initial_value(purpose_e purpose);
    word_t value = {purpose, 8'd128, 8'd64, 8'd1, 8'd12, 8'd1, 8'd6, 8'd12};
    return {128'b0, value ^ round_constant('0)};
  endfunction

  // A round, and then `add`. Both states already hold the constant of the round that is to run,
  // which keeps that XOR away from the S-boxes. No one else reads the word that has it.
  function automatic state_t round(state_t state, round_t next_round, state_t add);
    add[2] ^= round_constant(next_round);
    return diffuse(substitute(state), add);
  endfunction

endpackage
