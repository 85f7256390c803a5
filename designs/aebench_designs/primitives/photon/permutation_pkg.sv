// PHOTON's P196 as the modes see it. The cell in row r and column c is nibble 7 r + c of the state.
package permutation_pkg;

  localparam int StateBits = $bits(photon_pkg::cells_t);

  function automatic int call_cycles(int unroll);
    return photon_pkg::Rounds / unroll;
  endfunction

endpackage
