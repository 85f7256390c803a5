// The rules of the block_cipher interface, for a module that has its ports: docs/interfaces.md.
// A mode may change or withdraw a block that is not yet taken, so the input has no rule of its own.
`include "assertions.svh"

assert property (handshake(key_valid_i, key_ready_o, key_i));
assert property (handshake(out_valid_o, out_ready_i, out_data_o));

// A result makes room for a block. A key is loaded with none on offer and none to deliver.
assert property (out_valid_o && out_ready_i && !$past(out_valid_o && !out_ready_i) |-> in_ready_o);
assert property (key_valid_i |-> !in_valid_i && !out_valid_o);
