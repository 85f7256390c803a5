// COLM's input side, which feeds the first layer.
//
// The masks are multiples of L = E(0). That of the nonce is 3 L, that of the first plaintext 2 L,
// and that of a ciphertext five times its plaintext's. A mask is doubled as soon as it has been
// used, so where the next block asks for seven times it instead, the factor left is 7/2.
module colm_input
  import two_layers_pkg::*;
(
    input  logic clk_i,
    input  logic rst_ni,
    input  logic key_valid_i,
    input  logic in_valid_i,
    output logic in_ready_o,
    input  logic in_full_i,
    input  logic in_empty_i,
    input  logic in_last_i,
    input  logic in_decrypt_i,

    // To and from two_layers.
    input  logic  fresh_i,
    output feed_t feed_o,
    input  logic  ready_i,
    input  logic  drained_i,

    output logic add_operand_o,  // To the checksum register.

    // To and from the output side.
    output logic decrypt_o,
    output logic double_o,     // Its mask is to be doubled,
    output logic triple_o,     // or tripled.
    output logic end_text_o,   // The beat has the length of the last block of plaintext.
    output logic take_tail_o,
    input  logic reveal_i,     // That plaintext is on offer,
    input  logic revealed_i,   // and is taken.
    input  logic restore_i
);

  localparam factor_t Times7Halves = Times7 >> 1;

  typedef enum {
    Subkey,    // Waiting for L.
    Triple,
    Nonce,
    Ad,
    Rest,      // A short last block of AD, whose mask has been corrected.
    Copy,      // The input mask takes the output mask's value,
    Split1,    // and that of the ciphertext is tripled twice.
    Split2,
    Opening,   // Waiting for the first W.
    Text,
    Seven1,    // The further factor of 7 for a short last block.
    Seven2,
    Last,      // The checksum or, when decrypting, the last whole block.
    Checksum,  // Waiting until the output side has decrypted it.
    Tag,       // The checksum again, always forwards.
    Tail       // Taking the bytes that its result must begin with.
  } state_e;

  logic [Tail:0] state_q;
  logic decrypt_q;
  logic inverse_q;  // Decrypting, and not yet at the tag.

  logic whole_ad, short_ad, skip_ad, ordinary, beat_offer, sum_offer, issue, open, splitting;
  factor_t before_block;

  assign whole_ad = state_q[Ad] && in_valid_i && in_full_i;
  assign short_ad = state_q[Ad] && in_valid_i && !in_full_i;
  assign skip_ad = short_ad && in_empty_i;
  assign ordinary = state_q[Text] && in_valid_i && !in_last_i;
  assign end_text_o = state_q[Text] && in_valid_i && in_last_i;
  assign take_tail_o = state_q[Tail] && in_valid_i;
  assign open = state_q[Opening] && drained_i;
  assign splitting = state_q[Split1] || state_q[Split2];

  assign beat_offer = whole_ad || state_q[Rest] || ordinary ||
                      (in_valid_i && (state_q[Nonce] || (state_q[Last] && decrypt_q)));
  assign sum_offer = (state_q[Last] && !decrypt_q) || state_q[Tag];
  assign issue = (beat_offer || sum_offer) && ready_i;
  assign in_ready_o = (beat_offer && ready_i) || skip_ad || end_text_o || state_q[Tail];

  always_comb begin
    before_block = Times1;
    if (state_q[Triple] || (splitting && inverse_q)) before_block = Times3;
    if (short_ad || end_text_o || state_q[Seven1]) before_block = Times7Halves;
    if (state_q[Seven2]) before_block = Times2;
  end

  logic use_pad;
  assign use_pad = state_q[Ad] || state_q[Rest] || state_q[Text];

  assign feed_o = '{
          use_beat: use_pad || state_q[Nonce] || (state_q[Last] && decrypt_q) || state_q[Tail],
          use_pad: use_pad,
          use_sum: sum_offer || reveal_i || fresh_i,
          offer: beat_offer || sum_offer,
          ordinary: state_q[Text],
          factor: issue ? Times2 : before_block,
          copy: state_q[Copy],
          open: open,
          inverse: inverse_q,
          finish: (state_q[Tag] && ready_i && !decrypt_q) || take_tail_o
      };

  // Where the operand is the checksum, adding it clears the register.
  assign add_operand_o = fresh_i || take_tail_o || (end_text_o && !decrypt_q) ||
                         (ready_i && (state_q[Tag] || (ordinary && !decrypt_q))) || revealed_i;

  // A key comes between operations, and ends the one that was being prepared.
  function automatic state_e next_state(state_e state);
    unique case (state)
      Subkey:   if (fresh_i && !key_valid_i) return Triple;
      Triple:   return key_valid_i ? Subkey : Nonce;
      Nonce: begin
        if (key_valid_i) return Subkey;
        if (issue) return Ad;
      end
      Ad: begin
        if (short_ad) return in_empty_i ? Copy : Rest;
        if (whole_ad && in_last_i && ready_i) return Copy;
      end
      Rest:     if (ready_i) return Copy;
      Copy:     return Split1;
      Split1:   return Split2;
      Split2:   return Opening;
      Opening:  if (drained_i) return decrypt_q && !inverse_q ? Tag : Text;
      Text:     if (end_text_o) return in_full_i ? Last : Seven1;
      Seven1:   return Seven2;
      Seven2:   return Last;
      Last:     if (issue) return decrypt_q ? Checksum : Tag;
      Checksum: if (restore_i) return Copy;
      Tag:      if (ready_i) return decrypt_q ? Tail : Subkey;
      Tail:     if (in_valid_i) return Subkey;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      decrypt_q <= 1'b0;
      inverse_q <= 1'b0;
    end else begin
      if (state_q[Nonce]) {decrypt_q, inverse_q} <= {2{in_decrypt_i}};
      if (restore_i) inverse_q <= 1'b0;
    end
  end

  assign decrypt_o = decrypt_q;
  assign double_o  = state_q[Triple];
  assign triple_o  = splitting && !inverse_q;

  `include "../../common/assertions.svh"

  assert property (fresh_i |-> state_q[Subkey]);
  assert property (reveal_i || restore_i |-> state_q[Checksum]);
  assert property (state_q[Rest] |-> in_valid_i && in_last_i);

endmodule
