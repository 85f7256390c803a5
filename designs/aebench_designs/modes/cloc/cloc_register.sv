// CLOC's one block-wide register beside its ciphers. With nothing selected it holds.
module cloc_register #(
    parameter int NonceBytes = 12
) (
    input  logic                    clk_i,
    input  logic                    rst_ni,
    input  logic [8*NonceBytes-1:0] nonce_i,
    input  logic [127:0]            block_i,
    input  logic [127:0]            sum_i,
    input  logic [4:0]              bytes_i,
    input  logic                    take_nonce_i,  // With the parameter byte and padding.
    input  logic                    take_block_i,  // Cut to bytes_i, and padded.
    input  logic                    take_cut_sum_i,  // Likewise.
    input  logic                    take_sum_i,
    input  logic                    step_i,
    output logic [127:0]            value_o
);

  if (!(NonceBytes inside {8, 12})) begin : gen_bad_nonce
    $error("CLOC offers NonceBytes = 12 or 8, not %0d", NonceBytes);
  end

  // It encodes the cipher, which is AES, and the lengths of nonce and tag.
  localparam logic [7:0] ParameterByte = NonceBytes == 12 ? 8'hc0 : 8'hd0;

  // All tweak functions are powers of this map, whose order is 15. f2 and g2 are one step, g1 is
  // two, h four and f1 eight.
  function automatic logic [127:0] step(logic [127:0] block);
    return {block[95:0], block[127:96] ^ block[95:64]};
  endfunction

  logic [127:0] keep, pad, nonce_block;
  logic padded, hold;

  byte_mask #(
      .Bytes(16)
  ) u_mask (
      .bytes_i,
      .keep_o(keep),
      .pad_o (pad)
  );

  assign nonce_block = {ParameterByte, nonce_i, 8'h80, {8 * (14 - NonceBytes) {1'b0}}};
  assign padded = take_block_i || take_cut_sum_i;
  assign hold = !(take_nonce_i || padded || take_sum_i || step_i);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      value_o <= '0;
    end else begin
      value_o <= {128{hold}} & value_o | {128{step_i}} & step(value_o) |
                 {128{take_nonce_i}} & nonce_block | {128{padded}} & pad |
                 {128{take_block_i}} & keep & block_i |
                 ({128{take_cut_sum_i}} & keep | {128{take_sum_i}}) & sum_i;
    end
  end

endmodule
