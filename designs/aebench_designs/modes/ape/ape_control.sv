// The sequence of an APE operation, and its handshakes. The types of the beats steer it.
module ape_control
  import ape_pkg::*;
  import primate_pkg::Rounds;
  import stream_pkg::*;
(
    input  logic       clk_i,
    input  logic       rst_ni,
    input  logic       in_valid_i,
    output logic       in_ready_o,
    input  logic [1:0] in_type_i,   // The plan sends only nonce, AD, text and tag.
    input  logic       in_last_i,
    input  logic       in_decrypt_i,
    output logic       out_valid_o,
    input  logic       out_ready_i,

    output phase_t     phase_o,
    output logic [3:0] count_o,     // Rounds of the call, or rows shifted in this phase.
    output move_t      move_o,
    output logic       backward_o,
    output logic       pad_o,       // The beat on offer is the last block of the AD or the text.
    output logic       separate_o   // The block is the first of the text.
);

  phase_t state_q;
  logic [3:0] count_q;
  logic decrypt_q, backward_q;
  logic in_text_q;  // Going forwards, a block of the text has been absorbed.
  logic text_over_q;  // The text's last beat has been taken.
  logic pad_next_q;  // Going backwards, the next block is a string's last.

  logic is_nonce, is_text, is_tag, last_key_row, last_row;
  logic absorb, reverse, give_tail, tag_row, load_row, retract, unmasked;
  logic key_loaded, called, tag_over, tag_loaded, arrived, compared, counting, restart;

  assign is_nonce = in_type_i == 2'(KindNonce);
  assign is_text = in_type_i == 2'(KindText);
  assign is_tag = in_type_i == 2'(KindTag);
  assign last_key_row = count_q == 4'(KeyRows - 1);
  assign last_row = count_q == 4'(KeyRows);

  // Each block of the text but the first gives the ciphertext of the one before, cut to its size.
  assign absorb = state_q[Forward] && in_valid_i && !is_tag && (!in_text_q || out_ready_i);
  assign reverse = state_q[Forward] && in_valid_i && is_tag;
  assign give_tail = state_q[Tail] && out_ready_i;
  assign tag_row = state_q[Tag] && (decrypt_q ? in_valid_i : out_ready_i);
  assign load_row = state_q[LoadTag] && in_valid_i;
  assign retract = state_q[Backward] && in_valid_i && (!is_text || out_ready_i);
  assign unmasked = state_q[Unmask] && out_ready_i;

  assign key_loaded = state_q[LoadKey] && last_key_row;
  assign called = state_q[Permute] && count_q == 4'(Rounds - 1);
  assign tag_over = tag_row && last_key_row;
  assign tag_loaded = load_row && last_row;
  assign arrived = retract && is_nonce && in_last_i;
  assign compared = state_q[Compare] && last_row;

  function automatic state_e next_state(state_e state);
    unique case (state)
      Idle:     if (in_valid_i) return LoadKey;
      LoadKey:  if (key_loaded) return Forward;
      Forward: begin
        if (absorb) return Permute;
        if (reverse) return LoadTag;
      end
      Permute:  if (called) return backward_q ? Settle : text_over_q ? Tail : Forward;
      Tail:     if (give_tail) return Tag;
      Tag:      if (tag_over) return decrypt_q ? Verdict : Idle;
      LoadTag:  if (tag_loaded) return Turn;
      Turn:     return Permute;
      Settle:   return text_over_q ? Unmask : Backward;
      Backward: if (retract) return arrived ? Compare : Permute;
      Unmask:   if (unmasked) return Permute;
      Compare:  if (compared) return Verdict;
      Verdict:  if (out_ready_i) return Idle;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  assign move_o = '{
          substitute: absorb || (state_q[Permute] && !backward_q),
          unsubstitute: state_q[Settle] || (state_q[Permute] && backward_q),
          inject: retract || unmasked,
          mix: state_q[Permute] || absorb || state_q[Turn] || (retract && !arrived) || unmasked,
          shift: state_q[Idle] || state_q[LoadKey] || give_tail || tag_row || load_row ||
                 state_q[Compare]
      };

  assign counting = move_o.mix || state_q[LoadKey] || tag_row || load_row || state_q[Compare];
  assign restart = key_loaded || called || tag_over || tag_loaded || compared;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      count_q     <= '0;
      decrypt_q   <= 1'b0;
      backward_q  <= 1'b0;
      in_text_q   <= 1'b0;
      text_over_q <= 1'b0;
      pad_next_q  <= 1'b0;
    end else begin
      count_q <= restart ? '0 : count_q + 4'(counting);
      if (state_q[Idle]) decrypt_q <= in_decrypt_i;
      backward_q <= reverse || (backward_q && !state_q[Idle]);
      in_text_q  <= (absorb && is_text) || (in_text_q && !state_q[Idle]);
      if (in_ready_o || unmasked) text_over_q <= is_text && in_last_i && !unmasked;
      pad_next_q <= state_q[Turn] || state_q[Unmask] || (pad_next_q && !retract);
    end
  end

  assign in_ready_o = absorb || retract || load_row || (tag_row && decrypt_q);
  assign out_valid_o = (state_q[Forward] && in_text_q && in_valid_i) ||
                       (state_q[Backward] && in_valid_i && is_text) ||
                       (state_q[Tag] && !decrypt_q) || state_q[Tail] || state_q[Unmask] ||
                       state_q[Verdict];

  assign phase_o = state_q;
  assign count_o = count_q;
  assign backward_o = backward_q;
  assign pad_o = !is_nonce &&
                 ((state_q[Forward] && in_last_i) || (state_q[Backward] && pad_next_q));
  assign separate_o = (state_q[Forward] && is_text && !in_text_q) || state_q[Unmask];

  `include "../../common/assertions.svh"

  assert property ($onehot0({move_o.substitute, move_o.unsubstitute, move_o.inject, move_o.shift}));
  assert property (!(move_o.mix && move_o.shift));
  assert property (state_q[Idle] || state_q[Forward] || state_q[Backward] |-> count_q == '0);
  assert property (state_q[Backward] || state_q[Unmask] |-> backward_q && decrypt_q);

endmodule
