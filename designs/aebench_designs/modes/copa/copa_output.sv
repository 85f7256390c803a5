// COPA's output side, which takes the results of the second layer. copa_input.sv lists the masks.
module copa_output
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
    input  logic    fresh_i,
    input  logic    valid_i,
    input  logic    ordinary_i,
    output logic    accept_o,
    output factor_t factor_o,

    // From the input side.
    input  logic decrypt_i,
    input  logic padded_i,
    input  logic split_i,
    input  logic end_text_i,
    input  logic flaw_i,

    output logic add_result_o,  // To the checksum register.
    output logic single_o,      // The text is one block.
    output logic unpad_o,       // The output beat is a padded plaintext,
    input  logic unpad_ok_i,    // and rightly so.
    output logic malformed_o    // No encryption gives such a flag, length or padding.
);

  typedef enum {
    Idle,     // Only ordinary blocks are in flight, if any.
    Closing,  // The last block is in flight, and ordinary ones may be ahead of it.
    Scan,     // Looking for its padding.
    Last,
    Tag,
    Ending    // The flag or the verdict.
  } state_e;

  logic [Ending:0] state_q;
  logic several_q, malformed_q;
  logic emitting, give, unpadding;

  assign emitting = ordinary_i || state_q[Last] || (state_q[Tag] && !decrypt_i);
  assign accept_o = (emitting && out_ready_i) || (state_q[Tag] && decrypt_i);
  assign give = valid_i && accept_o;
  assign add_result_o = give && decrypt_i;
  assign unpadding = decrypt_i && padded_i;

  function automatic state_e next_state(state_e state);
    unique case (state)
      Idle:    if (end_text_i) return Closing;
      Closing: if (!ordinary_i) return unpadding ? Scan : Last;
      Scan:    if (valid_i) return Last;
      Last:    if (give) return Tag;
      Tag:     if (give) return Ending;
      Ending:  if (out_ready_i) return Idle;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  always_comb begin
    factor_o = Times1;
    if (split_i) factor_o = decrypt_i ? Times3 : Times2;
    if (state_q[Closing] && !ordinary_i && unpadding) factor_o = Times7;
    if (give) factor_o = !state_q[Last] ? Times2 : decrypt_i ? Times3 : Times7;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      several_q   <= 1'b0;
      malformed_q <= 1'b0;
    end else begin
      several_q   <= !fresh_i && (several_q || ordinary_i);
      malformed_q <= !fresh_i && (malformed_q || flaw_i || (unpad_o && !unpad_ok_i));
    end
  end

  assign idle_o = state_q[Idle];
  assign out_valid_o = (emitting && valid_i) || state_q[Ending];
  assign out_type_o = !(state_q[Tag] || state_q[Ending]) ? KindText :
                      decrypt_i ? KindVerdict : KindTag;
  assign out_last_o = state_q[Ending];
  assign unpad_o = state_q[Last] && unpadding;
  assign single_o = !several_q;
  assign malformed_o = malformed_q;

  `include "../../common/assertions.svh"

  assert property (split_i || end_text_i |-> state_q[Idle]);
  assert property (ordinary_i |-> state_q[Idle] || state_q[Closing]);

endmodule
