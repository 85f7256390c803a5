// What the processor's hardware and its firmware share. ports.h and accelerator.h repeat it.
package codesign_pkg;

  typedef logic [31:0] word_t;

  // The program lies from address 0. The top bit of an address selects the ports.
  localparam int RamBit = 16;
  localparam int RamWords = 256;

  // The field funct3 of a custom instruction. One that takes a block gives its second half.
  typedef enum logic [2:0] {
    FirstHalf,
    SetKey,
    SetSecond,  // The tweak, or the hash's key.
    Encrypt,
    Absorb,
    ClearHash,
    ReadBlock,  // These two give the word that funct7 names.
    ReadDigest
  } operation_e;

  typedef enum int {
    NoHash  = 0,
    Ghash   = 1,
    Polyval = 2
  } hash_e;

  // Word 0 is the one with the first bytes.
  function automatic word_t word_of(logic [127:0] block, logic [1:0] index);
    return block[{~index, 5'b0}+:32];
  endfunction

endpackage
