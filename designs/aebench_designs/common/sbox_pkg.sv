// The values of a block cipher's Sbox parameter. A manifest gives the number.
package sbox_pkg;

  typedef enum int {
    SboxTable = 0,  // A look-up table.
    SboxGf16  = 1,  // Inversion in GF((2^4)^2).
    SboxGf4   = 2,  // Inversion in GF(((2^2)^2)^2).
    SboxRam   = 3   // A table in an FPGA's block RAM.
  } sbox_e;

endpackage
