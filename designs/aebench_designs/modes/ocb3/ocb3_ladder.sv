// All of OCB3's key-dependent masks, in one register: RFC 7253, section 4.1.
//
// L_*, L_$, L_0, L_1 and so on are rungs of a ladder, each twice the one below. The register climbs
// or descends one rung in a cycle. Every other block needs L_0, so there is a whole cipher run in
// which to climb to L_ntz(i), and another in which to come back.
//
// With Stages = 2 an even block and the odd one after it start in consecutive cycles, which leaves
// no time to move. A spare register then trades places with the first at every block, so that odd
// blocks find L_0 where they left it. Of the even blocks, every other one needs L_1.
module ocb3_ladder
  import cipher_pkg::*;
  import doubling_pkg::*;
#(
    parameter int IndexBits = 30,
    parameter int Stages    = 1
) (
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  logic                 load_i,
    input  block_t               l_star_i,
    input  logic                 seek_i,    // Move towards L_*, or:
    input  logic                 dollar_i,  // towards L_$,
    input  logic                 full_i,    // or towards L_ntz(index_i).
    input  logic [IndexBits-1:0] index_i,   // Counts up from 1.
    output logic                 arrived_o,
    output block_t               l_o,

    // Only for Stages = 2.
    input  logic   swap_i,       // A block has used l_o.
    input  logic   park_i,       // If l_o is L_0, the spare becomes a copy.
    output logic   parked_o,     // The spare is L_0.
    output block_t spare_o
);

  typedef logic [$clog2(IndexBits+2)-1:0] rung_t;

  localparam rung_t RungStar = 0, RungDollar = 1, RungZero = 2, RungOne = 3;

  rung_t rung_q, spare_rung, lowest, target;
  block_t l_q;
  logic [IndexBits+1:0] index_by_rung;
  logic high, below, above, climb, descend, swap, hold;

  // An index that needs a high rung finds the register below it, and stops at its own lowest one.
  assign index_by_rung = {index_i, 2'b00};
  assign high = full_i && index_i[Stages-1:0] == '0;
  assign lowest = Stages > 1 && !index_i[0] ? RungOne : RungZero;
  assign target = full_i ? lowest : dollar_i ? RungDollar : RungStar;
  assign below = high ? !index_by_rung[rung_q] : rung_q < target;
  assign above = !high && rung_q > target;

  assign climb = seek_i && below;
  assign descend = seek_i && above;
  assign swap = Stages > 1 && swap_i;
  assign hold = !(load_i || climb || descend || swap);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      rung_q <= RungStar;
      l_q    <= '0;
    end else begin
      rung_q <= load_i ? RungStar : swap ? spare_rung : rung_q + (descend ? '1 : rung_t'(climb));
      l_q <= {BlockBits{hold}} & l_q | {BlockBits{climb}} & double(l_q) |
             {BlockBits{descend}} & halve(l_q) | {BlockBits{load_i}} & l_star_i |
             {BlockBits{swap}} & spare_o;
    end
  end

  if (Stages > 1) begin : gen_spare
    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) {spare_rung, spare_o} <= '0;
      else if (swap || (park_i && rung_q == RungZero)) {spare_rung, spare_o} <= {rung_q, l_q};
    end
  end else begin : gen_no_spare
    logic unused_park;
    assign unused_park = park_i;
    assign {spare_rung, spare_o} = '0;
  end

  assign arrived_o = !below && !above;
  assign l_o = l_q;
  assign parked_o = spare_rung == RungZero;

endmodule
