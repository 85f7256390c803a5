// Loads a key into both ciphers, and has the first of them make L = E(0) for every operation.
//
// L has no register. The first layer computes it while the second finishes the operation before,
// and holds it until the masks are free.
module two_layers_subkey (
    input  logic       clk_i,
    input  logic       rst_ni,
    input  logic       key_valid_i,
    output logic       key_ready_o,
    output logic [1:0] cipher_key_valid_o,
    input  logic [1:0] cipher_key_ready_i,

    input  logic finish_i,   // An operation has no more blocks for the first layer.
    input  logic drained_i,  // That layer is empty,
    input  logic ready_i,    // takes a block,
    input  logic valid_i,    // or offers a result.
    input  logic idle_i,     // All output has been delivered.
    output logic drain_o,    // Waiting for the first layer to empty.
    output logic zero_o,     // Offering it the zero block.
    output logic subkey_o,   // Its next result is L.
    output logic fresh_o     // L was taken in the cycle before.
);

  typedef enum {
    Idle,
    Key,     // Each cipher is offered the key until it has taken it.
    Drain,
    Zero,
    Subkey,
    Fresh
  } state_e;

  logic [Fresh:0] state_q;
  logic [1:0] loading_q;
  logic new_key;

  assign new_key = key_valid_i && (state_q[Idle] || state_q[Fresh]);

  function automatic state_e next_state(state_e state);
    unique case (state)
      Idle: begin
        if (key_valid_i) return Key;
        if (finish_i) return Drain;
      end
      Key:    if (loading_q == '0) return Drain;
      Drain:  if (drained_i) return Zero;
      Zero:   if (ready_i) return Subkey;
      Subkey: if (valid_i && idle_i) return Fresh;
      Fresh:  return key_valid_i ? Key : Idle;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) loading_q <= '0;
    else loading_q <= {2{new_key}} | loading_q & ~cipher_key_ready_i;
  end

  assign key_ready_o = state_q[Key] && loading_q == '0;
  assign cipher_key_valid_o = loading_q;
  assign drain_o = state_q[Drain];
  assign zero_o = state_q[Zero];
  assign subkey_o = state_q[Subkey];
  assign fresh_o = state_q[Fresh];

  `include "../../common/assertions.svh"

  assert property (finish_i |-> state_q[Idle] && !key_valid_i);

endmodule
