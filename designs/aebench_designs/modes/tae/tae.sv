// The mode of SCREAM v3, over a block_cipher with 128-bit blocks and tweaks.
//
// The beats are the nonce, text, AD and, when decrypting, the tag. The checksum is encrypted before
// the AD, so a single register serves for the checksum and then for the tag. Blocks are issued
// whenever the cipher has room; two counts of what is in flight tell what each result is for.
module tae
  import cipher_pkg::*;
  import stream_pkg::*;
#(
    parameter int Stages = 1,
    localparam int Bytes = 16,
    localparam int CountBits = $clog2(Bytes + 1)
) (
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  key_t                 key_i,
    input  logic                 key_valid_i,
    output logic                 key_ready_o,
    input  logic                 in_valid_i,
    output logic                 in_ready_o,
    input  block_t               in_data_i,
    input  kind_e                in_type_i,
    input  logic [CountBits-1:0] in_bytes_i,
    input  logic                 in_last_i,
    input  logic                 in_decrypt_i,
    output logic                 out_valid_o,
    input  logic                 out_ready_i,
    output block_t               out_data_o,
    output kind_e                out_type_o,
    output logic [CountBits-1:0] out_bytes_o,
    output logic                 out_last_o,
    output logic                 out_ok_o
);

  localparam int NonceBits = 88;
  localparam int IndexBits = 32;

  typedef enum logic [2:0] {
    Nonce,
    Text,
    Short,  // The cipher is making the key stream of a short last block, which stays on offer.
    Seal,   // The checksum waits for the cipher.
    Ad,
    Tag,
    Verdict
  } state_e;

  state_e state_q, state_d;
  logic [Stages-1:0] flight;  // The tally of the blocks in the cipher.
  logic [Stages-1:0] texts;   // That of the full text blocks among them, which leave first.
  logic decrypt_q;
  logic [NonceBits-1:0] nonce_q;
  logic [IndexBits-1:0] index_q;
  logic [CountBits-2:0] tail_q;  // The bytes in the text's short block.
  block_t sum_q;

  /////////////
  // Control //
  /////////////

  logic full, empty, has_block, awaits_text, request, cipher_ready, issue, issue_text, skip;
  logic result_valid, result_ready, is_text, is_stream, is_final, is_term, taken, finished;

  assign full = in_bytes_i[CountBits-1];
  assign empty = in_bytes_i == '0;
  assign has_block = state_q inside {Text, Ad} && in_valid_i && !empty;
  assign skip = state_q inside {Text, Ad} && in_valid_i && empty;

  // After decrypted blocks the checksum needs their results, and a short block must not share the
  // cipher with them, as it runs forwards.
  assign awaits_text = decrypt_q && texts[0] && (state_q == Seal || !full);
  assign request = (has_block || state_q == Seal) && !awaits_text;
  assign issue = request && cipher_ready;
  assign issue_text = issue && state_q == Text && full;

  // The oldest result is text, key stream, or a term of the tag. The final term is added on the
  // way out, so a term waits in the cipher until another is known to follow.
  assign is_text = texts[0];
  assign is_stream = !is_text && state_q == Short;
  assign is_final = !is_text && state_q == Tag && flight >> 1 == '0;
  assign is_term = !is_text && (state_q == Ad ? has_block : state_q == Tag && !is_final);

  assign result_ready = is_term || (is_final && decrypt_q ? in_valid_i :
                                    (is_text || is_stream || is_final) && out_ready_i);
  assign taken = result_valid && result_ready;
  assign finished = state_q == Verdict ? out_ready_i : taken && is_final && !decrypt_q;

  assign in_ready_o = state_q == Nonce || skip || issue_text || (issue && state_q == Ad) ||
                      (taken && (is_stream || (is_final && decrypt_q)));

  block_tally #(
      .Most(Stages)
  ) u_flight (
      .enter_i(issue),
      .leave_i(taken),
      .count_o(flight),
      .*
  );

  block_tally #(
      .Most(Stages)
  ) u_texts (
      .enter_i(issue_text),
      .leave_i(taken && is_text),
      .count_o(texts),
      .*
  );

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      Nonce: if (in_valid_i) state_d = Text;
      Text: begin
        if (skip || (issue_text && in_last_i)) state_d = Seal;
        else if (issue && !full) state_d = Short;
      end
      Short: if (taken && is_stream) state_d = Seal;
      Seal: if (issue) state_d = Ad;
      Ad: if (skip || (issue && in_last_i)) state_d = Tag;
      Tag: if (taken && is_final) state_d = decrypt_q ? Verdict : Nonce;
      default: if (out_ready_i) state_d = Nonce;
    endcase
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q   <= Nonce;
      decrypt_q <= 1'b0;
      nonce_q   <= '0;
      index_q   <= '0;
      tail_q    <= '0;
    end else begin
      state_q <= state_d;
      if (state_q == Nonce) decrypt_q <= in_decrypt_i;
      if (state_q == Nonce) nonce_q <= in_data_i[BlockBits-1-:NonceBits];
      if (state_q == Text) tail_q <= in_bytes_i[CountBits-2:0];
      if (state_q == Nonce || (issue && state_q == Seal)) index_q <= '0;
      else if (issue && full) index_q <= index_q + 1'b1;
    end
  end

  ////////////////////
  // Cipher and sum //
  ////////////////////

  block_t keep, pad, operand, result;
  logic use_beat, use_sum;
  logic [7:0] domain, short_bits;

  byte_mask #(
      .Bytes(Bytes)
  ) u_mask (
      .bytes_i(in_bytes_i),
      .keep_o (keep),
      .pad_o  (pad)
  );

  assign use_sum = state_q inside {Seal, Verdict} || (state_q == Tag && !decrypt_q);
  assign use_beat = state_q == Text ? full : !use_sum;
  assign short_bits = state_q == Text ? {1'b0, in_bytes_i[CountBits-2:0], 3'b0} : '0;
  assign operand = (keep & {BlockBits{use_beat}}) & in_data_i | {BlockBits{state_q == Ad}} & pad |
                   {BlockBits{use_sum}} & sum_q | block_t'(short_bits);

  always_comb begin
    unique case (state_q)
      Seal: domain = {tail_q, 4'd1};
      Ad: domain = !in_last_i ? 8'd2 : full ? 8'd4 : 8'd6;
      default: domain = '0;
    endcase
  end

  block_cipher #(
      .Inverse      (1'b1),
      .Stages       (Stages),
      .HeldTweakBits(NonceBits)
  ) u_cipher (
      .clk_i,
      .rst_ni,
      .key_i,
      .key_valid_i,
      .key_ready_o,
      .in_valid_i  (request),
      .in_ready_o  (cipher_ready),
      .in_data_i   (operand),
      .in_tweak_i  ({nonce_q, index_q, domain}),
      .in_decrypt_i(decrypt_q && state_q == Text && full),
      .out_valid_o (result_valid),
      .out_ready_i (result_ready),
      .out_data_o  (result)
  );

  assign out_data_o = result ^ ({BlockBits{is_stream || is_final}} & operand);

  // Adding the sum to itself clears it: when it enters the cipher, and after the operation.
  logic add_operand, add_output, add_short;

  assign add_operand = (!decrypt_q && (issue_text || (taken && is_stream))) ||
                       (issue && state_q == Seal) || finished;
  assign add_output = taken && (is_term || (decrypt_q && (is_text || is_final)));
  assign add_short = taken && decrypt_q && is_stream;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) sum_q <= '0;
    else begin
      sum_q <= sum_q ^ ({BlockBits{add_operand}} & operand |
                        ({BlockBits{add_output}} | {BlockBits{add_short}} & keep) & out_data_o);
    end
  end

  assign out_valid_o = state_q == Verdict ||
                       (result_valid && (is_text || is_stream || (is_final && !decrypt_q)));
  assign out_type_o = state_q == Verdict ? KindVerdict : is_final ? KindTag : KindText;
  assign out_bytes_o = is_stream ? in_bytes_i : CountBits'(Bytes);
  assign out_last_o = state_q == Verdict || is_final;
  assign out_ok_o = sum_q == '0;

  `include "../../common/stream_rules.svh"

  assert property (state_q == Nonce && in_valid_i |-> in_type_i == KindNonce);
  assert property (has_block || skip |-> in_type_i == (state_q == Text ? KindText : KindAd));
  assert property (state_q == Short |-> in_valid_i && in_last_i);
  assert property (taken && is_final && decrypt_q |-> in_type_i == KindTag);
  assert property (texts <= flight);
  assert property (state_q == Nonce |-> flight == '0 && sum_q == '0);

endmodule
