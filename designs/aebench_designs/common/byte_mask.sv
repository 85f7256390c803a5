// Masks for a block of which only the first bytes_i bytes count. The first byte is the top one.
module byte_mask #(
    parameter int Bytes = 16
) (
    input  logic [$clog2(Bytes+1)-1:0] bytes_i,
    output logic [8*Bytes-1:0]         keep_o,  // Ones in the bytes that count.
    output logic [8*Bytes-1:0]         pad_o    // 0x80 in the byte after them, if there is one.
);

  for (genvar i = 0; i < Bytes; i++) begin : gen_byte
    assign keep_o[8*(Bytes-i)-1-:8] = {8{int'(bytes_i) > i}};
    assign pad_o[8*(Bytes-i)-1-:8]  = {int'(bytes_i) == i, 7'b0};
  end

endmodule
