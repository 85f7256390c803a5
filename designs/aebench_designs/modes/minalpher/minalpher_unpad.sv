// Finds the padding of a block: 0x80 and then zeros. It looks at bytes, at words and at the whole,
// a cycle for each, and the block must stay steady for that long.
module minalpher_unpad
  import minalpher_mode_pkg::*;
  import minalpher_pkg::*;
(
    input  logic   clk_i,
    input  logic   rst_ni,
    input  block_t block_i,
    output logic   padded_o,  // The last byte that is not zero is 0x80.
    output count_t bytes_o    // If so, how many come before it; in any case fewer than a block.
);

  localparam int WordBytes = 4;
  localparam int Words = Bytes / WordBytes;

  typedef logic [$clog2(WordBytes)-1:0] place_t;

  typedef struct packed {
    logic   found;  // Some byte is not zero.
    logic   stray;  // The last such byte is not 0x80.
    place_t place;  // Of the last byte with its top bit set.
  } finding_t;

  function automatic finding_t search(logic [WordBytes-1:0] top, logic [WordBytes-1:0] low);
    finding_t finding = '{found: |{top, low}, default: '0};
    for (int i = 0; i < WordBytes; i++) begin
      finding.stray = low[i] || (!top[i] && finding.stray);
      if (top[i]) finding.place = place_t'(i);
    end
    return finding;
  endfunction

  // By byte: its top bit, and whether any other is set.
  logic [Bytes-1:0] top, low_d, low_q;
  finding_t [Words-1:0] words_q;

  for (genvar i = 0; i < Bytes; i++) begin : gen_byte
    assign top[i]   = block_i[StateBits-1-8*i];
    assign low_d[i] = |block_i[StateBits-2-8*i-:7];
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      low_q    <= '0;
      words_q  <= '0;
      padded_o <= 1'b0;
      bytes_o  <= '0;
    end else begin
      low_q    <= low_d;
      padded_o <= 1'b0;
      bytes_o  <= '0;
      for (int w = 0; w < Words; w++) begin
        words_q[w] <= search(top[WordBytes*w+:WordBytes], low_q[WordBytes*w+:WordBytes]);
        if (words_q[w].found) begin
          padded_o <= !words_q[w].stray;
          bytes_o  <= count_t'(WordBytes * w) | count_t'(words_q[w].place);
        end
      end
    end
  end

endmodule
