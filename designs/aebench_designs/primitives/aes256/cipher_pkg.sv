// AES-256, as the modes see it: docs/interfaces.md.
package cipher_pkg;

  localparam int BlockBits = 128;
  localparam int KeyBits = 256;
  localparam int TweakBits = 1;
  localparam int Rounds = 14;
  localparam int DefaultSbox = sbox_pkg::SboxGf4;

  typedef logic [BlockBits-1:0] block_t;
  typedef logic [KeyBits-1:0] key_t;
  typedef logic [TweakBits-1:0] tweak_t;

  function automatic int block_cycles(int unroll);
    return Rounds / unroll;
  endfunction

endpackage
