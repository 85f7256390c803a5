// The layers of PRIMATE-120's permutation p1: Andreeva and others, PRIMATEs v1.
//
// The feedback polynomial of MixColumns is a palindrome, so MixColumns undoes itself on a state
// that is turned upside down. The inverse layers therefore work on such a state.
package primate_pkg;

  localparam int Rows = 7;
  localparam int Columns = 8;
  localparam int Rounds = 12;

  // A row is held as five slices, each with one bit of every element, which simulates much faster.
  // Column 0 is at the top of a slice.
  typedef logic [4:0] element_t;
  typedef element_t [Columns-1:0] elements_t;
  typedef logic [4:0][Columns-1:0] row_t;
  typedef row_t [Rows-1:0] state_t;  // Indexed by row.

  localparam int Shifts[Rows] = '{0, 1, 2, 3, 4, 5, 7};
  localparam element_t Constants[Rounds] = '{1, 2, 5, 10, 21, 11, 23, 14, 29, 27, 22, 12};

  function automatic row_t sliced(elements_t elements);
    row_t row;
    for (int b = 0; b < 5; b++) for (int c = 0; c < Columns; c++) row[b][c] = elements[c][b];
    return row;
  endfunction

  function automatic elements_t unsliced(row_t row);
    elements_t elements;
    for (int b = 0; b < 5; b++) for (int c = 0; c < Columns; c++) elements[c][b] = row[b][c];
    return elements;
  endfunction

  function automatic row_t rotate_left(row_t row, int count);
    for (int b = 0; b < 5; b++) row[b] = (row[b] << count) | (row[b] >> (Columns - count));
    return row;
  endfunction

  // SubElements and ShiftRows.
  function automatic state_t substitute(state_t x);
    for (int r = 0; r < Rows; r++) x[r] = rotate_left(primate_sbox_pkg::sbox(x[r]), Shifts[r]);
    return x;
  endfunction

  // Their inverse, upside down.
  function automatic state_t unsubstitute(state_t x);
    for (int r = 0; r < Rows; r++) begin
      x[r] = rotate_left(primate_sbox_pkg::inverse_sbox(x[r]), Columns - Shifts[Rows-1-r]);
    end
    return x;
  endfunction

  // ConstantAddition, to row 1 and column 1.
  function automatic state_t add_constant(state_t x, element_t constant, bit upside_down);
    for (int b = 0; b < 5; b++) x[upside_down?Rows-2 : 1][b][Columns-2] ^= constant[b];
    return x;
  endfunction

endpackage
