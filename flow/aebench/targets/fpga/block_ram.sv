// A block RAM with two ports, each of which can read and write. block_rams.py fits the families'
// cells to it. Addresses count a port's own words.
module aebench_block_ram #(
    parameter int Bits = 1,
    parameter logic [Bits-1:0] Contents = '0,
    parameter bit Parity = 1'b0,  // Words of up to four bits skip every ninth bit.
    // For each port. A width of zero leaves that function out.
    parameter logic [1:0][7:0] ReadBits = '0,
    parameter logic [1:0][7:0] WriteBits = '0,
    parameter logic [1:0] Falling = '0,
    parameter logic [1:0] AsyncReset = '0,
    parameter logic [1:0] Holds = '0,  // The output stays while the port writes,
    parameter logic [1:0] ReadsNew = '0,  // or shows what it writes. Else it shows the old word.
    parameter logic [1:0][71:0] First = '0,
    parameter logic [1:0][71:0] AfterReset = '0
) (
    input  logic [1:0]       clock,
    input  logic [1:0]       enable,
    input  logic [1:0]       reset,
    input  logic [1:0][15:0] read_address,
    input  logic [1:0][15:0] write_address,
    input  logic [1:0][71:0] write,  // An enable for each bit.
    input  logic [1:0][71:0] data,
    output logic [1:0][71:0] q
);

  logic memory[Bits];

  initial for (int i = 0; i < Bits; i++) memory[i] = Contents[i];

  function automatic int place(logic [15:0] address, int width);
    int bits = int'(address) * width;
    return Parity && width < 9 ? bits + bits / 8 : bits;
  endfunction

  for (genvar p = 0; p < 2; p++) begin : gen_port
    localparam int R = int'(ReadBits[p]), W = int'(WriteBits[p]);
    logic [71:0] word = First[p];
    logic tick, writes;
    int from, to;

    assign tick = clock[p] ^ Falling[p];
    assign writes = W > 0 && write[p] != '0;
    assign from = place(read_address[p], R);
    assign to = place(write_address[p], W);
    assign q[p] = word;

    always @(posedge tick) begin
      if (enable[p] && writes) begin
        for (int i = 0; i < W; i++) if (write[p][i]) memory[to+i] <= data[p][i];
      end
    end

    function automatic logic [71:0] next_word();
      logic [71:0] result = '0;
      if (writes && Holds[p]) return word;
      for (int i = 0; i < R; i++) result[i] = memory[from+i];
      for (int i = 0; writes && ReadsNew[p] && i < W; i++) begin
        if (write[p][i] && to + i >= from && to + i < from + R) result[to+i-from] = data[p][i];
      end
      return result;
    endfunction

    if (R > 0 && AsyncReset[p]) begin : gen_asynchronous
      always @(posedge tick or posedge reset[p]) begin
        if (reset[p]) word <= AfterReset[p];
        else if (enable[p]) word <= next_word();
      end
    end else if (R > 0) begin : gen_synchronous
      always @(posedge tick) begin
        if (reset[p]) word <= AfterReset[p];
        else if (enable[p]) word <= next_word();
      end
    end
  end

endmodule
