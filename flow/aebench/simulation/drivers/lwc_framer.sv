// Finds the status word in the LWC API's output, by following its headers. do_last alone cannot
// tell, since some cores raise it at the end of every segment too.
module aebench_framer #(
    parameter int Bits   = 33,  // do_last, above do_data.
    parameter int Shares = 1
) (
    input  logic            clk,
    input  logic            rst_n,
    input  logic            taken,
    input  logic [Bits-1:0] beat,
    output logic            last
);

  localparam int Width = (Bits - 1) / Shares;
  localparam logic [3:0] Plaintext = 4'h4, Failure = 4'hf;

  logic [Width-1:0] word;
  logic [31:0] header, header_q;
  int header_bits_q, data_bytes_q;
  logic marked, in_plaintext, at_end, breaks_off;
  logic leaves_ends_unmarked_q = 1'b0;  // A habit of the core's, so it outlasts a reset.

  always_comb begin
    word = '0;
    for (int share = 0; share < Shares; share++) word ^= beat[share*Width+:Width];
  end

  assign marked = beat[Bits-1];
  assign header = 32'({header_q, word});
  assign in_plaintext = data_bytes_q > 0 && header_q[31:28] == Plaintext;
  assign at_end = data_bytes_q <= Width / 8;
  // A core may announce the plaintext of a forgery, and then send the status in its place.
  assign breaks_off = in_plaintext && marked && word == Width'(Failure) << Width - 4 &&
                      (!at_end || leaves_ends_unmarked_q);
  assign last = breaks_off || (header_bits_q == 0 && data_bytes_q <= 0 && &word[Width-1-:3]);

  always @(posedge clk) begin
    if (!rst_n || (taken && last)) begin
      header_bits_q <= 0;
      data_bytes_q  <= 0;
    end else if (taken && data_bytes_q > 0) begin
      data_bytes_q <= data_bytes_q - Width / 8;
      if (in_plaintext && at_end && header_q[25]) leaves_ends_unmarked_q <= !marked;
    end else if (taken) begin
      header_q <= header;
      header_bits_q <= (header_bits_q + Width) % 32;
      if (header_bits_q + Width == 32) data_bytes_q <= int'(header[15:0]);
    end
  end

endmodule
