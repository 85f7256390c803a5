// CLOC with a tag of 8 bytes, over one block_cipher or two: see docs/designs/cloc.md.
//
// Every block of AD, nonce, ciphertext and received tag goes the same way: into the register, where
// the hash of the blocks before it is added. The tweak functions are steps of that register.
//
// The second block is to be added to h(S), but it is in the register before S. So the register
// takes 11 steps, adds S, and takes the 4 of h; for the block, those make a full turn of 15. When h
// does not apply the cycles pass all the same, so timing depends on lengths alone.
module cloc
  import cipher_pkg::*;
  import stream_pkg::*;
#(
    parameter int NonceBytes = 12,
    parameter int Cores      = 1,
    parameter int Unroll     = 1,
    parameter int Sbox       = DefaultSbox
) (
    input  logic       clk_i,
    input  logic       rst_ni,
    input  key_t       key_i,
    input  logic       key_valid_i,
    output logic       key_ready_o,
    input  logic       in_valid_i,
    output logic       in_ready_o,
    input  block_t     in_data_i,
    input  kind_e      in_type_i,
    input  logic [4:0] in_bytes_i,
    input  logic       in_last_i,
    input  logic       in_next_last_i,
    input  logic       in_decrypt_i,
    input  logic       in_id_i,
    output logic       out_valid_o,
    input  logic       out_ready_i,
    output block_t     out_data_o,
    output kind_e      out_type_o,
    output logic [4:0] out_bytes_o,
    output logic       out_last_o,
    output logic       out_ok_o,
    output logic       out_id_o
);

  if (BlockBits != 128) begin : gen_bad_block
    $error("CLOC needs blocks of 128 bits, not %0d", BlockBits);
  end

  localparam bit Shared = Cores == 1;
  localparam int TagBytes = 8;
  localparam int HSteps = 4, F1Steps = 8, TurnSteps = 15;

  /////////////
  // Control //
  /////////////

  typedef enum {
    First,    // Waiting for the first block of the AD.
    Launch,   // Starting the hash on the register.
    Fetch,    // Waiting for more AD, the nonce or the received tag.
    Unwind,   // Stepping through the inverse of h.
    Chain,    // Waiting to add the hash to the register.
    Rewind,   // Stepping through h.
    Tweak,    // Stepping through f1 or f2, or the second half of g1.
    Peek,     // The register holds V. Waiting to see whether the text is empty.
    Text,
    TagOut,
    Verdict
  } state_e;

  logic [Verdict:0] state_q;
  logic [3:0] steps_q;  // Those taken so far in this state.
  logic opening_q;  // The first block's hash has not been added yet.
  logic apply_h_q, decrypt_q, id_q;
  // Of the beat taken last; for the nonce, full_q stays that of the AD.
  kind_e kind_q;
  logic last_q, full_q;

  logic hash_valid, stream_valid;
  logic empty, is_nonce, after_nonce, after_text, after_tag, closing;
  logic peeked, text_valid, take_text, tag_valid;
  logic chained, next_ad, next_text, unwound, rewound, tweaked, stepping;

  assign empty = in_bytes_i == '0;
  assign is_nonce = in_type_i[1:0] == 2'(KindNonce);
  assign after_nonce = kind_q == KindNonce;
  assign after_text = kind_q == KindText;
  assign after_tag = kind_q == KindTag;
  assign closing = after_nonce || (after_text && last_q);

  assign peeked = state_q[Peek] && in_valid_i && !empty;
  assign text_valid = state_q[Text] && stream_valid && in_valid_i;
  assign take_text = text_valid && out_ready_i;
  assign tag_valid = state_q[TagOut] && hash_valid;
  assign chained = state_q[Chain] && hash_valid;
  assign next_ad = chained && kind_q == KindAd && !opening_q;
  assign next_text = chained && after_text && !last_q;
  assign unwound = state_q[Unwind] && steps_q == 4'(TurnSteps - HSteps - 1);
  assign rewound = state_q[Rewind] && steps_q == 4'(HSteps - 1);
  assign tweaked = state_q[Tweak] && (!full_q || steps_q == 4'(F1Steps - 1));
  assign stepping = state_q[Unwind] || (state_q[Rewind] && !rewound) || state_q[Tweak];

  function automatic state_e next_state(state_e state);
    unique case (state)
      First:   if (in_valid_i) return Launch;
      Launch: begin
        if (after_text) return decrypt_q ? Fetch : TagOut;
        return !Shared && after_nonce ? Text : Fetch;
      end
      Fetch:   if (in_valid_i) return opening_q ? Unwind : Chain;
      Unwind:  if (unwound) return Chain;
      Chain: begin
        if (!hash_valid) return Chain;
        if (opening_q) return Rewind;
        if (closing) return Tweak;
        if (after_text) return Text;
        if (after_tag) return Verdict;
        return Shared ? Launch : Fetch;  // With two ciphers the hash has started by itself.
      end
      Rewind:  if (rewound) return closing ? Tweak : Launch;
      Tweak:   if (tweaked) return after_text ? Launch : Peek;
      Peek:    if (in_valid_i) return empty ? Tweak : Shared ? Text : Launch;
      Text:    if (take_text) return Chain;
      TagOut:  if (tag_valid && out_ready_i) return First;
      Verdict: if (out_ready_i) return First;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      steps_q   <= '0;
      opening_q <= 1'b0;
      apply_h_q <= 1'b0;
      decrypt_q <= 1'b0;
      id_q      <= 1'b0;
      kind_q    <= KindNonce;
      last_q    <= 1'b0;
      full_q    <= 1'b0;
    end else begin
      steps_q <= stepping ? steps_q + 1'b1 : '0;
      opening_q <= state_q[First] || (opening_q && !chained);
      // The top bit of the padded block decides on h.
      if (state_q[First]) begin
        {apply_h_q, decrypt_q, id_q} <= {empty || in_data_i[127], in_decrypt_i, in_id_i};
      end
      if (in_valid_i && in_ready_o) begin
        kind_q <= kind_e'({1'b0, in_type_i[1:0]});
        last_q <= in_last_i;
        if (!is_nonce) full_q <= in_bytes_i[4];
      end
    end
  end

  //////////////
  // Datapath //
  //////////////

  block_t register, sum, block;
  logic cut_sum;

  // A shared cipher alternates between the key stream and the hash, which runs one block behind.
  cloc_ciphers #(
      .Cores (Cores),
      .Unroll(Unroll),
      .Sbox  (Sbox)
  ) u_ciphers (
      .clk_i,
      .rst_ni,
      .key_i,
      .key_valid_i,
      .key_ready_o,
      .data_i        (in_data_i),
      .register_i    (register),
      .opening_i     (opening_q),
      .chain_i       (state_q[Chain]),
      .peek_i        (state_q[Peek]),
      .text_i        (state_q[Text]),
      .tag_i         (state_q[TagOut]),
      .decrypt_i     (decrypt_q),
      .hash_start_i  (state_q[Launch] || (Shared ? take_text : next_ad || next_text)),
      .hash_valid_o  (hash_valid),
      .hash_taken_i  (state_q[Chain] || (state_q[TagOut] && out_ready_i)),
      .stream_start_i(peeked || (Shared ? next_text : take_text && !in_last_i)),
      .stream_valid_o(stream_valid),
      .stream_taken_i(state_q[Text] && in_valid_i && out_ready_i),
      .sum_o         (sum),
      .block_o       (block),
      .out_data_o
  );

  assign cut_sum = Shared && !decrypt_q;

  // The step after a peek is g2, or the first half of g1.
  cloc_register #(
      .NonceBytes(NonceBytes)
  ) u_register (
      .clk_i,
      .rst_ni,
      .nonce_i       (in_data_i[127-:8*NonceBytes]),
      .block_i       (block),
      .sum_i         (sum),
      .bytes_i       (in_bytes_i),
      .take_nonce_i  (state_q[Fetch] && is_nonce),
      .take_block_i  (state_q[First] || (state_q[Fetch] && !is_nonce) ||
                      (take_text && !cut_sum)),
      .take_cut_sum_i(take_text && cut_sum),
      .take_sum_i    (chained),
      .step_i        (((state_q[Unwind] || state_q[Rewind]) && apply_h_q) || state_q[Tweak] ||
                      (state_q[Peek] && in_valid_i)),
      .value_o       (register)
  );

  assign in_ready_o = state_q[First] || state_q[Fetch] || (state_q[Peek] && empty) || take_text;
  assign out_valid_o = text_valid || tag_valid || state_q[Verdict];
  assign out_type_o = state_q[Verdict] ? KindVerdict : state_q[TagOut] ? KindTag : KindText;
  assign out_bytes_o = state_q[TagOut] ? 5'(TagBytes) : in_bytes_i;
  assign out_last_o = !state_q[Text];
  assign out_ok_o = register[127-:8*TagBytes] == '0;  // The received tag plus the computed one.
  assign out_id_o = id_q;

  // The plan sends only nonce, AD, text and tag, so two bits of the type tell them apart.
  logic unused_inputs;
  assign unused_inputs = ^{in_type_i[2], in_next_last_i};

  `include "../../common/stream_rules.svh"

  assert property (state_q[First] && in_valid_i |-> in_type_i == KindAd);
  assert property (state_q[Fetch] && in_valid_i |-> in_type_i inside {KindAd, KindNonce, KindTag});
  assert property ((state_q[Peek] || state_q[Text]) && in_valid_i |-> in_type_i == KindText);
  assert property ($rose(state_q[Unwind] || state_q[Rewind] || state_q[Tweak]) |-> steps_q == '0);

endmodule
