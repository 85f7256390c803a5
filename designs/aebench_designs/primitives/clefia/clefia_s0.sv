// CLEFIA's S-box S0: a table, or, for every other value of Sbox, its four 4-bit boxes.
module clefia_s0
  import clefia_pkg::*;
#(
    parameter int Sbox = sbox_pkg::SboxTable
) (
    input  byte_t data_i,
    output byte_t data_o
);

  function automatic byte_t [255:0] s0_table();
    byte_t [255:0] result;
    for (int x = 0; x < 256; x++) result[x] = s0(8'(x));
    return result;
  endfunction

  if (Sbox == sbox_pkg::SboxTable) begin : gen_table
    localparam byte_t [255:0] Table = s0_table();
    assign data_o = Table[data_i];
  end else begin : gen_compact
    assign data_o = s0(data_i);
  end

endmodule
