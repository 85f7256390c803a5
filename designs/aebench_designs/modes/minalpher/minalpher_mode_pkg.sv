// Minalpher's masks, and the selects that its control gives to its datapath.
//
// A mask is a polynomial in y over GF(2^8), modulo y^32 + y^3 + y^2 + x. Its first byte is the
// coefficient of y^31, and the bytes are modulo x^8 + x^7 + x^5 + x + 1.
package minalpher_mode_pkg;
  import minalpher_pkg::*;

  localparam int Bytes = StateBits / 8;
  localparam int KeyBits = 128;
  localparam int NonceBits = 104;
  localparam int TagBytes = 16;
  localparam logic [7:0] Reduction = 8'ha3;

  typedef logic [$clog2(Bytes+1)-1:0] count_t;

  // What the permutations work on: see minalpher_control.sv.
  typedef enum {
    NoJob,
    Init,
    Hash,
    Fold,
    Text,
    Seal
  } job_e;

  typedef logic [Seal:0] job_t;  // One bit for each.

  // Each is a flip-flop, and steers a whole block. A result is that of the text permutation.
  typedef struct packed {
    // The next mask is one of these, or the sum of the first two:
    logic keep_mask;    // the mask,
    logic back;         // the mask over y,
    logic ahead;        // the mask times y^2,
    logic renew;        // the result,
    logic seed;         // the key,
    logic seed_nonce;   // and with it the flag and the nonce.

    logic crypt;        // The text permutation takes its mask plus any beat,
    logic use_sum;      // or plus the sum.

    // The tag permutation takes a block plus a mask, which is also added to the sum.
    logic hash_beat;
    logic hash_result;

    logic keep_sum;
    logic add_beat;
    logic add_result;
    logic add_hashed;   // What leaves the tag permutation.
  } selects_t;

  function automatic block_t times_y(block_t mask, int power);
    for (int i = 0; i < power; i++) begin
      logic [7:0] top = mask[StateBits-1-:8];
      logic [7:0] doubled = (top << 1) ^ (Reduction & {8{top[7]}});
      mask = (mask << 8) ^ block_t'({top, top, 8'b0, doubled});
    end
    return mask;
  endfunction

  function automatic block_t over_y(block_t mask);
    logic [7:0] top = {mask[0], mask[7:1] ^ (Reduction[7:1] & {7{mask[0]}})};
    return {top, mask[StateBits-1:8]} ^ block_t'({top, top, 8'b0});
  endfunction

endpackage
