// For a module with assertions: they are sampled at clk_i, and rest during the reset.

default clocking @(posedge clk_i);
endclocking
// verilator lint_off SYNCASYNCNET
default disable iff (!rst_ni);
// verilator lint_on SYNCASYNCNET

// A beat stays on offer, unchanged, until it is taken: docs/interfaces.md, "Handshakes".
property handshake(channel_valid, channel_ready, channel_payload);
  channel_valid && !channel_ready |=> channel_valid && $stable(channel_payload);
endproperty
