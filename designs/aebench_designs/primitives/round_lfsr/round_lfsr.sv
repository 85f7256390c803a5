// The round constants of GIFT-128 and SKINNY-128-384+. Their LFSR also counts the 40 rounds.
module round_lfsr #(
    parameter int Unroll = 1
) (
    input  logic                   clk_i,
    input  logic                   rst_ni,
    input  logic                   start_i,    // The rounds begin in the next cycle.
    output logic                   running_o,
    output logic                   ending_o,   // This is their last cycle.
    output logic [Unroll-1:0][5:0] constants_o
);

  localparam int Rounds = 40;

  if (!(Unroll inside {1, 2, 4})) begin : gen_bad_unroll
    $error("GIFT and SKINNY offer Unroll = 1, 2 or 4, not %0d", Unroll);
  end

  function automatic logic [5:0] advance(logic [5:0] c, int rounds);
    for (int i = 0; i < rounds; i++) c = {c[4:0], c[5] ~^ c[4]};
    return c;
  endfunction

  logic [5:0] lfsr_q;  // The constant of the round before.

  for (genvar i = 0; i < Unroll; i++) begin : gen_constant
    assign constants_o[i] = advance(lfsr_q, i + 1);
  end

  assign ending_o = lfsr_q == advance('0, Rounds - Unroll);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      lfsr_q    <= '0;
      running_o <= 1'b0;
    end else begin
      lfsr_q    <= running_o ? constants_o[Unroll-1] : '0;
      running_o <= start_i || (running_o && !ending_o);
    end
  end

  `include "../../common/assertions.svh"

  assert property (start_i |-> !running_o);
  assert property (ending_o |-> running_o);

endmodule
