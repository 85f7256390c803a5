// The sponge hash, as the modes see it. A word is the rate.
package hash_pkg;

  localparam int WordBits = 64;
  localparam int BlockWords = 2;
  localparam int DigestWords = 1;
  localparam bit WholeWords = 1'b1;
  localparam bit Recalls = 1'b0;

  typedef logic [WordBits-1:0] word_t;
  typedef logic [$clog2(WordBits/8+1)-1:0] word_bytes_t;
  typedef logic [DigestWords*WordBits-1:0] digest_t;

endpackage
