// The handshakes of a block_cipher with one block in flight: docs/interfaces.md. The module around
// it counts the cycles.
module block_control #(
    parameter bit Inverse = 1'b0,
    parameter bit Setup   = 1'b0   // A key load runs a dummy encryption, and is taken at its end.
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic key_valid_i,
    output logic key_ready_o,
    input  logic in_valid_i,
    output logic in_ready_o,
    input  logic in_decrypt_i,
    output logic out_valid_o,
    input  logic out_ready_i,

    output logic start_o,         // A block is taken, or the dummy.
    output logic running_o,       // From the cycle after that,
    input  logic finishing_i,     // up to and including this one.
    output logic load_decrypt_o,  // The direction of the block that starts next.
    output logic decrypt_o        // That of the block that started last.
);

  typedef enum {
    Idle,
    Running,
    Done,     // The result is on offer.
    KeyDone   // The dummy has ended.
  } state_e;

  logic [KeyDone:0] state_q;
  logic decrypt_q, setting_up;

  assign setting_up = Setup && key_valid_i;

  function automatic state_e next_state(state_e state);
    unique case (state)
      Idle:    if (in_valid_i || setting_up) return Running;
      Running: if (finishing_i) return setting_up ? KeyDone : Done;
      Done:    if (out_ready_i) return in_valid_i ? Running : Idle;
      KeyDone: if (Setup) return Idle;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) decrypt_q <= 1'b0;
    else if (start_o) decrypt_q <= load_decrypt_o;
  end

  assign key_ready_o = !Setup || state_q[KeyDone];
  assign in_ready_o = !state_q[Running] && (!state_q[Done] || out_ready_i);
  assign out_valid_o = state_q[Done];
  assign start_o = (in_valid_i && in_ready_o) || (state_q[Idle] && setting_up);
  assign running_o = state_q[Running];
  assign load_decrypt_o = Inverse && in_decrypt_i && !setting_up;
  assign decrypt_o = Inverse && decrypt_q;

  `include "../../common/assertions.svh"

  // A key is offered only while no block is in flight, and stays on offer until it is taken.
  assert property ($rose(key_valid_i) |-> state_q[Idle]);
  assert property (state_q[KeyDone] |-> key_valid_i);
  assert property (finishing_i |-> state_q[Running]);

endmodule
