// d-Quark's permutation as the modes see it. From the top bit down, the state is X0..X87, Y0..Y87.
package permutation_pkg;

  localparam int StateBits = quark_pkg::Width;

  function automatic int call_cycles(int unroll);
    return quark_pkg::Steps / unroll;
  endfunction

endpackage
