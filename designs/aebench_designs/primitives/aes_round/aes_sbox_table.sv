// The AES S-box as a look-up table, decoded like a ROM of 64 rows and four columns.
//
// In one row, an output bit is one of the 16 functions of the two column bits. Rows with the same
// function are ORed before it is applied, which takes far fewer gates than a tree of multiplexers.
// An FPGA's LUTs hold that tree far better than the decoder, so AES_PLAIN_TABLE asks for it.
module aes_sbox_table
  import aes_pkg::*;
(
    input  byte_t data_i,
    output byte_t data_o
);

`ifdef AES_PLAIN_TABLE
  localparam byte_t [255:0] Images = sbox_images();

  assign data_o = Images[data_i];
`else
  // The truth table of each output bit.
  function automatic logic [7:0][255:0] truth_tables();
    byte_t [255:0] images = sbox_images();
    logic [7:0][255:0] result;
    for (int i = 0; i < 256; i++) for (int j = 0; j < 8; j++) result[j][i] = images[i][j];
    return result;
  endfunction

  function automatic logic [63:0] rows_with(logic [63:0][3:0] truth, logic [3:0] pattern);
    logic [63:0] result;
    for (int r = 0; r < 64; r++) result[r] = truth[r] == pattern;
    return result;
  endfunction

  localparam logic [7:0][255:0] Truth = truth_tables();

  logic [7:0] high, middle;
  logic [63:0] row;

  for (genvar i = 0; i < 8; i++) begin : gen_decode
    assign high[i] = data_i[7:5] == i;
    assign middle[i] = data_i[4:2] == i;
    assign row[8*i+:8] = {8{high[i]}} & middle;
  end

  for (genvar j = 0; j < 8; j++) begin : gen_output
    logic [15:1] terms;
    for (genvar f = 1; f < 16; f++) begin : gen_pattern
      localparam logic [3:0] Pattern = f;
      localparam logic [63:0] Rows = rows_with(Truth[j], Pattern);
      assign terms[f] = |(row & Rows) && Pattern[data_i[1:0]];
    end
    assign data_o[j] = |terms;
  end
`endif

endmodule
