// SCREAM's tweakable cipher with 10 steps, as the modes see it: docs/interfaces.md.
package cipher_pkg;

  localparam int BlockBits = 128;
  localparam int KeyBits = 128;
  localparam int TweakBits = 128;
  localparam int Steps = 10;
  localparam int DefaultSbox = sbox_pkg::SboxTable;

  typedef logic [BlockBits-1:0] block_t;
  typedef logic [KeyBits-1:0] key_t;
  typedef logic [TweakBits-1:0] tweak_t;

  // Unroll counts steps, of two rounds each. The first tweakey has a cycle to itself.
  function automatic int block_cycles(int unroll);
    return Steps / unroll + 1;
  endfunction

endpackage
