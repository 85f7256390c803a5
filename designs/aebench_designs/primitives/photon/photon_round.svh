// PHOTON's round: Guo, Peyrin and Poschmann, CRYPTO 2011. The package that includes this file
// declares RowConstants, and includes photon_mix.svh first.

localparam int Rounds = 12;

typedef line_t [Side-1:0] cells_t;  // Indexed by row, then column.

// The round constant, so many rounds on.
function automatic cell_t step_constant(cell_t constant, int rounds);
  for (int i = 0; i < rounds; i++) constant = {constant[2:0], constant[3] ~^ constant[2]};
  return constant;
endfunction

localparam cell_t FirstConstant = 4'h1;

// PRESENT's table, C 5 6 B 9 0 A D 3 E F 8 4 7 1 2, as two levels of gates on the input bits and
// their complements. Synthesis finds a larger circuit from the table itself.
function automatic cell_t sbox(cell_t x);
  cell_t y;
  logic same = x[0] ~^ x[3];
  y[0] = same ~^ (x[2] & ~x[1]);
  y[1] = (((~x[1] | ~x[0]) & x[3]) | ((~x[3] | x[2]) & x[1])) & (same | ~x[2]);
  y[2] = (((~x[3] & ~x[2]) | x[1]) | ((x[2] | x[0]) & x[3])) &
      ((~x[3] & x[2] & x[0]) | ((~x[2] & ~x[0]) | ~x[1]));
  y[3] = (same | x[1]) & (((x[2] | x[0]) & ~x[3]) | ((x[3] | ~x[1]) & ~x[2]));
  return y;
endfunction

function automatic cells_t add_constants(cells_t state, cell_t constant);
  for (int r = 0; r < Side; r++) state[r][0] ^= constant ^ cell_t'(RowConstants[r]);
  return state;
endfunction

// The rest of a round: SubCells, ShiftRows and MixColumnsSerial.
function automatic cells_t substitute_and_mix(cells_t state);
  cells_t next;
  for (int c = 0; c < Side; c++) begin
    line_t column;
    for (int r = 0; r < Side; r++) column[r] = sbox(state[r][(c+r)%Side]);
    column = mix(column);
    for (int r = 0; r < Side; r++) next[r][c] = column[r];
  end
  return next;
endfunction
