// Joins pieces of up to four bytes into words. The first byte is the top one.
module sha256_packer
  import sha256_pkg::*;
(
    input  logic       clk_i,
    input  logic       rst_ni,
    input  logic       clear_i,
    input  logic       take_i,
    input  u32_t       data_i,
    input  logic [2:0] bytes_i,
    output logic       full_o,  // The piece on offer completes word_o.
    output u32_t       word_o,
    output logic [1:0] held_o   // The bytes that wait for a later piece.
);

  logic [1:0] held_d, held_q;
  logic [31:8] rest_q;
  u32_t rotated, held_mask;

  // One rotation places both the bytes that complete this word and those that start the next.
  always_comb begin
    rotated = held_q[0] ? rotr(data_i, 8) : data_i;
    if (held_q[1]) rotated = rotr(rotated, 16);
  end

  assign held_mask = ~(32'hFFFF_FFFF >> {held_q, 3'b0});
  assign word_o = choose(held_mask, {rest_q, 8'b0}, rotated);
  assign {full_o, held_d} = 3'(held_q) + bytes_i;
  assign held_o = held_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      held_q <= '0;
      rest_q <= '0;
    end else begin
      if (clear_i) held_q <= '0;
      else if (take_i) held_q <= held_d;
      for (int i = 31; i >= 8; i--) begin
        if (take_i && (full_o || !held_mask[i])) rest_q[i] <= rotated[i];
      end
    end
  end

endmodule
