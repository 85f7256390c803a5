// A register that holds the S-box's image of each byte that it is given, for an FPGA. Two bytes
// share the ports of one block RAM. Like the RAM's own register, it has no reset.
module aes_sbox_ram
  import aes_pkg::*;
#(
    parameter int Bytes = 16
) (
    input  logic              clk_i,
    input  logic              enable_i,
    input  byte_t [Bytes-1:0] data_i,
    output byte_t [Bytes-1:0] data_o
);

  localparam byte_t [255:0] Images = sbox_images();

  for (genvar pair = 0; pair < Bytes; pair += 2) begin : gen_pair
    (* rom_style = "block" *) byte_t images[256];

    initial for (int i = 0; i < 256; i++) images[i] = Images[i];

    for (genvar i = pair; i < pair + 2; i++) begin : gen_port
      byte_t image_q;

      always_ff @(posedge clk_i) begin
        if (enable_i) image_q <= images[data_i[i]];
      end

      assign data_o[i] = image_q;
    end
  end

endmodule
