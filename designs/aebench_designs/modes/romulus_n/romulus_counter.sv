// TK1 of Romulus: the block counter and the domain byte.
//
// They fill its top half, and the rest is zero. So only that half is stored, and only every second
// round gets a part of TK1.
module romulus_counter
  import skinny_pkg::*;
#(
    parameter int Unroll = 1
) (
    input  logic               clk_i,
    input  logic               rst_ni,
    input  logic               restart_ad_i,    // The next count gives counter 0.
    input  logic               restart_text_i,  // The next count gives counter 1.
    input  logic               count_i,
    input  cell_t              domain_i,        // Taken with count_i.
    input  logic               running_i,
    input  logic               ending_i,
    output half_t [Unroll-1:0] halves_o         // For each round of this cycle.
);

  typedef logic [55:0] counter_t;
  typedef half_t term_t;
  `include "../../common/when.svh"

  localparam counter_t Feedback = 56'h95;
  localparam int Shuffles = (Unroll + 1) / 2;

  function automatic counter_t swap_bytes(counter_t counter);
    return {<<8{counter}};
  endfunction

  function automatic counter_t double(counter_t counter);
    return {counter[54:0], 1'b0} ^ (counter[55] ? Feedback : '0);
  endfunction

  half_t half_q;
  logic odd_q;  // With one round a cycle: the half is at the bottom in this one.
  logic move, hold;

  assign move = running_i && (Unroll > 1 || odd_q);
  assign hold = !(move || count_i || restart_ad_i || restart_text_i);

  // A call makes 20 shuffles. Its last cycle adds four, which put every cell back.
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      half_q <= '0;
      odd_q  <= 1'b0;
    end else begin
      half_q <= when(move && !ending_i, shuffle(half_q, Shuffles)) |
                when(ending_i, shuffle(half_q, Shuffles + 4)) |
                when(count_i, {swap_bytes(double(swap_bytes(half_q[0:6]))), domain_i}) |
                when(restart_ad_i, {swap_bytes({1'b1, Feedback[55:1]}), 8'b0}) |
                when(restart_text_i, {swap_bytes(56'b1), 8'b0}) | when(hold, half_q);
      odd_q <= Unroll == 1 && running_i && !odd_q;
    end
  end

  always_comb begin
    for (int i = 0; i < Unroll; i++) halves_o[i] = when(i % 2 == 0 && !odd_q, shuffle(half_q, i / 2));
  end

  `include "../../common/assertions.svh"

  assert property ($onehot0({restart_ad_i, restart_text_i, count_i, running_i}));

endmodule
