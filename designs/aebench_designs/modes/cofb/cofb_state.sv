// The block Y and the mask L of GIFT-COFB, and the cipher's rounds.
module cofb_state
  import gift_pkg::*;
#(
    parameter int Unroll = 1,
    parameter int BeatBits = 128
) (
    input  logic                    clk_i,
    input  logic                    rst_ni,
    // Y does at most one of these three, and else stays.
    input  logic                    clear_i,
    input  logic                    running_i,
    input  logic                    step_i,         // A beat of Y becomes that of G(Y) ^ data_i.
    input  logic [Unroll-1:0][63:0] keys_i,
    input  logic [Unroll-1:0][5:0]  constants_i,
    input  logic                    second_half_i,
    input  logic [BeatBits-1:0]     data_i,
    output logic [BeatBits-1:0]     key_stream_o,
    // L.
    input  logic                    derive_i,       // Takes the first half of Y.
    input  logic                    triple_i,
    input  logic                    add_i,          // Adds it to Y.
    input  logic                    add_double_i    // Doubles it, and adds that.
);

  typedef logic [63:0] half_t;
  typedef block_t term_t;
  `include "../../common/when.svh"

  // Multiplication by x in GF(2^64).
  function automatic half_t double(half_t l);
    return {l[62:0], 1'b0} ^ (l[63] ? 64'h1b : '0);
  endfunction

  block_t y_q, encrypted, stepped, mask;
  half_t l_q, l_d;
  logic double_q;  // A cycle late, which keeps the handshakes away from L's multiplexer.

  always_comb begin
    encrypted = y_q;
    for (int i = 0; i < Unroll; i++) encrypted = round(encrypted, keys_i[i], constants_i[i]);
  end

  if (BeatBits == 128) begin : gen_block
    assign key_stream_o = y_q;
    assign stepped = {y_q[2:3], y_q[0][30:0], y_q[1], y_q[0][31]} ^ data_i;

    logic unused_input;
    assign unused_input = second_half_i;
  end else begin : gen_words
    // G exchanges the halves, so the first is still needed after it has shifted out.
    half_t first_q;
    word_t leaving;

    assign key_stream_o = y_q[0];
    assign stepped = {y_q[1:3], (second_half_i ? first_q[62:31] : y_q[2]) ^ data_i};
    assign leaving = {second_half_i ? first_q[63] : y_q[0][31], y_q[0][30:0]};

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) first_q <= '0;
      else if (step_i) first_q <= {first_q[31:0], leaving};
    end
  end

  assign mask = {{64{add_i}} & l_q | {64{add_double_i}} & double(l_q), 64'b0};
  assign l_d = ({64{double_q || triple_i}} & double(l_q) | {64{derive_i}} & y_q[0:1]) ^
               {64{!double_q && !derive_i}} & l_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      y_q      <= '0;
      l_q      <= '0;
      double_q <= 1'b0;
    end else begin
      y_q <= when(running_i, encrypted) |
             (when(step_i, stepped) | when(!running_i && !step_i && !clear_i, y_q)) ^ mask;
      l_q <= l_d;
      double_q <= add_double_i;
    end
  end

  `include "../../common/assertions.svh"

  assert property ($onehot0({clear_i, running_i, step_i, add_i}));
  assert property ($onehot0({derive_i, triple_i, double_q, add_i, add_double_i}));

endmodule
