// An AEAD whose mode is firmware on a PicoRV32: docs/designs/codesign.md.
module codesign
  import codesign_pkg::*;
  import stream_pkg::*;
#(
    parameter int Hash = NoHash,
    parameter int Sbox = cipher_pkg::DefaultSbox
) (
    input  logic         clk_i,
    input  logic         rst_ni,
    input  logic [127:0] key_i,
    input  logic         key_valid_i,
    output logic         key_ready_o,
    input  logic         in_valid_i,
    output logic         in_ready_o,
    input  logic [127:0] in_data_i,
    input  kind_e        in_type_i,
    input  logic [4:0]   in_bytes_i,
    input  logic         in_last_i,
    input  logic         in_decrypt_i,
    output logic         out_valid_o,
    input  logic         out_ready_i,
    output logic [127:0] out_data_o,
    output kind_e        out_type_o,
    output logic [4:0]   out_bytes_o,
    output logic         out_last_o,
    output logic         out_ok_o
);

  logic access, ports_done, early_write, custom, custom_done;
  logic [3:0] bytes_written, early_bytes;
  word_t address, early_address, written, early_written, from_program, from_ram, from_ports;
  word_t instruction, result;
  logic [63:0] operands;

  // The processor's reset is synchronous, so its outputs count only once this has been low.
  logic running_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) running_q <= 1'b0;
    else running_q <= 1'b1;
  end

  // verilator lint_off PINMISSING
  picorv32 #(
      .ENABLE_COUNTERS  (1'b0),
      .ENABLE_COUNTERS64(1'b0),
      .BARREL_SHIFTER   (1'b1),
      .CATCH_MISALIGN   (1'b0),
      .CATCH_ILLINSN    (1'b0),
      .ENABLE_PCPI      (1'b1),
      .STACKADDR        (2 ** RamBit + 4 * RamWords)
  ) u_processor (
      .clk         (clk_i),
      .resetn      (running_q),
      .mem_valid   (access),
      .mem_ready   (!address[31] || ports_done),
      .mem_addr    (address),
      .mem_wdata   (written),
      .mem_wstrb   (bytes_written),
      .mem_rdata   (address[31] ? from_ports : address[RamBit] ? from_ram : from_program),
      .mem_la_write(early_write),
      .mem_la_addr (early_address),
      .mem_la_wdata(early_written),
      .mem_la_wstrb(early_bytes),
      .pcpi_valid  (custom),
      .pcpi_insn   (instruction),
      .pcpi_rs1    (operands[63:32]),
      .pcpi_rs2    (operands[31:0]),
      .pcpi_wr     (1'b1),
      .pcpi_rd     (result),
      .pcpi_wait   (1'b0),
      .pcpi_ready  (custom && custom_done),
      .irq         ('0)
  );
  // verilator lint_on PINMISSING

  codesign_memory u_memory (
      .clk_i,
      .address_i(early_address),
      .write_i  (early_write && !early_address[31] ? early_bytes : '0),
      .data_i   (early_written),
      .program_o(from_program),
      .data_o   (from_ram)
  );

  codesign_ports u_ports (
      .access_i(running_q && access && address[31]),
      .done_o  (ports_done),
      .write_i (bytes_written != '0),
      .word_i  (address[5:2]),
      .data_i  (written),
      .data_o  (from_ports),
      .*
  );

  accelerator #(
      .Hash(Hash),
      .Sbox(Sbox)
  ) u_accelerator (
      .clk_i,
      .rst_ni,
      .valid_i    (running_q && custom),
      .ready_o    (custom_done),
      .operation_i(operation_e'(instruction[14:12])),
      .index_i    (instruction[26:25]),
      .operands_i (operands),
      .result_o   (result)
  );

  logic unused_bits;
  assign unused_bits = ^{address, instruction};

endmodule
