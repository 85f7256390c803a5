// What OTR's control tells its data path.
package otr_pkg;

  // A polynomial by which the mask is multiplied: 3 is x + 1.
  typedef logic [2:0] factor_t;

  // With nothing chosen the operand is zero.
  typedef struct packed {
    logic beat;
    logic pad;    // The padding of a short beat.
    logic nonce;
    logic sum;
  } operand_t;

  // What is added to the sum. The cipher's result is split where the beat on offer ends.
  typedef struct packed {
    logic operand;
    logic result_head;
    logic result_tail;
  } summands_t;

endpackage
