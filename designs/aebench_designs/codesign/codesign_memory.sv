// The processor's program and data, in block RAM. It takes an address a cycle ahead, so that the
// processor never waits. The flow defines FIRMWARE.
module codesign_memory
  import codesign_pkg::*;
(
    input  logic       clk_i,
    input  word_t      address_i,
    input  logic [3:0] write_i,  // For each byte.
    input  word_t      data_i,
    output word_t      program_o,
    output word_t      data_o
);

  localparam Firmware = `FIRMWARE;
  localparam int ProgramWords = 2 ** $clog2($bits(Firmware) / 32);
  localparam word_t [ProgramWords-1:0] Image = (32 * ProgramWords)'(Firmware);

  (* rom_style = "block" *) word_t rom[ProgramWords];
  logic [$clog2(RamWords)-1:0] place;

  initial for (int i = 0; i < ProgramWords; i++) rom[i] = Image[i];

  assign place = address_i[2+:$clog2(RamWords)];

  always_ff @(posedge clk_i) program_o <= rom[address_i[2+:$clog2(ProgramWords)]];

  // An array for each byte, since Yosys uses no byte enables on a Cyclone V.
  for (genvar i = 0; i < 4; i++) begin : gen_byte
    (* ram_style = "block" *) logic [7:0] ram[RamWords];
    logic [7:0] read_q;

    always_ff @(posedge clk_i) begin
      if (write_i[i]) ram[place] <= data_i[8*i+:8];
      else read_q <= ram[place];
    end

    assign data_o[8*i+:8] = read_q;
  end

  logic unused_address;
  assign unused_address = ^address_i;

endmodule
