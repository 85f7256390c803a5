// Cuts the block register into the words of the MAC's message.
module cbc_hmac_feeder
  import cipher_pkg::*;
  import hash_pkg::*;
  import cbc_hmac_pkg::*;
(
    input  logic   clk_i,
    input  logic   rst_ni,
    input  logic   start_block_i,   // From the next cycle, send the first bytes_i bytes of block_i,
    input  logic   start_length_i,  // or its leading 64-bit byte count, as a count of bits.
    input  count_t bytes_i,
    input  block_t block_i,
    output logic   valid_o,
    input  logic   ready_i,
    output piece_t piece_o
);

  localparam int WordBytes = WordBits / 8;
  localparam int DataWords = BlockBits / WordBits;
  localparam int LengthWords = 64 / WordBits;
  localparam int Words = DataWords + LengthWords;

  word_t [Words-1:0] words;
  logic [Words-1:0] select_d, select_q;  // One-hot, moving down; zero when idle.
  logic valid_q;
  count_t left_q;
  logic whole;

  assign words = {block_i, block_i[BlockBits-1-:64] << 3};
  assign whole = left_q >= count_t'(WordBytes);

  always_comb begin
    select_d = ready_i ? select_q >> 1 : select_q;
    select_d[Words-1] |= start_block_i;
    select_d[LengthWords-1] = start_length_i || (select_q[LengthWords-1] && !ready_i);
  end

  always_comb begin
    piece_o.data = '0;
    for (int i = 0; i < Words; i++) piece_o.data |= {WordBits{select_q[i]}} & words[i];
    piece_o.bytes = whole ? word_bytes_t'(WordBytes) : word_bytes_t'(left_q);
    piece_o.last  = select_q[0];
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      select_q <= '0;
      valid_q  <= 1'b0;
      left_q   <= '0;
    end else begin
      select_q <= select_d;
      valid_q  <= select_d != '0;
      if (!valid_q) left_q <= bytes_i;
      else if (ready_i) left_q <= whole ? left_q - count_t'(WordBytes) : '0;
    end
  end

  assign valid_o = valid_q;

  `include "../../common/assertions.svh"

  assert property (handshake(valid_o, ready_i, piece_o));
  assert property (valid_q ? $onehot(select_q) : select_q == '0);

endmodule
