// SHA-256, as the modes see it.
package hash_pkg;

  localparam int WordBits = 32;
  localparam int BlockWords = 16;
  localparam int DigestWords = 8;
  localparam bit WholeWords = 1'b0;
  localparam bit Recalls = 1'b1;

  typedef logic [WordBits-1:0] word_t;
  typedef logic [$clog2(WordBits/8+1)-1:0] word_bytes_t;
  typedef logic [DigestWords*WordBits-1:0] digest_t;

endpackage
