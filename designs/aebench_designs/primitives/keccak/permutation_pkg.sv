// Keccak-f[200] as the modes see it. Bit z of lane (x, y) is bit 8 (x + 5 y) + z of the state.
package permutation_pkg;

  localparam int StateBits = $bits(keccak_pkg::lanes_t);

  function automatic int call_cycles(int unroll);
    return keccak_pkg::Rounds / unroll;
  endfunction

endpackage
