// What the control of POET asks of its datapath.
package poet_pkg;

  // A turn of the ring in poet_chains. By default its two values just change places.
  typedef struct packed {
    logic turn;     // Low holds both, and the other fields have no effect.
    logic clear;    // The tail is dropped, and the head becomes zero.
    logic drop;     // The head is dropped, and the tail becomes zero.
    logic replace;  // With drop, the tail becomes the cipher's result instead.
    logic flip;     // With replace, its last bit is inverted.
    logic mark;     // The new tail is to be hashed.
    logic launch;   // Hashing starts: a mark in this turn or the one before takes effect.
  } move_t;

  typedef struct packed {
    // The cipher. Its input is the ring's tail unless one of the first two is set.
    logic       derive;
    logic       length;
    logic [1:0] index;           // Of the key that is derived; otherwise zero.
    logic       load_key;
    logic       start;
    logic       inverse;
    logic       take_result;
    // The keys.
    logic       copy_key;
    logic       shift_keys;
    logic       switch_key;
    // The register for the header's mask and then for tau.
    logic       load_mask;
    logic       double_mask;
    logic       load_tau;
    logic       rotate_tau;
    // What is added to the ring's head.
    logic       add_beat;
    logic       add_padding;
    logic       add_result;
    logic       add_tau;
    logic       add_borrowed;    // Only those bytes of tau that follow the last block's text.
    logic [3:0] position;        // Where the beat goes. Unless this is zero, it has one byte.
    logic [4:0] last_bytes;      // Of text in the last block.
    logic       check_borrowed;  // Otherwise the bytes in place of the text are checked.
  } command_t;

endpackage
