// What the modules of cbc_hmac pass to one another.
package cbc_hmac_pkg;

  localparam int Bytes = cipher_pkg::BlockBits / 8;

  typedef logic [$clog2(Bytes+1)-1:0] count_t;

  // The block register becomes the XOR of its own value, unless dropped, and at most one source.
  // The digest comes only with drop.
  typedef struct packed {
    logic drop;
    logic add_input;
    logic add_result;
    logic add_digest;
  } update_t;

  // One word of the MAC's message.
  typedef struct packed {
    hash_pkg::word_t       data;
    hash_pkg::word_bytes_t bytes;
    logic                  last;
  } piece_t;

endpackage
