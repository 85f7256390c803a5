// CBC's datapath, with PKCS #7 padding: NIST SP 800-38A, section 6.2, and RFC 5652, section 6.3.
//
// Its one register holds in turn the AD, the IV, each chaining value, each output block and the tag.
// Padding and tag are both checked by adding what is expected to it and looking for zeros.
module cbc_block
  import cipher_pkg::*;
  import cbc_hmac_pkg::*;
(
    input  logic    clk_i,
    input  logic    rst_ni,
    input  block_t  data_i,
    input  count_t  bytes_i,
    input  block_t  result_i,
    input  block_t  digest_i,
    input  update_t update_i,
    input  logic    measure_input_i,  // The padding is what bytes_i leaves of a block.
    input  logic    measure_block_i,  // The padding is as long as the register's last byte says.
    input  logic    zero_fill_i,
    input  logic    chain_block_i,    // The cipher's input is chained to the register,
    input  logic    chain_result_i,   // or to the result that is leaving the cipher.
    output block_t  cipher_data_o,
    output block_t  block_o,
    output count_t  padding_o,
    output logic    padding_zero_o,   // The register is zero in the place of the padding,
    output logic    block_zero_o      // or everywhere.
);

  block_t block_q, padded, addend;
  count_t padding_q;
  logic [7:0] fill;
  logic [Bytes-1:0] is_padding, nonzero;

  assign fill = zero_fill_i ? '0 : 8'(padding_q);

  // Byte 0 is the last.
  for (genvar i = 0; i < Bytes; i++) begin : gen_byte
    assign is_padding[i]  = padding_q > count_t'(i);
    assign padded[8*i+:8] = is_padding[i] ? fill : data_i[8*i+:8];
    assign nonzero[i]     = block_q[8*i+:8] != '0;
  end

  typedef block_t term_t;
  `include "../../common/when.svh"

  assign cipher_data_o = padded ^ (when(chain_block_i, block_q) | when(chain_result_i, result_i));
  assign addend = when(update_i.add_input, padded) | when(update_i.add_result, result_i);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      block_q   <= '0;
      padding_q <= '0;
    end else begin
      // A sponge's digest comes late in the cycle, so it skips the XOR.
      block_q <= (when(!update_i.drop, block_q) ^ addend) | when(update_i.add_digest, digest_i);
      if (measure_block_i) padding_q <= count_t'(block_q);
      else if (measure_input_i) padding_q <= count_t'(Bytes) - bytes_i;
    end
  end

  assign block_o = block_q;
  assign padding_o = padding_q;
  assign padding_zero_o = (nonzero & is_padding) == '0;
  assign block_zero_o = nonzero == '0;

endmodule
