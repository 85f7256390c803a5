// The last 16 words of the message schedule: FIPS 180-4, section 6.2.2, step 1.
module sha256_schedule
  import sha256_pkg::*;
(
    input  logic       clk_i,
    input  logic       rst_ni,
    input  logic       shift_i,
    input  logic       expand_i,  // The new word comes from the recurrence, not from word_i.
    input  u32_t       word_i,
    input  logic       stash_i,   // Between blocks: stash_data_i replaces the eight oldest words.
    input  u32_t [7:0] stash_data_i,
    output u32_t       newest_o,
    output u32_t       oldest_o
);

  u32_t [15:0] w_q;  // Word 0 is the oldest.
  u32_t expanded;

  assign expanded = resolve(add(add3(w_q[0], w_q[9], sigma0(w_q[1])), sigma1(w_q[14])));

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) w_q <= '0;
    else begin
      if (shift_i) w_q[15:8] <= {expand_i ? expanded : word_i, w_q[15:9]};
      w_q[7:0] <= {256{shift_i}} & w_q[8:1] | {256{stash_i}} & stash_data_i |
                  {256{!shift_i && !stash_i}} & w_q[7:0];
    end
  end

  assign newest_o = w_q[15];
  assign oldest_o = w_q[0];

endmodule
