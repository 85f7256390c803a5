// The second half of a step: an S-box layer, and then the L-box and the tweakey in the order that
// the direction needs. In pass 0 a new block takes the place of the S-box layer's result.
module scream_back
  import cipher_pkg::*;
  import scream_lbox_pkg::*;
  import scream_pkg::*;
(
    input  order_t order_i,
    input  key_t   key_i,
    input  tweak_t tweak_i,
    input  state_t block_i,
    input  state_t state_i,
    output state_t forward_o,  // One result for each of the order's first three flags.
    output state_t backward_o,
    output state_t plain_o
);

  localparam constants_t Encrypting = constants(1'b0, 1);
  localparam constants_t Decrypting = constants(1'b1, 1);
  localparam row_t Opening = early_constant(2 * Steps - 1);

  row_t constant;
  state_t tweakey, substituted, entering, mixed;

  assign constant = order_i.decrypt ? Decrypting[order_i.pass] : Encrypting[order_i.pass];
  assign tweakey = to_state(key_i ^ tweak_form(order_i.tweak, tweak_i));
  assign substituted = substitute(state_i) ^ in_row_0(constant);
  assign entering = block_i ^ when(order_i.decrypt, in_row_0(Opening));
  assign plain_o = (order_i.first ? entering : substituted) ^ tweakey;
  assign forward_o = mixed ^ tweakey;

  scream_xor_network #(
      .Gates(ForwardGates),
      .Pairs(ForwardPairs),
      .Taps (ForwardTaps)
  ) u_lbox (
      .state_i  (substituted),
      .columns_o(mixed)
  );

  scream_xor_network #(
      .Gates(BackwardGates),
      .Pairs(BackwardPairs),
      .Taps (BackwardTaps)
  ) u_inverse_lbox (
      .state_i  (plain_o),
      .columns_o(backward_o)
  );

  logic unused_flags;
  assign unused_flags = ^{order_i.forward, order_i.backward, order_i.plain};

endmodule
