// The round of PHOTON's P196: Guo, Peyrin and Poschmann, CRYPTO 2011.
package photon_pkg;

  localparam int Side = 7;
  localparam int Rounds = 12;

  typedef logic [3:0] cell_t;
  typedef cell_t [Side-1:0] line_t;  // A row or a column.
  typedef line_t [Side-1:0] cells_t;  // Indexed by row, then column.

  // The round constant, so many rounds on.
  function automatic cell_t step_constant(cell_t constant, int rounds);
    for (int i = 0; i < rounds; i++) constant = {constant[2:0], constant[3] ~^ constant[2]};
    return constant;
  endfunction

  localparam cell_t FirstConstant = 4'h1;

  // In these tables the entry for 0 is the leftmost digit.
  localparam line_t RowConstants = 28'h0125364;
  localparam line_t Feedback = 28'h1461164;
  localparam cell_t [15:0] Sbox = 64'hC56B_90AD_3EF8_4712;

  // The product in GF(16), modulo x^4 + x + 1.
  function automatic cell_t multiply(cell_t a, cell_t b);
    cell_t product = '0;
    for (int i = 3; i >= 0; i--) begin
      product = {product[2:0], 1'b0} ^ (product[3] ? 4'h3 : '0) ^ (b[i] ? a : '0);
    end
    return product;
  endfunction

  // MixColumnsSerial as its designers state it: seven steps of a feedback shift register.
  function automatic line_t mix_serially(line_t column);
    for (int step = 0; step < Side; step++) begin
      cell_t bottom = '0;
      for (int k = 0; k < Side; k++) bottom ^= multiply(column[k], Feedback[Side-1-k]);
      column = {bottom, column[Side-1:1]};
    end
    return column;
  endfunction

  // The same map as a binary matrix: for each output bit, the input bits that it sums.
  localparam int LineBits = $bits(line_t);
  typedef logic [LineBits-1:0][LineBits-1:0] matrix_t;

  function automatic matrix_t mix_matrix();
    matrix_t matrix;
    for (int from = 0; from < LineBits; from++) begin
      logic [LineBits-1:0] image = mix_serially(line_t'(1) << from);
      for (int to = 0; to < LineBits; to++) matrix[to][from] = image[to];
    end
    return matrix;
  endfunction

  localparam matrix_t MixMatrix = mix_matrix();

  // Seven serial steps would be some twenty gates deep. This sums each cell's share first: a cell
  // has only eleven sums of two or more bits, and all 28 outputs draw on those.
  function automatic line_t mix(line_t column);
    logic [LineBits-1:0] mixed;
    for (int to = 0; to < LineBits; to++) begin
      logic [Side-1:0] shares;
      for (int k = 0; k < Side; k++) shares[k] = ^(column[k] & MixMatrix[to][4*k+:4]);
      mixed[to] = ^shares;
    end
    return mixed;
  endfunction

  // AddConstants, SubCells, ShiftRows and MixColumnsSerial.
  function automatic cells_t round(cells_t state, cell_t constant);
    cells_t next;
    for (int r = 0; r < Side; r++) state[r][0] ^= constant ^ RowConstants[Side-1-r];
    for (int c = 0; c < Side; c++) begin
      line_t column;
      for (int r = 0; r < Side; r++) column[r] = Sbox[~state[r][(c+r)%Side]];
      column = mix(column);
      for (int r = 0; r < Side; r++) next[r][c] = column[r];
    end
    return next;
  endfunction

endpackage
