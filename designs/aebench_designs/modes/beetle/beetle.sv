// PHOTON-Beetle-AEAD[128] on the stream interface: docs/designs/photon-beetle.md.
//
// A block is absorbed in a cycle of its own, between two calls. Nonce and received tag enter the
// rate in the same way.
module beetle
  import stream_pkg::*;
  import photon256_pkg::*;
(
    input  logic         clk_i,
    input  logic         rst_ni,
    input  logic [127:0] key_i,
    input  logic         key_valid_i,
    output logic         key_ready_o,
    input  logic         in_valid_i,
    output logic         in_ready_o,
    input  logic [127:0] in_data_i,
    input  kind_e        in_type_i,
    input  logic [4:0]   in_bytes_i,
    input  logic         in_last_i,
    input  logic         in_decrypt_i,
    output logic         out_valid_o,
    input  logic         out_ready_i,
    output logic [127:0] out_data_o,
    output kind_e        out_type_o,
    output logic [4:0]   out_bytes_o,
    output logic         out_last_o,
    output logic         out_ok_o
);

  typedef enum {
    Nonce,     // Also between operations.
    PeekAd,    // Waiting to see whether the AD is empty,
    AdCall,
    Ad,
    PeekText,  // or the text.
    TextCall,
    Text,
    TagCall,
    TagOut,
    TagIn,
    Verdict
  } state_e;

  logic [Verdict:0] state_q;
  cell_t constant_q;  // That of the round after this one. It also counts the rounds.
  logic has_ad_q, short_ad_q, decrypt_q;

  /////////////
  // Control //
  /////////////

  logic calling, last_round, empty, full, take_ad, take_text, take_whole, clear;

  assign calling = state_q[AdCall] || state_q[TextCall] || state_q[TagCall];
  assign last_round = constant_q == FirstConstant;
  assign empty = in_bytes_i == '0;
  assign full = in_bytes_i[4];
  assign take_ad = state_q[Ad] && in_valid_i;
  assign take_text = state_q[Text] && in_valid_i && out_ready_i;
  assign take_whole = (state_q[Nonce] || state_q[TagIn]) && in_valid_i;
  assign clear = key_valid_i || ((state_q[TagOut] || state_q[Verdict]) && out_ready_i);

  function automatic state_e next_state(state_e state);
    unique case (state)
      Nonce:    if (in_valid_i) return PeekAd;
      PeekAd:   if (in_valid_i) return empty ? PeekText : AdCall;
      AdCall:   if (last_round) return Ad;
      Ad:       if (in_valid_i) return in_last_i ? PeekText : AdCall;
      PeekText: if (in_valid_i) return empty ? TagCall : TextCall;
      TextCall: if (last_round) return Text;
      Text:     if (take_text) return in_last_i ? TagCall : TextCall;
      TagCall:  if (last_round) return decrypt_q ? TagIn : TagOut;
      TagOut:   if (out_ready_i) return Nonce;
      TagIn:    if (in_valid_i) return Verdict;
      Verdict:  if (out_ready_i) return Nonce;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  // The constants that end the AD and the text.
  logic [2:0] domain;

  always_comb begin
    domain = '0;
    if (state_q[PeekText] && in_valid_i) begin
      if (has_ad_q) domain = (empty ? 3'd3 : 3'd1) + 3'(short_ad_q);
      else if (empty) domain = 3'd1;
    end
    if (take_text && in_last_i) domain = (has_ad_q ? 3'd1 : 3'd5) + 3'(!full);
  end

  //////////////
  // Datapath //
  //////////////

  typedef logic [127:0] term_t;
  `include "../../common/when.svh"

  // The ports have a block's first byte at the top, the state at the bottom.
  function automatic term_t swap_bytes(term_t block);
    return {<<8{block}};
  endfunction

  function automatic term_t shuffle(term_t block);
    return {block[0], block[63:1], block[127:64]};
  endfunction

  // Each round adds the constants of the next, so that only one column has them in its path.
  // Between calls the register therefore holds the state with those of the first round.
  localparam cells_t FirstConstants = add_constants('0, FirstConstant);

  cells_t cells_q;
  term_t rate, capacity, port_keep, port_pad, keep, data, other, plain;
  term_t rate_after_round, capacity_after_round, rate_d, capacity_d;

  byte_mask #(
      .Bytes(16)
  ) u_mask (
      .bytes_i(in_bytes_i),
      .keep_o (port_keep),
      .pad_o  (port_pad)
  );

  assign {capacity, rate} = cells_q ^ FirstConstants;
  assign {capacity_after_round, rate_after_round} =
      add_constants(substitute_and_mix(cells_q), constant_q) ^ FirstConstants;

  // PHOTON-Beetle pads with the byte 01.
  assign data = swap_bytes(in_data_i);
  assign keep = swap_bytes(port_keep);
  assign other = data ^ shuffle(rate);
  assign plain = when(take_whole || take_ad || (take_text && !decrypt_q), keep) & data |
                 when(take_text && decrypt_q, keep) & other |
                 when(take_ad || take_text, swap_bytes(port_pad >> 7));

  // A key load or the end of an operation clears the rate for the next nonce.
  assign rate_d = when(calling, rate_after_round) | when(!calling && !clear, rate ^ plain);
  assign capacity_d = when(calling, capacity_after_round) |
                      when(state_q[Nonce], swap_bytes(key_i)) |
                      when(!calling && !state_q[Nonce], capacity ^ {domain, 125'b0});

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      cells_q    <= '0;
      constant_q <= '0;
      has_ad_q   <= 1'b0;
      short_ad_q <= 1'b0;
      decrypt_q  <= 1'b0;
    end else begin
      cells_q <= {capacity_d, rate_d} ^ FirstConstants;
      if (!calling) constant_q <= step_constant(FirstConstant, 1);
      else if (constant_q == step_constant(FirstConstant, Rounds - 1)) constant_q <= FirstConstant;
      else constant_q <= step_constant(constant_q, 1);
      if (state_q[PeekAd]) has_ad_q <= !empty;
      if (state_q[Ad]) short_ad_q <= !full;
      if (state_q[Nonce]) decrypt_q <= in_decrypt_i;
    end
  end

  assign key_ready_o = 1'b1;
  assign in_ready_o = state_q[Nonce] || state_q[Ad] || state_q[TagIn] ||
                      ((state_q[PeekAd] || state_q[PeekText]) && empty) ||
                      (state_q[Text] && out_ready_i);
  assign out_valid_o = (state_q[Text] && in_valid_i) || state_q[TagOut] || state_q[Verdict];
  assign out_data_o = swap_bytes(state_q[TagOut] ? rate : other);
  assign out_type_o = state_q[Verdict] ? KindVerdict : state_q[TagOut] ? KindTag : KindText;
  assign out_bytes_o = state_q[TagOut] ? 5'd16 : in_bytes_i;
  assign out_last_o = !state_q[Text];
  assign out_ok_o = rate == '0;

  `include "../../common/stream_rules.svh"

  assert property (state_q[Nonce] && in_valid_i |-> rate == '0);
  assert property (take_whole |-> full && in_type_i == (state_q[Nonce] ? KindNonce : KindTag));
  assert property (take_ad |-> in_type_i == KindAd && !empty && (full || in_last_i));
  assert property (take_text |-> in_type_i == KindText && !empty && (full || in_last_i));

endmodule
