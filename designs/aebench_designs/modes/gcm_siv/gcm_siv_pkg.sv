// What the control of GCM-SIV asks of its datapath.
package gcm_siv_pkg;

  typedef struct packed {
    // The cipher.
    logic       derive;          // It takes the host's key and the nonce, not text key and counter.
    logic [1:0] index;           // Of the block that is derived.
    logic       load_key;
    logic       start;
    logic       take_result;
    logic       shift_hash_key;
    logic       shift_text_key;
    // The counter block.
    logic       load_digest;
    logic       load_tag;
    logic       step;
    logic       counting;        // Its top bit: it holds a counter, and not the input for the tag.
    // POLYVAL.
    logic       clear;
    logic       add_input;
    logic       add_result;
    logic       add_lengths;
    logic       multiply;
  } command_t;

endpackage
