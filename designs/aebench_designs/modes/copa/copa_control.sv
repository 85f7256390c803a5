// COPA's two sequences: one feeds the first layer, and one takes the results of the second.
//
// The masks are multiples of L = E(0). That of the AD starts at 15 L, that of the plaintext at 3 L
// and that of the ciphertext at 2 L, and each doubles from block to block.
module copa_control
  import stream_pkg::*;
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
    output logic       out_valid_o,
    input  logic       out_ready_i,
    output kind_e      out_type_o,
    output logic       out_last_o,

    // To and from two_layers.
    output logic    idle_o,
    input  logic    fresh_i,
    output feed_t   feed_o,
    input  logic    ready_i,
    input  logic    drained_i,
    input  logic    valid_i,
    input  logic    ordinary_i,
    output logic    accept_o,
    output factor_t out_factor_o,

    output logic shift_o,        // The checksum register takes a byte,
    output logic add_operand_o,  // adds the operand,
    output logic add_result_o,   // adds the result,
    output logic fold_o,         // or adds V, which becomes L.
    output logic padded_o,       // The flag.
    output logic single_o,       // The text is one block.
    output logic unpad_o,        // The output beat is a padded plaintext,
    input  logic unpad_ok_i,     // and rightly so.
    output logic malformed_o     // No encryption gives such a flag, length or padding.
);

  localparam factor_t Times5 = 4'b101_0;
  localparam factor_t Times7 = 4'b111_0;

  // In each sequence at most one flag is set.
  typedef struct packed {
    logic triple;     // The two steps to 15 L.
    logic quintuple;
    logic ad;         // Whole blocks, and the bytes of that which AD and nonce share.
    logic shared;     // That block enters the first layer.
    logic gather;     // The last piece of the nonce enters the checksum register,
    logic fold;       // then the sum of the blocks before it,
    logic close;      // and together they enter the first layer.
    logic copy;       // The two steps to the masks of the text.
    logic split;
    logic flag;       // Waiting for the first V and, when decrypting, for the flag.
    logic text;
    logic rest;       // A short last block of plaintext, whose mask is now seven times as much.
    logic tag;
  } front_t;

  typedef struct packed {
    logic closing;  // The last block is in flight, and ordinary ones may be ahead of it.
    logic scan;     // Looking for its padding.
    logic last;
    logic tag;
    logic ending;   // The flag or the verdict.
  } back_t;

  front_t front_q, front_d;
  back_t back_q, back_d;
  logic decrypt_q, padded_q, several_q, malformed_q;

  ////////////////
  // Input side //
  ////////////////

  logic whole_ad, end_ad, short_text, whole_text, in_text, issue, end_text, take_flag;

  assign whole_ad = front_q.ad && in_valid_i && !in_last_i && in_full_i;
  assign shift_o = front_q.ad && in_valid_i && !in_last_i && !in_full_i;
  assign end_ad = front_q.ad && in_valid_i && in_last_i;
  assign fold_o = front_q.fold && drained_i;
  assign short_text = front_q.text && in_valid_i && !in_full_i && !decrypt_q;
  assign whole_text = front_q.text && in_valid_i && (in_full_i || decrypt_q);
  assign in_text = whole_text || front_q.rest;

  logic beat_offer, sum_offer, open;
  factor_t before_block, after_block;

  assign beat_offer = whole_ad || in_text || (front_q.tag && decrypt_q && in_valid_i);
  assign sum_offer = front_q.shared || front_q.close || (front_q.tag && !decrypt_q);
  assign issue = (beat_offer || sum_offer) && ready_i;
  assign end_text = in_text && in_last_i && ready_i;
  assign open = front_q.flag && drained_i && (in_valid_i || !decrypt_q);
  assign take_flag = open && decrypt_q;
  assign in_ready_o = (beat_offer && ready_i) || shift_o || front_q.gather || take_flag;

  always_comb begin
    before_block = Times1;
    if (front_q.triple) before_block = Times3;
    if (front_q.quintuple) before_block = Times5;
    if (front_q.gather) before_block = in_full_i ? Times3 : Times5;
    if (front_q.split) before_block = decrypt_q ? Times2 : Times3;
    if (short_text) before_block = Times7;
  end

  assign after_block = !(in_text && in_last_i) ? Times2 : decrypt_q ? Times7 : Times3;

  logic use_beat;
  assign use_beat = front_q.ad || front_q.gather || front_q.text || front_q.rest ||
                    (front_q.tag && decrypt_q);

  assign feed_o = '{
          use_beat: use_beat,
          use_pad: use_beat,
          use_sum: sum_offer || fresh_i,
          offer: beat_offer || sum_offer,
          ordinary: front_q.text && !in_last_i,
          factor: issue ? after_block : before_block,
          copy: front_q.copy,
          open: open,
          inverse: decrypt_q,
          finish: front_q.tag && issue
      };

  // Where the operand is the checksum, adding it clears the register.
  assign add_operand_o = fresh_i || front_q.gather ||
                         (ready_i && (sum_offer || (in_text && !decrypt_q)));

  always_comb begin
    front_d.triple = fresh_i;
    front_d.quintuple = front_q.triple;
    front_d.ad = front_q.quintuple || (front_q.ad && !end_ad);
    front_d.shared = (end_ad && !in_full_i) || (front_q.shared && !ready_i);
    front_d.gather = (end_ad && in_full_i) || (front_q.shared && ready_i);
    front_d.fold = front_q.gather || (front_q.fold && !drained_i);
    front_d.close = fold_o || (front_q.close && !ready_i);
    front_d.copy = front_q.close && ready_i;
    front_d.split = front_q.copy;
    front_d.flag = front_q.split || (front_q.flag && !open);
    front_d.text = open || (front_q.text && !short_text && !end_text);
    front_d.rest = short_text || (front_q.rest && !ready_i);
    front_d.tag = end_text || (front_q.tag && !issue);
    // A key comes between operations, and ends the one that was being prepared.
    if (key_valid_i) {front_d.triple, front_d.quintuple, front_d.ad} = '0;
  end

  /////////////////
  // Output side //
  /////////////////

  logic emitting, give, caught_up, unpadding;

  assign emitting = ordinary_i || back_q.last || (back_q.tag && !decrypt_q);
  assign accept_o = (emitting && out_ready_i) || (back_q.tag && decrypt_q);
  assign give = valid_i && accept_o;
  assign add_result_o = give && decrypt_q;
  assign caught_up = back_q.closing && !ordinary_i;
  assign unpadding = decrypt_q && padded_q;

  always_comb begin
    out_factor_o = Times1;
    if (front_q.split) out_factor_o = decrypt_q ? Times3 : Times2;
    if (caught_up && unpadding) out_factor_o = Times7;
    if (give) out_factor_o = !back_q.last ? Times2 : decrypt_q ? Times3 : Times7;
  end

  always_comb begin
    back_d.closing = end_text || (back_q.closing && ordinary_i);
    back_d.scan = (caught_up && unpadding) || (back_q.scan && !valid_i);
    back_d.last = (caught_up && !unpadding) || (back_q.scan && valid_i) || (back_q.last && !give);
    back_d.tag = (back_q.last && give) || (back_q.tag && !give);
    back_d.ending = (back_q.tag && give) || (back_q.ending && !out_ready_i);
  end

  assign idle_o = back_q == '0;
  assign out_valid_o = (emitting && valid_i) || back_q.ending;
  assign out_type_o = !(back_q.tag || back_q.ending) ? KindText : decrypt_q ? KindVerdict : KindTag;
  assign out_last_o = back_q.ending;
  assign unpad_o = back_q.last && unpadding;

  ///////////////
  // Registers //
  ///////////////

  logic flaw;
  assign flaw = (take_flag && in_flag_i[7:1] != '0) || (whole_text && !in_full_i) ||
                (unpad_o && !unpad_ok_i);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      front_q     <= '0;
      back_q      <= '0;
      decrypt_q   <= 1'b0;
      padded_q    <= 1'b0;
      several_q   <= 1'b0;
      malformed_q <= 1'b0;
    end else begin
      front_q <= front_d;
      back_q  <= back_d;
      if (front_q.gather) decrypt_q <= in_decrypt_i;
      padded_q    <= front_q.flag ? decrypt_q && in_flag_i[0] : padded_q || front_q.rest;
      several_q   <= !fresh_i && (several_q || ordinary_i);
      malformed_q <= !fresh_i && (malformed_q || flaw);
    end
  end

  assign padded_o = padded_q;
  assign single_o = !several_q;
  assign malformed_o = malformed_q;

endmodule
