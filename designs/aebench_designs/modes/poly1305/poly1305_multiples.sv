// Holds Poly1305's r, and gives its multiple for each two bits of a digit.
//
// Clamping (RFC 8439, section 2.5) leaves four limbs of 26 or 28 bits, so far apart that their
// triples do not meet. Two bits then choose among r, 2r and 3r with one AND-OR gate, which halves
// the rows of full adders, and the gaps between the limbs cost nothing.
module poly1305_multiples #(
    parameter int Pairs = 17
) (
    input  logic                    clk_i,
    input  logic                    rst_ni,
    input  logic [127:0]            r_i,
    input  logic                    load_i,  // The multiples are right from two cycles later.
    input  logic [Pairs-1:0][1:0]   digit_i,
    output logic [Pairs-1:0][127:0] multiples_o
);

  for (genvar limb = 0; limb < 4; limb++) begin : gen_limb
    localparam int Low = limb == 0 ? 0 : 2;
    localparam int Bits = 28 - Low;

    logic [Bits-1:0] r_q;
    logic [Bits+1:0] triple_q;  // A register, so that its adder is not in the multiplier's path.

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) begin
        r_q      <= '0;
        triple_q <= '0;
      end else begin
        if (load_i) r_q <= r_i[32*limb+Low+:Bits];
        triple_q <= {2'b0, r_q} + {1'b0, r_q, 1'b0};
      end
    end

    for (genvar i = 0; i < Pairs; i++) begin : gen_pair
      logic [Bits+1:0] multiple;
      assign multiple = ({(Bits + 2) {digit_i[i] == 2'd1}} & {2'b0, r_q}) |
                        ({(Bits + 2) {digit_i[i] == 2'd2}} & {1'b0, r_q, 1'b0}) |
                        ({(Bits + 2) {digit_i[i] == 2'd3}} & triple_q);
      assign multiples_o[i][32*limb+:32] = 32'(multiple) << Low;
    end
  end

  logic unused_clamped;
  assign unused_clamped = ^(r_i & ~128'h0ffffffc_0ffffffc_0ffffffc_0fffffff);

endmodule
