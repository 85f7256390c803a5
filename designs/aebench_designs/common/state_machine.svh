// The register of a state machine. A module includes this file after it has declared:
//
//   state_e     an enum that counts from 0, which is the state after the reset
//   state_q     logic [LastState:0], so that state_q[S] is high in the state S
//   next_state  a function from a state to the one that follows it in this cycle
//
// Most states steer a whole block, so each has a flip-flop of its own. The flow keeps a designer's
// encoding, and would compare all bits of a one-hot enum. Here next_state only ever gets constants,
// so each arm folds into the few gates of its own transitions.
//
// A state that a parameter rules out costs nothing if that parameter guards its arm and its uses.

logic [$bits(state_q)-1:0] state_d;

always_comb begin
  state_d = '0;
  for (int s = 0; s < $bits(state_q); s++) begin
    state_d |= {$bits(state_q) {state_q[s]}} & ($bits(state_q)'(1) << next_state(state_e'(s)));
  end
end

// The first state is stored inverted, since a flip-flop that is reset to 1 is larger and slower.
logic [$bits(state_q)-1:0] stored_state_q;

always_ff @(posedge clk_i or negedge rst_ni) begin
  if (!rst_ni) stored_state_q <= '0;
  else stored_state_q <= state_d ^ 1;
end

assign state_q = stored_state_q ^ 1;

// It fails if state_q has too few bits.
// verilator lint_off SYNCASYNCNET
assert property (@(posedge clk_i) disable iff (!rst_ni) $onehot(state_q));
// verilator lint_on SYNCASYNCNET
