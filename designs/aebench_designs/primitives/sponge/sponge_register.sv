// The state, round counter and sequencing behind the permutation interface: docs/interfaces.md.
// A primitive adds the logic that takes state_o and count_o to their next values. It XORs add_i
// into the next state itself, wherever in its round that delays least.
//
// The last cycle of a call waits for the mode, which absorbs into the output of that cycle's round.
// Absorbing therefore takes no cycle, and the mode's logic runs beside the round, not ahead of it.
module sponge_register #(
    parameter int StateBits = 200,
    parameter int RateBits  = 32,
    parameter int CountBits = 5,
    // The counter in the first, the third last and the last cycle of a call.
    parameter logic [CountBits-1:0] FirstCount     = '0,
    parameter logic [CountBits-1:0] ThirdLastCount = '0,
    parameter logic [CountBits-1:0] LastCount      = '0
) (
    input  logic                 clk_i,
    input  logic                 rst_ni,
    // To the mode.
    output logic                 due_o,
    output logic                 ready_o,
    input  logic                 init_i,
    input  logic                 start_i,
    input  logic [RateBits-1:0]  add_i,
    input  logic [RateBits-1:0]  replace_i,
    output logic [RateBits-1:0]  rate_o,
    // To the round logic.
    output logic [StateBits-1:0] state_o,
    input  logic [StateBits-1:0] next_state_i,
    output logic [CountBits-1:0] count_o,
    input  logic [CountBits-1:0] next_count_i
);

  if (RateBits < 1 || RateBits > StateBits) begin : gen_bad_rate
    $error("RateBits must be at least 1 and no more than the width of the state");
  end

  logic [StateBits-1:0] state_d;
  logic [StateBits-1:0] state_nq;  // Inverted, so that a bit's multiplexer can invert too.
  logic [CountBits-1:0] count_d, count_q;
  logic busy_q;  // A call is running, and this is not its last cycle.
  logic early_q;  // Nor is it the last but one.
  logic launch, advance, hold;

  assign launch  = init_i || start_i;
  assign advance = busy_q || start_i;
  assign hold    = !(busy_q || launch);
  assign rate_o  = next_state_i[RateBits-1:0];

  // An AND-OR multiplexer gives zero when nothing is selected, so clearing costs no gate.
  always_comb begin
    logic [RateBits-1:0] take_sum, take_add;
    logic [StateBits-1:0] kept;
    take_sum = {RateBits{advance}} & ~replace_i;
    take_add = {RateBits{init_i}} | ({RateBits{start_i}} & replace_i);

    kept = {StateBits{hold}} & state_o;
    state_d = ({StateBits{advance}} & next_state_i) | kept;
    state_d[RateBits-1:0] = (take_sum & rate_o) | ((take_add & add_i) | kept[RateBits-1:0]);
  end

  // The counter waits only at its last value, so it loads that and needs no path to hold.
  assign count_d = early_q ? next_count_i : launch ? FirstCount : LastCount;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_nq <= '0;
      count_q <= '0;
      early_q <= 1'b0;
      busy_q  <= 1'b0;
    end else begin
      state_nq <= ~state_d;
      count_q <= count_d;
      early_q <= launch || (early_q && count_q != ThirdLastCount);
      busy_q  <= launch || early_q;
    end
  end

  assign due_o   = !early_q;
  assign ready_o = !busy_q;
  assign state_o = ~state_nq;
  assign count_o = count_q;

  `include "../../common/assertions.svh"

  // The rules of the permutation interface.
  assert property (!ready_o |-> !launch && add_i == '0 && replace_i == '0);
  assert property (!(init_i && start_i));
  assert property (ready_o && !launch |=> ready_o && $stable(state_o));
  assert property ($rose(due_o) |=> $rose(ready_o));

endmodule
