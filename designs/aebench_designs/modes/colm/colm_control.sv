// COLM's two sequences: one feeds the first layer, and one takes the results of the second.
//
// The masks are multiples of L = E(0). That of the nonce is 3 L, that of the first plaintext 2 L,
// and that of a ciphertext five times its plaintext's. A mask is doubled as soon as it has been
// used, so where the next block asks for seven times it instead, the factor left is 7/2.
module colm_control
  import stream_pkg::*;
  import two_layers_pkg::*;
(
    input  logic  clk_i,
    input  logic  rst_ni,
    input  logic  key_valid_i,
    input  logic  in_valid_i,
    output logic  in_ready_o,
    input  logic  in_full_i,
    input  logic  in_empty_i,
    input  logic  in_last_i,
    input  logic  in_decrypt_i,
    output logic  out_valid_o,
    input  logic  out_ready_i,
    output kind_e out_type_o,
    output logic  out_last_o,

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

    output logic add_operand_o,  // The checksum register adds the operand,
    output logic add_result_o,   // or the result.
    output logic end_text_o,     // The beat has the length of the last block of plaintext,
    input  logic last_full_i,    // which was a full one.
    output logic reveal_o        // The output beat is that plaintext, from the checksum register.
);

  localparam factor_t Times7Halves = 4'b011_1;

  // In each sequence at most one flag is set.
  typedef struct packed {
    logic       triple;
    logic       nonce;
    logic       ad;
    logic       rest;     // A short last block of AD, whose mask has been corrected.
    logic       copy;     // The input mask takes the output mask's value,
    logic [1:0] split;    // and that of the ciphertext is tripled twice.
    logic       opening;  // Waiting for the first W.
    logic       text;
    logic [1:0] seven;    // The further factor of 7 for a short last block.
    logic       last;     // The checksum or, when decrypting, the last whole block.
    logic       tag;      // The checksum again, always forwards.
    logic       tail;     // Taking the bytes that its result must begin with.
  } front_t;

  typedef struct packed {
    logic       closing;  // The text has ended, and ordinary blocks may be in flight.
    logic [1:0] seven;
    logic       last;     // These two when encrypting,
    logic       tag;
    logic       merge;    // and the others when decrypting. The result is the checksum, so adding
    logic       reveal;   // the blocks before gives the last plaintext.
    logic       restore;  // The register takes the checksum itself, for the input side.
    logic       compare;
    logic       verdict;
  } back_t;

  front_t front_q, front_d;
  back_t back_q, back_d;
  logic decrypt_q;
  logic inverse_q;  // Decrypting, and not yet at the tag.

  ////////////////
  // Input side //
  ////////////////

  logic whole_ad, short_ad, skip_ad, ordinary, beat_offer, sum_offer, issue, open, checking;
  logic take_tail;
  factor_t before_block;

  assign whole_ad = front_q.ad && in_valid_i && in_full_i;
  assign short_ad = front_q.ad && in_valid_i && !in_full_i;
  assign skip_ad = short_ad && in_empty_i;
  assign ordinary = front_q.text && in_valid_i && !in_last_i;
  assign end_text_o = front_q.text && in_valid_i && in_last_i;
  assign take_tail = front_q.tail && in_valid_i;
  assign open = front_q.opening && drained_i;
  assign checking = decrypt_q && !inverse_q;

  assign beat_offer = whole_ad || front_q.rest || ordinary ||
                      (in_valid_i && (front_q.nonce || (front_q.last && decrypt_q)));
  assign sum_offer = (front_q.last && !decrypt_q) || front_q.tag;
  assign issue = (beat_offer || sum_offer) && ready_i;
  assign in_ready_o = (beat_offer && ready_i) || skip_ad || end_text_o || front_q.tail;

  always_comb begin
    before_block = Times1;
    if (front_q.triple || (front_q.split != '0 && inverse_q)) before_block = Times3;
    if (short_ad || end_text_o || front_q.seven[0]) before_block = Times7Halves;
    if (front_q.seven[1]) before_block = Times2;
  end

  logic use_pad;
  assign use_pad = front_q.ad || front_q.rest || front_q.text;

  assign feed_o = '{
          use_beat: use_pad || front_q.nonce || (front_q.last && decrypt_q) || front_q.tail,
          use_pad: use_pad,
          use_sum: sum_offer || back_q.reveal || fresh_i,
          offer: beat_offer || sum_offer,
          ordinary: front_q.text,
          factor: issue ? Times2 : before_block,
          copy: front_q.copy,
          open: open,
          inverse: inverse_q,
          finish: (front_q.tag && ready_i && !decrypt_q) || take_tail
      };

  // Where the operand is the checksum, adding it clears the register.
  assign add_operand_o = fresh_i || take_tail || (end_text_o && !decrypt_q) ||
                         (ready_i && (front_q.tag || (ordinary && !decrypt_q))) ||
                         (back_q.reveal && out_ready_i);

  logic end_ad;
  assign end_ad = ready_i && ((whole_ad && in_last_i) || front_q.rest);

  always_comb begin
    front_d.triple = fresh_i;
    front_d.nonce = front_q.triple || (front_q.nonce && !issue);
    front_d.ad = (front_q.nonce && issue) || (front_q.ad && !short_ad && !end_ad);
    front_d.rest = (short_ad && !in_empty_i) || (front_q.rest && !ready_i);
    front_d.copy = end_ad || skip_ad || back_q.restore;
    front_d.split = {front_q.split[0], front_q.copy};
    front_d.opening = front_q.split[1] || (front_q.opening && !drained_i);
    front_d.text = (open && !checking) || (front_q.text && !end_text_o);
    front_d.seven = {front_q.seven[0], end_text_o && !in_full_i};
    front_d.last = (end_text_o && in_full_i) || front_q.seven[1] || (front_q.last && !issue);
    front_d.tag = (front_q.last && !decrypt_q && ready_i) || (open && checking) ||
                  (front_q.tag && !ready_i);
    front_d.tail = (front_q.tag && decrypt_q && ready_i) || (front_q.tail && !in_valid_i);
    // A key comes between operations, and ends the one that was being prepared.
    if (key_valid_i) {front_d.triple, front_d.nonce} = '0;
  end

  /////////////////
  // Output side //
  /////////////////

  logic emitting, give, caught_up, masked;

  assign emitting = ordinary_i || back_q.last || back_q.tag;
  assign accept_o = (emitting && out_ready_i) || back_q.restore || back_q.compare;
  assign give = valid_i && accept_o;
  assign add_result_o = (give && decrypt_q) || (back_q.merge && valid_i);
  assign caught_up = back_q.closing && !ordinary_i;
  assign masked = (caught_up && last_full_i) || back_q.seven[1];

  always_comb begin
    out_factor_o = Times1;
    if (front_q.split != '0 && !inverse_q) out_factor_o = Times3;
    if (caught_up || back_q.seven[0]) out_factor_o = Times7Halves;
    if (front_q.triple || back_q.seven[1] || give) out_factor_o = Times2;
  end

  always_comb begin
    back_d.closing = end_text_o || (back_q.closing && ordinary_i);
    back_d.seven = {back_q.seven[0], caught_up && !last_full_i};
    back_d.last = (masked && !decrypt_q) || (back_q.last && !give);
    back_d.tag = (back_q.last && give) || (back_q.tag && !give);
    back_d.merge = (masked && decrypt_q) || (back_q.merge && !valid_i);
    back_d.reveal = (back_q.merge && valid_i) || (back_q.reveal && !out_ready_i);
    back_d.restore = back_q.reveal && out_ready_i;
    back_d.compare = take_tail || (back_q.compare && !valid_i);
    back_d.verdict = (back_q.compare && valid_i) || (back_q.verdict && !out_ready_i);
  end

  assign idle_o = back_q == '0;
  assign out_valid_o = (emitting && valid_i) || back_q.reveal || back_q.verdict;
  assign out_type_o = back_q.verdict ? KindVerdict : KindText;
  assign out_last_o = back_q.tag || back_q.verdict;
  assign reveal_o = back_q.reveal;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      front_q   <= '0;
      back_q    <= '0;
      decrypt_q <= 1'b0;
      inverse_q <= 1'b0;
    end else begin
      front_q <= front_d;
      back_q  <= back_d;
      if (front_q.nonce) {decrypt_q, inverse_q} <= {2{in_decrypt_i}};
      if (back_q.restore) inverse_q <= 1'b0;
    end
  end

endmodule
