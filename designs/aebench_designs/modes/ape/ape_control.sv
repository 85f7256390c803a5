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

  phase_t phase_q, phase_d;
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
  assign absorb = phase_q.forward && in_valid_i && !is_tag && (!in_text_q || out_ready_i);
  assign reverse = phase_q.forward && in_valid_i && is_tag;
  assign give_tail = phase_q.tail && out_ready_i;
  assign tag_row = phase_q.tag && (decrypt_q ? in_valid_i : out_ready_i);
  assign load_row = phase_q.load_tag && in_valid_i;
  assign retract = phase_q.backward && in_valid_i && (!is_text || out_ready_i);
  assign unmasked = phase_q.unmask && out_ready_i;

  assign key_loaded = phase_q.load_key && last_key_row;
  assign called = phase_q.rounds && count_q == 4'(Rounds - 1);
  assign tag_over = tag_row && last_key_row;
  assign tag_loaded = load_row && last_row;
  assign arrived = retract && is_nonce && in_last_i;
  assign compared = phase_q.compare && last_row;

  assign phase_d = '{
          idle: (tag_over && !decrypt_q) || (phase_q.verdict && out_ready_i) ||
                (phase_q.idle && !in_valid_i),
          load_key: (phase_q.idle && in_valid_i) || (phase_q.load_key && !last_key_row),
          forward: key_loaded || (called && !backward_q && !text_over_q) ||
                   (phase_q.forward && !absorb && !reverse),
          rounds: move_o.mix && !called,
          tail: (called && !backward_q && text_over_q) || (phase_q.tail && !out_ready_i),
          tag: give_tail || (phase_q.tag && !tag_over),
          load_tag: reverse || (phase_q.load_tag && !tag_loaded),
          turn: tag_loaded,
          settle: called && backward_q,
          backward: (phase_q.settle && !text_over_q) || (phase_q.backward && !retract),
          unmask: (phase_q.settle && text_over_q) || (phase_q.unmask && !out_ready_i),
          compare: arrived || (phase_q.compare && !last_row),
          verdict: (tag_over && decrypt_q) || compared || (phase_q.verdict && !out_ready_i)
      };

  assign move_o = '{
          substitute: absorb || (phase_q.rounds && !backward_q),
          unsubstitute: phase_q.settle || (phase_q.rounds && backward_q),
          inject: retract || unmasked,
          mix: phase_q.rounds || absorb || phase_q.turn || (retract && !arrived) || unmasked,
          shift: phase_q.idle || phase_q.load_key || give_tail || tag_row || load_row ||
                 phase_q.compare
      };

  assign counting = move_o.mix || phase_q.load_key || tag_row || load_row || phase_q.compare;
  assign restart = key_loaded || called || tag_over || tag_loaded || compared;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      phase_q     <= '{idle: 1'b1, default: 1'b0};
      count_q     <= '0;
      decrypt_q   <= 1'b0;
      backward_q  <= 1'b0;
      in_text_q   <= 1'b0;
      text_over_q <= 1'b0;
      pad_next_q  <= 1'b0;
    end else begin
      phase_q <= phase_d;
      count_q <= restart ? '0 : count_q + 4'(counting);
      if (phase_q.idle) decrypt_q <= in_decrypt_i;
      backward_q <= reverse || (backward_q && !phase_q.idle);
      in_text_q  <= (absorb && is_text) || (in_text_q && !phase_q.idle);
      if (in_ready_o || unmasked) text_over_q <= is_text && in_last_i && !unmasked;
      pad_next_q <= phase_q.turn || phase_q.unmask || (pad_next_q && !retract);
    end
  end

  assign in_ready_o = absorb || retract || load_row || (tag_row && decrypt_q);
  assign out_valid_o = (phase_q.forward && in_text_q && in_valid_i) || phase_q.tail ||
                       (phase_q.tag && !decrypt_q) || (phase_q.backward && in_valid_i && is_text) ||
                       phase_q.unmask || phase_q.verdict;

  assign phase_o = phase_q;
  assign count_o = count_q;
  assign backward_o = backward_q;
  assign pad_o = !is_nonce && ((phase_q.forward && in_last_i) || (phase_q.backward && pad_next_q));
  assign separate_o = (phase_q.forward && is_text && !in_text_q) || phase_q.unmask;

endmodule
