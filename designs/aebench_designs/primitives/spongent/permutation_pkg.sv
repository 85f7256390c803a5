// Spongent's 176-bit permutation as the modes see it. Bits are numbered as by its designers.
package permutation_pkg;

  localparam int StateBits = spongent_pkg::Width;

  function automatic int call_cycles(int unroll);
    return spongent_pkg::Rounds / unroll;
  endfunction

endpackage
