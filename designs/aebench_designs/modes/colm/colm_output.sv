// COLM's output side, which takes the results of the second layer. colm_input.sv lists the masks.
module colm_output
  import stream_pkg::*;
  import two_layers_pkg::*;
(
    input  logic  clk_i,
    input  logic  rst_ni,
    output logic  out_valid_o,
    input  logic  out_ready_i,
    output kind_e out_type_o,
    output logic  out_last_o,

    // To and from two_layers.
    output logic    idle_o,
    input  logic    valid_i,
    input  logic    ordinary_i,
    output logic    accept_o,
    output factor_t factor_o,

    output logic add_result_o,  // To the checksum register.
    input  logic last_full_i,   // The last block of plaintext is a full one.

    // To and from the input side.
    input  logic decrypt_i,
    input  logic double_i,
    input  logic triple_i,
    input  logic end_text_i,
    input  logic take_tail_i,
    output logic reveal_o,     // The output beat is that plaintext, from the checksum register.
    output logic restore_o
);

  localparam factor_t Times7Halves = Times7 >> 1;

  typedef enum {
    Idle,     // Only ordinary blocks are in flight, if any.
    Closing,  // The text has ended, and ordinary blocks may be in flight.
    Seven1,
    Seven2,
    Last,     // These two when encrypting,
    Tag,
    Merge,    // and the others when decrypting. The result is the checksum, so adding the blocks
    Reveal,   // before gives the last plaintext.
    Restore,  // The register takes the checksum itself, for the input side.
    Compare,
    Verdict
  } state_e;

  logic [Verdict:0] state_q;
  logic emitting, give, caught_up;

  assign emitting = ordinary_i || state_q[Last] || state_q[Tag];
  assign accept_o = (emitting && out_ready_i) || state_q[Restore] || state_q[Compare];
  assign give = valid_i && accept_o;
  assign add_result_o = (give && decrypt_i) || (state_q[Merge] && valid_i);
  assign caught_up = state_q[Closing] && !ordinary_i;

  function automatic state_e next_state(state_e state);
    unique case (state)
      Idle: begin
        if (end_text_i) return Closing;
        if (take_tail_i) return Compare;
      end
      Closing: if (caught_up) return !last_full_i ? Seven1 : decrypt_i ? Merge : Last;
      Seven1:  return Seven2;
      Seven2:  return decrypt_i ? Merge : Last;
      Last:    if (give) return Tag;
      Tag:     if (give) return Idle;
      Merge:   if (valid_i) return Reveal;
      Reveal:  if (out_ready_i) return Restore;
      Restore: return Idle;
      Compare: if (valid_i) return Verdict;
      Verdict: if (out_ready_i) return Idle;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  always_comb begin
    factor_o = Times1;
    if (triple_i) factor_o = Times3;
    if (caught_up || state_q[Seven1]) factor_o = Times7Halves;
    if (double_i || state_q[Seven2] || give) factor_o = Times2;
  end

  assign idle_o = state_q[Idle];
  assign out_valid_o = (emitting && valid_i) || state_q[Reveal] || state_q[Verdict];
  assign out_type_o = state_q[Verdict] ? KindVerdict : KindText;
  assign out_last_o = state_q[Tag] || state_q[Verdict];
  assign reveal_o = state_q[Reveal];
  assign restore_o = state_q[Restore];

  `include "../../common/assertions.svh"

  assert property (double_i || triple_i || end_text_i || take_tail_i |-> state_q[Idle]);
  assert property (ordinary_i |-> state_q[Idle] || state_q[Closing]);
  assert property (state_q[Restore] |-> valid_i);

endmodule
