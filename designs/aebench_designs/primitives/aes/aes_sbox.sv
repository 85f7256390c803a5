// The AES S-box or, without its affine map, the inversion that both directions share.
module aes_sbox
  import aes_pkg::*;
#(
    parameter int Sbox   = sbox_pkg::SboxTable,
    parameter bit Affine = 1'b1
) (
    input  byte_t data_i,
    output byte_t data_o
);

  if (Sbox == sbox_pkg::SboxTable) begin : gen_table
    localparam byte_t [255:0] Table = sbox_table(Affine);
    assign data_o = Table[data_i];
  end else if (Sbox == sbox_pkg::SboxGf16) begin : gen_gf16
    aes_sbox_gf16 #(.Affine(Affine)) u_sbox (.*);
  end else if (Sbox == sbox_pkg::SboxGf4) begin : gen_gf4
    aes_sbox_gf4 #(.Affine(Affine)) u_sbox (.*);
  end else begin : gen_unknown
    $error("AES has no S-box number %0d: see sbox_pkg", Sbox);
  end

endmodule
