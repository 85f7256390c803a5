// A mask that is multiplied by a small factor in every cycle, or loaded. A coefficient that a mode
// never sets costs no gate.
module two_layers_mask
  import cipher_pkg::*;
  import doubling_pkg::*;
  import two_layers_pkg::*;
(
    input  logic    clk_i,
    input  logic    rst_ni,
    input  factor_t factor_i,
    input  logic    load_i,
    input  block_t  value_i,
    output block_t  mask_o
);

  factor_t factor;
  block_t mask_q, rare;

  // Holding and doubling hang on a handshake, so their terms are added last.
  assign factor = load_i ? '0 : factor_i;
  assign rare = when(load_i, value_i) |
                (when(factor[3], double(double(mask_q))) ^ when(factor[0], halve(mask_q)));

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) mask_q <= '0;
    else mask_q <= (when(factor[2], double(mask_q)) ^ when(factor[1], mask_q)) ^ rare;
  end

  assign mask_o = mask_q;

endmodule
