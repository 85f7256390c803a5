// OTR's mask, L for the text and Q for the AD, and its multiples by the polynomials up to 7.
module otr_mask
  import cipher_pkg::*;
  import doubling_pkg::*;
  import otr_pkg::*;
(
    input  logic    clk_i,
    input  logic    rst_ni,
    input  logic    load_i,
    input  block_t  value_i,
    input  factor_t factor_i,
    input  logic    advance_i,  // The multiple becomes the mask.
    output block_t  multiple_o
);

  block_t mask_q;

  assign multiple_o = ({BlockBits{factor_i[0]}} & mask_q) ^
                      ({BlockBits{factor_i[2]}} & double(double(mask_q))) ^
                      ({BlockBits{factor_i[1]}} & double(mask_q));

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) mask_q <= '0;
    else begin
      mask_q <= {BlockBits{load_i}} & value_i | {BlockBits{advance_i}} & multiple_o |
                {BlockBits{!load_i && !advance_i}} & mask_q;
    end
  end

endmodule
