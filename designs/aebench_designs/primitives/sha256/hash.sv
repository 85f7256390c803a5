// SHA-256 on the hash interface, for messages of less than 2^32 bytes: FIPS 180-4.
//
// A block is 68 steps: 16 that take a word, 48 that expand one, and four of the fold. The rounds
// follow one cycle behind, so they start with the first word and no block is ever buffered.
//
// A first block starts from a constant and so has no use for the hash register. The last digest stays
// there, and moves into the spent schedule just before the fold, from where it can be recalled.
module hash
  import hash_pkg::*;
  import sha256_pkg::*;
(
    input  logic        clk_i,
    input  logic        rst_ni,
    input  logic        in_valid_i,
    output logic        in_ready_o,
    input  word_t       in_data_i,
    input  word_bytes_t in_bytes_i,
    input  logic        in_recall_i,
    input  logic        in_finish_i,
    output logic        digest_valid_o,
    output digest_t     digest_o
);

  localparam int Steps = Rounds + 4;
  localparam int WordCountBits = 30;

  logic [6:0] step_q;
  logic expanding_q;  // In steps 16 to 63.
  logic round_q, fold_q;
  logic chained_q;  // The message's first block is done.
  logic padding_q;
  logic closing_q;  // The length fits into this block.
  logic done_q;
  logic count_q;  // The message grew by a word in the last cycle.
  logic [WordCountBits-1:0] words_q;

  logic absorbing, folding, take, full, shift, end_block, end_message;

  assign folding = step_q[6];
  assign absorbing = !expanding_q && !folding;
  assign in_ready_o = absorbing && !padding_q && !closing_q;
  assign take = in_valid_i && in_ready_o;
  assign shift = expanding_q || (absorbing && padding_q) || (take && full);
  assign end_block = fold_q && !folding;
  assign end_message = end_block && closing_q;

  ////////////////////////////
  // Padding: section 5.1.1 //
  ////////////////////////////

  u32_t piece, recalled, packed_word, pad_word;
  logic [1:0] held;
  logic [63:0] length;
  logic length_high, length_low;

  assign piece = in_finish_i ? 32'h8000_0000 : in_recall_i ? recalled : in_data_i;

  sha256_packer u_packer (
      .clk_i,
      .rst_ni,
      .clear_i(end_message),
      .take_i (take),
      .data_i (piece),
      .bytes_i(in_finish_i ? 3'd4 : in_bytes_i),
      .full_o (full),
      .word_o (packed_word),
      .held_o (held)
  );

  assign length = 64'({words_q, held, 3'b0});
  assign length_high = padding_q && step_q == 7'd14;
  assign length_low = padding_q && closing_q;
  assign pad_word = {32{length_high}} & length[63:32] | {32{length_low}} & length[31:0];

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      step_q      <= '0;
      expanding_q <= 1'b0;
      round_q     <= 1'b0;
      fold_q      <= 1'b0;
      chained_q   <= 1'b0;
      padding_q   <= 1'b0;
      closing_q   <= 1'b0;
      done_q      <= 1'b0;
      count_q     <= 1'b0;
      words_q     <= '0;
    end else begin
      if (shift || folding) step_q <= step_q == 7'(Steps - 1) ? '0 : step_q + 1'b1;
      if (shift && step_q[3:0] == '1) expanding_q <= step_q[5:4] != '1;
      round_q <= shift;
      fold_q  <= folding;
      if (end_block) chained_q <= !closing_q;
      padding_q <= (take && in_finish_i) || (padding_q && !closing_q);
      closing_q <= length_high || (closing_q && !end_block);
      done_q    <= end_message || (done_q && !take);
      count_q   <= take && full && !in_finish_i;
      words_q   <= end_message ? '0 : words_q + WordCountBits'(count_q);
    end
  end

  ////////////////////////////////
  // Compression: section 6.2.2 //
  ////////////////////////////////

  // The rounds see the step counter one ahead.
  localparam table_t LateConstants = {RoundConstants[Rounds-2:0], RoundConstants[Rounds-1]};

  u32_t scheduled;
  u32_t [7:0] hash_value;

  sha256_schedule u_schedule (
      .clk_i,
      .rst_ni,
      .shift_i     (shift),
      .expand_i    (expanding_q),
      .word_i      (padding_q ? pad_word : packed_word),
      .stash_i     (folding && !fold_q),
      .stash_data_i(hash_value),
      .newest_o    (scheduled),
      .oldest_o    (recalled)
  );

  sha256_rounds u_rounds (
      .clk_i,
      .rst_ni,
      .round_i   (round_q),
      .constant_i(LateConstants[step_q[5:0]]),
      .word_i    (scheduled),
      .fold_i    (fold_q),
      .place_i   (-step_q[1:0]),
      .first_i   (!chained_q),
      .last_i    (closing_q),
      .hash_o    (hash_value)
  );

  assign digest_valid_o = done_q;

  for (genvar i = 0; i < DigestWords; i++) begin : gen_digest
    assign digest_o[WordBits*(DigestWords-i)-1-:WordBits] = hash_value[i];
  end

  `include "../../common/assertions.svh"

  assert property (expanding_q == (step_q inside {[16 : Rounds - 1]}));
  assert property (digest_valid_o && !in_valid_i |=> digest_valid_o && $stable(digest_o));
  // A digest is recalled directly after a message's first block.
  assert property (take && in_recall_i |-> step_q < 7'(DigestWords) && held == '0 && !in_finish_i);

endmodule
