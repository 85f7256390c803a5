// The working variables and the hash value: FIPS 180-4, section 6.2.2, steps 2 to 4.
//
// A round shifts a to d and e to h along by one word. The addition that ends a block, the fold, uses
// the same shifts: it takes four cycles and two adders, and only a and e have a choice of input.
module sha256_rounds
  import sha256_pkg::*;
(
    input  logic       clk_i,
    input  logic       rst_ni,
    input  logic       round_i,
    input  u32_t       constant_i,
    input  u32_t       word_i,
    input  logic       fold_i,
    input  logic [1:0] place_i,  // The fold is at this word of each half: 3 first, 0 last.
    input  logic       first_i,  // The first block, which leaves hash_o alone until its fold.
    input  logic       last_i,   // The last block, whose fold sets up the next message.
    output u32_t [7:0] hash_o    // H0 is word 0.
);

  u32_t [1:0][3:0] work_q, hash_q;
  u32_t a, b, c, d, e, f, g, h;
  u32_t [1:0] rounded, folded, entering;
  partial_t t1;

  assign {h, g, f, e, d, c, b, a} = work_q;

  assign t1 = add(add(add3(h, word_i, choose(e, f, g)), big_sigma1(e)), constant_i);
  assign rounded[0] = resolve(add(add(t1, majority(a, b, c)), big_sigma0(a)));
  assign rounded[1] = resolve(add(t1, d));

  for (genvar half = 0; half < 2; half++) begin : gen_half
    u32_t initial_word;
    assign initial_word = InitialValue[{1'(half), place_i}];
    assign folded[half] = work_q[half][3] + (first_i ? initial_word : hash_q[half][3]);
    assign entering[half] = round_i ? rounded[half] : last_i ? initial_word : folded[half];
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      work_q <= InitialValue;
      hash_q <= '0;
    end else begin
      for (int half = 0; half < 2; half++) begin
        if (round_i || fold_i) work_q[half] <= {work_q[half][2:0], entering[half]};
        if (fold_i) hash_q[half] <= {hash_q[half][2:0], folded[half]};
      end
    end
  end

  assign hash_o = hash_q;

endmodule
