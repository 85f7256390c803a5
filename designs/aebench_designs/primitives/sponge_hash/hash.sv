// A sponge over any permutation, on the hash interface: FIPS 202, sections 4 and 5.1.
//
// Messages are whole words, so the padding is a constant block and no byte is ever moved.
module hash
  import hash_pkg::*;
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

  localparam word_t Padding = {1'b1, {WordBits - 2{1'b0}}, 1'b1};

  // The ports have their first byte at the top, and the rate has it at the bottom.
  function automatic word_t reverse_bytes(word_t word);
    word_t result;
    for (int i = 0; i < WordBits; i += 8) result[i+:8] = word[WordBits-8-i+:8];
    return result;
  endfunction

  logic open_q;  // A message has begun and is not yet finished.
  logic take, unused_due;
  word_t add, rate;

  assign take = in_valid_i && in_ready_o;
  assign add = {WordBits{take && !in_finish_i}} & reverse_bytes(in_data_i) |
               {WordBits{take && in_finish_i}} & Padding;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) open_q <= 1'b0;
    else if (take) open_q <= !in_finish_i;
  end

  permutation #(
      .RateBits(WordBits)
  ) u_permutation (
      .clk_i,
      .rst_ni,
      .due_o    (unused_due),
      .ready_o  (in_ready_o),
      .init_i   (take && !open_q),
      .start_i  (take && open_q),
      .add_i    (add),
      .replace_i('0),
      .rate_o   (rate)
  );

  assign digest_valid_o = in_ready_o && !open_q;
  assign digest_o = reverse_bytes(rate);

  logic unused_inputs;
  assign unused_inputs = ^{in_bytes_i, in_recall_i};

  `include "../../common/assertions.svh"

  assert property (in_valid_i |-> !in_recall_i);
  assert property (digest_valid_o && !in_valid_i |=> in_valid_i || $stable(digest_o));

endmodule
