// CLEFIA's S-box S1, as the circuit that Sbox names.
module clefia_s1
  import clefia_pkg::*;
#(
    parameter int Sbox = sbox_pkg::SboxTable
) (
    input  byte_t data_i,
    output byte_t data_o
);

  // Inverses come from the powers of z, which generates the field.
  function automatic byte_t [255:0] s1_table();
    byte_t [254:0] power;
    byte_t [255:0] inverse = '0, result;
    power[0] = 8'h01;
    for (int i = 1; i < 255; i++) power[i] = times2(power[i-1]);
    for (int i = 0; i < 255; i++) inverse[power[i]] = power[(255-i)%255];
    for (int x = 0; x < 256; x++) begin
      result[x] = apply(MatrixG, inverse[apply(MatrixF, 8'(x)^OffsetF)]) ^ ConstantG;
    end
    return result;
  endfunction

  if (Sbox == sbox_pkg::SboxTable) begin : gen_table
    localparam byte_t [255:0] Table = s1_table();
    assign data_o = Table[data_i];
  end else if (Sbox == sbox_pkg::SboxGf16) begin : gen_gf16
    clefia_s1_gf16 u_sbox (.*);
  end else if (Sbox == sbox_pkg::SboxGf4) begin : gen_gf4
    clefia_s1_gf4 u_sbox (.*);
  end else begin : gen_unknown
    $error("CLEFIA offers Sbox = 0, 1 or 2, not %0d", Sbox);
  end

endmodule
