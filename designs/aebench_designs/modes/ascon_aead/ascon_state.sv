// The state of Ascon-AEAD128 and its rounds. Every string has its first byte at the low end.
//
// A block enters the rate at the output of a call's last round, and so takes no cycle. Key, nonce
// and tag enter the capacity in cycles of their own, through the path that otherwise holds it.
// Each round adds the constant of the next one, which keeps that XOR away from the S-boxes.
module ascon_state
  import ascon_pkg::*;
#(
    parameter int Unroll = 1
) (
    input  logic         clk_i,
    input  logic         rst_ni,
    input  logic [127:0] key_i,
    input  logic [127:0] data_i,

    input  logic         advance_i,     // Runs Unroll rounds. After the last, p8 begins.
    output logic         ending_o,      // The rounds after these are the call's last.
    // Added to the output of the rounds.
    input  logic [127:0] keep_i,        // The bits of data_i to absorb.
    input  logic [127:0] pad_i,
    input  logic         replace_i,     // Those bits take the place of the rate's.
    input  logic         separate_i,    // The bit that separates AD from text.
    output logic [127:0] rate_o,
    // Without advance_i.
    input  logic         load_i,        // IV and key, into a clear capacity; p12 begins.
    input  logic         close_i,       // Adds the key to S2 and S3; p12 begins.
    input  logic         add_key_i,     // Adds the key to S3 and S4.
    input  logic         add_data_i,    // Adds data_i to them.
    input  logic         clear_i,       // Clears the capacity, whatever is added.
    output logic [127:0] tag_o          // S3 and S4.
);

  if (!(Unroll inside {1, 2})) begin : gen_bad_unroll
    $error("Ascon offers Unroll = 1 or 2, not %0d", Unroll);
  end

  localparam word_t Iv = 64'h0000_1000_808c_0001;
  localparam round_t FirstOfEight = round_t'(Rounds - 8);

  logic [127:0] rate_d, rate_nq;  // Inverted, so that a bit's multiplexer can invert too.
  word_t [4:2] capacity_d, capacity_q;
  round_t round_q, next_round;  // The first of a cycle's rounds.

  assign next_round = round_q == round_t'(Rounds - Unroll) ? FirstOfEight
                                                           : round_q + round_t'(Unroll);

  logic [127:0] block;
  state_t result;

  assign block = data_i & keep_i;

  always_comb begin
    result = {capacity_q, ~rate_nq};
    for (int i = 1; i < Unroll; i++) begin
      result = diffuse(substitute(result),
                       {128'b0, round_constant(round_q | round_t'(i)), 128'b0});
    end
    result = diffuse(substitute(result),
                     {separate_i, 127'b0, round_constant(next_round), block | pad_i});
  end

  // An AND-OR multiplexer gives zero when nothing is selected.
  always_comb begin
    logic [127:0] take_result, early;
    take_result = {128{advance_i}} & ~({128{replace_i}} & keep_i);
    early = {128{!advance_i && !load_i}} & ~rate_nq | {128{advance_i && replace_i}} & block |
            {128{load_i}} & {key_i[63:0], Iv};
    rate_d = take_result & result[1:0] | early;
  end

  always_comb begin
    word_t [4:2] add;
    add[4:3] = {128{add_key_i}} & key_i | {128{add_data_i}} & data_i;
    add[2] = {64{load_i}} & (key_i[127:64] ^ round_constant('0));
    // The round before has added the first constant of p8.
    add[3:2] |= {128{close_i}} & (key_i ^ 128'(round_constant(FirstOfEight) ^ round_constant('0)));
    capacity_d = {192{advance_i}} & result[4:2] |
                 {192{!advance_i && !clear_i}} & (capacity_q ^ add);
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      rate_nq    <= '0;
      capacity_q <= '0;
      round_q    <= '0;
    end else begin
      rate_nq    <= ~rate_d;
      capacity_q <= capacity_d;
      if (load_i || close_i) round_q <= '0;
      else if (advance_i) round_q <= next_round;
    end
  end

  assign ending_o = round_q == round_t'(Rounds - 2 * Unroll);
  assign rate_o   = result[1:0];
  assign tag_o    = capacity_q[4:3];

endmodule
