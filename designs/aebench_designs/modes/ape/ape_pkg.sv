// What the parts of APE share.
package ape_pkg;

  localparam int BlockBytes = 5;
  localparam int BlockBits = 8 * BlockBytes;
  localparam int KeyRows = primate_pkg::Rows - 1;

  typedef logic [BlockBits-1:0] block_t;

  // The rate and the capacity's first bit, which the padding of a full block reaches.
  typedef struct packed {
    block_t block;
    logic   spill;
  } padded_t;

  // Where an operation stands. One flag is set at a time.
  typedef struct packed {
    logic idle;      // Shifting in zeros, the last of which become the rate.
    logic load_key;
    logic forward;   // Waiting for a block, with which a call runs its first round.
    logic rounds;    // The other eleven rounds, in either direction.
    logic tail;      // Giving the last block of the ciphertext.
    logic tag;       // Giving the tag, or checking that of an empty text.
    logic load_tag;  // Shifting in the received tag, less the key, and the last block.
    logic turn;      // Starting the first inverse call.
    logic settle;    // The S-boxes that end an inverse call.
    logic backward;  // Waiting for a block, with which the next one starts.
    logic unmask;    // The same for the first block of the text, which meets the saved rate.
    logic compare;   // Shifting out what must be the key and zeros.
    logic verdict;
  } phase_t;

  // What the state does in a cycle. With nothing set it holds.
  typedef struct packed {
    logic substitute;    // SubElements and ShiftRows, after adding the operand to the rate;
    logic unsubstitute;  // or their inverse;
    logic inject;        // or only the operand, into the rate of a state that is upside down.
    logic mix;           // Then MixColumns, with the constant.
    logic shift;         // Instead of all that, every row moves up.
  } move_t;

endpackage
