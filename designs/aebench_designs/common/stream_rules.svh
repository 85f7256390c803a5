// The rules of the stream interface, for a module that has its ports: docs/interfaces.md.
`include "assertions.svh"

// A beat's payload is its leading bytes. A verdict has none.
assert property (handshake(key_valid_i, key_ready_o, key_i));
assert property (handshake(in_valid_i, in_ready_o, {
  in_type_i, in_bytes_i, in_last_i, in_decrypt_i, in_data_i >> $bits(in_data_i) - 8 * in_bytes_i
}));
assert property (handshake(out_valid_o, out_ready_i, {out_type_o, out_last_o}));
assert property (handshake(out_valid_o && out_type_o != stream_pkg::KindVerdict, out_ready_i, {
  out_bytes_o, out_data_o >> $bits(out_data_o) - 8 * out_bytes_o
}));
assert property (handshake(out_valid_o && out_type_o == stream_pkg::KindVerdict, out_ready_i,
                           out_ok_o));

// A key is loaded between operations, and a verdict ends one.
assert property (key_valid_i |-> !in_valid_i && !out_valid_o);
assert property (out_valid_o && out_type_o == stream_pkg::KindVerdict |-> out_last_o);
