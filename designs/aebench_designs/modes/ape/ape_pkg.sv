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

  typedef enum {
    Idle,      // Shifting in zeros, the last of which become the rate.
    LoadKey,
    Forward,   // Waiting for a block, with which a call runs its first round.
    Permute,   // The other eleven rounds, in either direction.
    Tail,      // Giving the last block of the ciphertext.
    Tag,       // Giving the tag, or checking that of an empty text.
    LoadTag,   // Shifting in the received tag, less the key, and the last block.
    Turn,      // Starting the first inverse call.
    Settle,    // The S-boxes that end an inverse call.
    Backward,  // Waiting for a block, with which the next one starts.
    Unmask,    // The same for the first block of the text, which meets the saved rate.
    Compare,   // Shifting out what must be the key and zeros.
    Verdict
  } state_e;

  // Where an operation stands: one bit for each state of the control.
  typedef logic [Verdict:0] phase_t;

  // What the state does in a cycle. With nothing set it holds.
  typedef struct packed {
    logic substitute;    // SubElements and ShiftRows, after adding the operand to the rate;
    logic unsubstitute;  // or their inverse;
    logic inject;        // or only the operand, into the rate of a state that is upside down.
    logic mix;           // Then MixColumns, with the constant.
    logic shift;         // Instead of all that, every row moves up.
  } move_t;

endpackage
