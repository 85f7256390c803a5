// Multiplication and division by x in the field of the cipher's blocks, with x^0 in the lowest bit:
// NIST SP 800-38B, section 6.1, and RFC 7253, section 2.
package doubling_pkg;
  import cipher_pkg::*;

  // x^7 + x^2 + x + 1, or x^4 + x^3 + x + 1. A mode refuses other block sizes.
  localparam block_t Reduction = BlockBits == 128 ? 'h87 : 'h1b;

  function automatic block_t double(block_t b);
    return (b << 1) ^ (Reduction & {BlockBits{b[BlockBits-1]}});
  endfunction

  function automatic block_t halve(block_t b);
    return {b[0], b[BlockBits-1:1] ^ (Reduction[BlockBits-1:1] & {(BlockBits - 1) {b[0]}})};
  endfunction

endpackage
