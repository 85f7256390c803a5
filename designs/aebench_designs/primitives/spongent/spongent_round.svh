// Spongent's round: Bogdanov et al., CHES 2011. The package that includes this file declares Width.

typedef logic [Width-1:0] state_t;
typedef logic [6:0] counter_t;

// The round counter, so many rounds on.
function automatic counter_t step_counter(counter_t counter, int rounds);
  for (int i = 0; i < rounds; i++) counter = {counter[5:0], counter[6] ^ counter[5]};
  return counter;
endfunction

// The table E D B 0 2 1 4 F 7 A 8 5 9 C 3 6, as two levels of gates on the input bits and their
// complements. Synthesis finds a larger circuit from the table itself.
function automatic logic [3:0] sbox(logic [3:0] x);
  logic [3:0] y;
  logic shared = x[1] | (x[2] & x[3]);
  y[0] = (x[0] ^ x[3]) ^ (x[1] & ~x[2]);
  y[1] = ((~x[3] | x[2]) & (x[3] | x[0])) ~^ (x[1] & (x[2] | x[3]));
  y[2] = ((~x[3] | x[0]) & (x[3] | x[2])) ~^ shared;
  y[3] = (((~x[3] | x[0]) & ~x[2]) | shared) &
      ((~x[3] & x[2] & x[0]) | ((~x[2] & ~x[0]) | ~x[1]));
  return y;
endfunction

function automatic state_t round(state_t state, counter_t counter);
  state_t moved;
  for (int i = 0; i < $bits(counter); i++) begin
    state[i] ^= counter[i];
    state[Width-1-i] ^= counter[i];
  end
  for (int j = 0; j < Width; j += 4) state[j+:4] = sbox(state[j+:4]);
  // Bit j goes to j Width / 4 modulo Width - 1, which deals each nibble out to the four quarters.
  for (int j = 0; j < Width; j++) moved[j%4*(Width/4)+j/4] = state[j];
  return moved;
endfunction
