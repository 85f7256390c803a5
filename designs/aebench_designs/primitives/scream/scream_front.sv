// The first half of a step: an S-box layer, and the L-box or its inverse.
module scream_front
  import scream_lbox_pkg::*;
  import scream_pkg::*;
(
    input  pass_t  pass_i,
    input  logic   decrypt_i,
    input  state_t state_i,
    output state_t state_o
);

  localparam constants_t Encrypting = constants(1'b0, 0);
  localparam constants_t Decrypting = constants(1'b1, 0);

  row_t constant;
  state_t forward, backward;

  assign constant = decrypt_i ? Decrypting[pass_i] : Encrypting[pass_i];

  scream_xor_network #(
      .Gates  (BothGates),
      .Outputs(32),
      .Pairs  (BothPairs),
      .Taps   (BothTaps)
  ) u_lboxes (
      .state_i  (substitute(state_i) ^ in_row_0(constant)),
      .columns_o({backward, forward})
  );

  assign state_o = decrypt_i ? backward : forward;

endmodule
