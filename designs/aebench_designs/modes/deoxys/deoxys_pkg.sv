// The tweaks that Deoxys-I and Deoxys-II share: four bits that say what a block is, and its index.
package deoxys_pkg;

  localparam int IndexBits = 30;

  typedef logic [IndexBits-1:0] index_t;

  // With no flag set, the block is a full one of the text.
  typedef struct packed {
    logic stream;   // The key stream of Deoxys-II.
    logic partial;
    logic ad;
    logic tag;
  } prefix_t;

  function automatic logic [127:0] block_tweak(prefix_t prefix, index_t index);
    return {prefix, 124'(index)};
  endfunction

endpackage
