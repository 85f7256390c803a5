// All of OCB3's key-dependent masks, in one register: RFC 7253, section 4.1.
//
// L_*, L_$, L_0, L_1 and so on are rungs of a ladder, each twice the one below. The register climbs
// or descends one rung in a cycle. Every other block needs L_0, so there is a whole cipher run in
// which to climb to L_ntz(i), and another in which to come back.
module ocb3_ladder
  import cipher_pkg::*;
  import doubling_pkg::*;
#(
    parameter int IndexBits = 30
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
    output block_t               l_o
);

  typedef logic [$clog2(IndexBits+2)-1:0] rung_t;

  localparam rung_t RungStar = 0, RungDollar = 1, RungZero = 2;

  rung_t rung_q, target;
  block_t l_q;
  logic [IndexBits+1:0] index_by_rung;
  logic even, below, above, climb, descend, hold;

  // An even index finds the register at L_0, so its rung is the first with a one in the index.
  assign index_by_rung = {index_i, 2'b00};
  assign even = full_i && !index_i[0];
  assign target = full_i ? RungZero : dollar_i ? RungDollar : RungStar;
  assign below = even ? !index_by_rung[rung_q] : rung_q < target;
  assign above = !even && rung_q > target;

  assign climb = seek_i && below;
  assign descend = seek_i && above;
  assign hold = !(load_i || climb || descend);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      rung_q <= RungStar;
      l_q    <= '0;
    end else begin
      rung_q <= load_i ? RungStar : rung_q + (descend ? '1 : rung_t'(climb));
      l_q <= {BlockBits{hold}} & l_q | {BlockBits{climb}} & double(l_q) |
             {BlockBits{descend}} & halve(l_q) | {BlockBits{load_i}} & l_star_i;
    end
  end

  assign arrived_o = !below && !above;
  assign l_o = l_q;

endmodule
