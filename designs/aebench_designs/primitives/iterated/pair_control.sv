// The handshakes and round count of a block_cipher with Stages = 2: docs/interfaces.md.
//
// The cipher is a ring of two registers. Blocks enter the state register, and results leave from
// the cut register, inside the round. A pair of blocks, the second of which may be missing, goes
// round in step:
//
//   Cycle       0   1   2   3   ...   2 Rounds - 1   2 Rounds   2 Rounds + 1
//   Taken       a   b                                c          d
//   State           a   b   a         a              b          c
//   Cut                 a   b         b              a          b
//   Offered                                          a          b
//   running_o           1   1         1
//   step_o          1       1         1                         1
//
// The state register loads with start_o, takes the round's result with running_o, and otherwise
// holds. The cut register holds with hold_o. A missing block is thus a copy of its neighbour, and
// makes nothing switch.
module pair_control #(
    parameter int Rounds  = 2,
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
    output logic running_o,
    output logic hold_o,          // A result waits, and with it the whole ring.
    output logic step_o,          // The round key moves on, or to that of round 1 unless running.
    output logic load_decrypt_o,  // Unless running, the direction of the pair that is entering.
    output logic decrypt_o,       // The direction of the block in the cut register.
    output logic [$clog2(Rounds)-1:0] round_o  // That block's round while running, or else zero.
);

  if (Rounds < 2) begin : gen_bad_rounds
    $error("A block takes at least 2 rounds, not %0d", Rounds);
  end

  typedef logic [$clog2(Rounds)-1:0] round_t;

  // Those of the pair that entered last. The results of the one before leave in Idle and Opening.
  typedef enum {
    Idle,
    Opening,  // Cycle 1.
    Running,
    KeyDone   // The dummy has ended.
  } state_e;

  logic [KeyDone:0] state_q;
  logic paired_q;  // A second block is in flight, and not yet on offer.
  logic odd_q, done_q, load_decrypt_q, decrypt_q;
  round_t round_q;
  logic setting_up, finishing;

  assign setting_up = Setup && key_valid_i;
  assign finishing = odd_q && round_q == round_t'(Rounds - 1);

  assign hold_o = done_q && !out_ready_i;
  assign in_ready_o = !state_q[Running] && !hold_o;
  assign start_o = (in_valid_i && in_ready_o) || (state_q[Idle] && setting_up);
  assign step_o = odd_q || (state_q[Opening] && !hold_o);
  assign load_decrypt_o = Inverse &&
                          (state_q[Opening] ? load_decrypt_q : in_decrypt_i && !setting_up);

  function automatic state_e next_state(state_e state);
    unique case (state)
      Idle:    if (start_o) return Opening;
      Opening: if (!hold_o) return Running;
      Running: if (finishing) return setting_up ? KeyDone : Idle;
      KeyDone: if (Setup) return Idle;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      paired_q       <= 1'b0;
      odd_q          <= 1'b0;
      done_q         <= 1'b0;
      load_decrypt_q <= 1'b0;
      decrypt_q      <= 1'b0;
      round_q        <= '0;
    end else begin
      if (in_ready_o) begin
        paired_q       <= state_q[Opening] && in_valid_i;
        load_decrypt_q <= load_decrypt_o;
        if (state_q[Opening]) decrypt_q <= load_decrypt_q;
      end
      if (step_o) round_q <= finishing ? '0 : round_q + 1'b1;
      odd_q  <= state_q[Running] && !odd_q;
      done_q <= hold_o || (finishing && !setting_up) || (paired_q && !state_q[Running]);
    end
  end

  assign key_ready_o = !Setup || state_q[KeyDone];
  assign out_valid_o = done_q;
  assign running_o = state_q[Running];
  assign decrypt_o = Inverse && decrypt_q;
  assign round_o = round_q;

  `include "../../common/assertions.svh"

  // A key is offered only while no block is in flight, and stays on offer until it is taken.
  assert property ($rose(key_valid_i) |-> state_q[Idle]);
  assert property (state_q[KeyDone] |-> key_valid_i);
  // The second block has the direction of the first.
  assert property (Inverse && state_q[Opening] && start_o |-> in_decrypt_i == load_decrypt_q);
  assert property (state_q[Running] == (round_q != '0));
  assert property (state_q[Running] |-> !done_q);

endmodule
