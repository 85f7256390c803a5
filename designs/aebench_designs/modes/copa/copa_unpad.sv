// Finds the padding in the block of the cycle before: its last byte that is not zero must be 0x80.
module copa_unpad #(
    parameter int Bytes = 16
) (
    input  logic                       clk_i,
    input  logic                       rst_ni,
    input  logic [8*Bytes-1:0]         block_i,
    input  logic                       may_be_empty_i,
    output logic [$clog2(Bytes+1)-1:0] bytes_o,  // Those before the padding.
    output logic                       ok_o
);

  // The block comes late from the cipher, so two bits of each byte are registered.
  logic [Bytes-1:0] top, low, top_q, low_q, marker;

  for (genvar i = 0; i < Bytes; i++) begin : gen_byte
    assign top[i] = block_i[8*(Bytes-i)-1];
    assign low[i] = |block_i[8*(Bytes-i)-2-:7];
    assign marker[i] = top_q[i] && !low_q[i] && (top_q | low_q) >> (i + 1) == '0;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {top_q, low_q} <= '0;
    else {top_q, low_q} <= {top, low};
  end

  always_comb begin
    bytes_o = '0;
    for (int i = 0; i < Bytes; i++) bytes_o |= marker[i] ? $bits(bytes_o)'(i) : '0;
  end

  assign ok_o = |marker[Bytes-1:1] || (marker[0] && may_be_empty_i);

endmodule
