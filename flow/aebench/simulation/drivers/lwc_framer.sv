// Finds the status word in the LWC API's output, by following its headers. do_last cannot tell,
// since some cores raise it at the end of every segment too.
module aebench_framer #(
    parameter int Bits = 33  // do_last, above do_data.
) (
    input  logic            clk,
    input  logic            rst_n,
    input  logic            taken,
    input  logic [Bits-1:0] beat,
    output logic            last
);

  localparam int Width = Bits - 1;

  logic [31:0] header, header_q;
  int header_bits_q, data_bytes_q;

  assign header = 32'({header_q, beat[Width-1:0]});
  assign last = header_bits_q == 0 && data_bytes_q <= 0 && beat[Width-1-:3] == 3'b111;

  always_ff @(posedge clk) begin
    if (!rst_n) begin
      header_bits_q <= 0;
      data_bytes_q  <= 0;
    end else if (taken && data_bytes_q > 0) begin
      data_bytes_q <= data_bytes_q - Width / 8;
    end else if (taken && !last) begin
      header_q <= header;
      header_bits_q <= (header_bits_q + Width) % 32;
      if (header_bits_q + Width == 32) data_bytes_q <= int'(header[15:0]);
    end
  end

endmodule
