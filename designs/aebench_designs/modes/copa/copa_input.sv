// COPA's input side, which feeds the first layer.
//
// The masks are multiples of L = E(0). That of the AD starts at 15 L, that of the plaintext at 3 L
// and that of the ciphertext at 2 L, and each doubles from block to block.
module copa_input
  import two_layers_pkg::*;
(
    input  logic       clk_i,
    input  logic       rst_ni,
    input  logic       key_valid_i,
    input  logic       in_valid_i,
    output logic       in_ready_o,
    input  logic       in_full_i,
    input  logic [7:0] in_flag_i,
    input  logic       in_last_i,
    input  logic       in_decrypt_i,

    // To and from two_layers.
    input  logic  fresh_i,
    output feed_t feed_o,
    input  logic  ready_i,
    input  logic  drained_i,

    output logic shift_o,        // The checksum register takes a byte,
    output logic add_operand_o,  // adds the operand,
    output logic fold_o,         // or adds V, which becomes L.

    // To the output side.
    output logic decrypt_o,
    output logic padded_o,    // The flag.
    output logic split_o,     // The masks become those of the text.
    output logic end_text_o,  // Its last block enters the first layer.
    output logic flaw_o       // No encryption gives such a flag or length.
);

  localparam factor_t Times5 = 4'b101_0;

  typedef enum {
    Subkey,     // Waiting for L.
    Triple,     // The two steps to 15 L.
    Quintuple,
    Ad,         // Whole blocks, and the bytes of that which AD and nonce share.
    Shared,     // That block enters the first layer.
    Gather,     // The last piece of the nonce enters the checksum register,
    Fold,       // then the sum of the blocks before it,
    Close,      // and together they enter the first layer.
    Copy,       // The two steps to the masks of the text.
    Split,
    Flag,       // Waiting for the first V and, when decrypting, for the flag.
    Text,
    Rest,       // A short last block of plaintext, whose mask is now seven times as much.
    Tag
  } state_e;

  logic [Tag:0] state_q;
  logic decrypt_q, padded_q;

  logic whole_ad, end_ad, short_text, whole_text, in_text, issue, take_flag;

  assign whole_ad = state_q[Ad] && in_valid_i && !in_last_i && in_full_i;
  assign shift_o = state_q[Ad] && in_valid_i && !in_last_i && !in_full_i;
  assign end_ad = state_q[Ad] && in_valid_i && in_last_i;
  assign fold_o = state_q[Fold] && drained_i;
  assign short_text = state_q[Text] && in_valid_i && !in_full_i && !decrypt_q;
  assign whole_text = state_q[Text] && in_valid_i && (in_full_i || decrypt_q);
  assign in_text = whole_text || state_q[Rest];

  logic beat_offer, sum_offer, open;
  factor_t before_block, after_block;

  assign beat_offer = whole_ad || in_text || (state_q[Tag] && decrypt_q && in_valid_i);
  assign sum_offer = state_q[Shared] || state_q[Close] || (state_q[Tag] && !decrypt_q);
  assign issue = (beat_offer || sum_offer) && ready_i;
  assign end_text_o = in_text && in_last_i && ready_i;
  assign open = state_q[Flag] && drained_i && (in_valid_i || !decrypt_q);
  assign take_flag = open && decrypt_q;
  assign in_ready_o = (beat_offer && ready_i) || shift_o || state_q[Gather] || take_flag;

  always_comb begin
    before_block = Times1;
    if (state_q[Triple]) before_block = Times3;
    if (state_q[Quintuple]) before_block = Times5;
    if (state_q[Gather]) before_block = in_full_i ? Times3 : Times5;
    if (state_q[Split]) before_block = decrypt_q ? Times2 : Times3;
    if (short_text) before_block = Times7;
  end

  assign after_block = !(in_text && in_last_i) ? Times2 : decrypt_q ? Times7 : Times3;

  logic use_beat;
  assign use_beat = state_q[Ad] || state_q[Gather] || state_q[Text] || state_q[Rest] ||
                    (state_q[Tag] && decrypt_q);

  assign feed_o = '{
          use_beat: use_beat,
          use_pad: use_beat,
          use_sum: sum_offer || fresh_i,
          offer: beat_offer || sum_offer,
          ordinary: state_q[Text] && !in_last_i,
          factor: issue ? after_block : before_block,
          copy: state_q[Copy],
          open: open,
          inverse: decrypt_q,
          finish: state_q[Tag] && issue
      };

  // Where the operand is the checksum, adding it clears the register.
  assign add_operand_o = fresh_i || state_q[Gather] ||
                         (ready_i && (sum_offer || (in_text && !decrypt_q)));

  // A key comes between operations, and ends the one that was being prepared.
  function automatic state_e next_state(state_e state);
    unique case (state)
      Subkey:    if (fresh_i && !key_valid_i) return Triple;
      Triple:    return key_valid_i ? Subkey : Quintuple;
      Quintuple: return key_valid_i ? Subkey : Ad;
      Ad: begin
        if (key_valid_i) return Subkey;
        if (end_ad) return in_full_i ? Gather : Shared;
      end
      Shared:    if (ready_i) return Gather;
      Gather:    return Fold;
      Fold:      if (drained_i) return Close;
      Close:     if (ready_i) return Copy;
      Copy:      return Split;
      Split:     return Flag;
      Flag:      if (open) return Text;
      Text: begin
        if (short_text) return Rest;
        if (end_text_o) return Tag;
      end
      Rest:      if (ready_i) return Tag;
      Tag:       if (issue) return Subkey;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      decrypt_q <= 1'b0;
      padded_q  <= 1'b0;
    end else begin
      if (state_q[Gather]) decrypt_q <= in_decrypt_i;
      padded_q <= state_q[Flag] ? decrypt_q && in_flag_i[0] : padded_q || state_q[Rest];
    end
  end

  assign decrypt_o = decrypt_q;
  assign padded_o = padded_q;
  assign split_o = state_q[Split];
  assign flaw_o = (take_flag && in_flag_i[7:1] != '0) || (whole_text && !in_full_i);

  `include "../../common/assertions.svh"

  assert property (fresh_i |-> state_q[Subkey]);
  assert property (state_q[Gather] || state_q[Rest] |-> in_valid_i && in_last_i);

endmodule
