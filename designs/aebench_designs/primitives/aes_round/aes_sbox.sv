// The AES S-box, as the circuit that Sbox names. Its inverse is this with inv_affine on both sides.
module aes_sbox
  import aes_pkg::*;
#(
    parameter int Sbox = sbox_pkg::SboxGf4
) (
    input  byte_t data_i,
    output byte_t data_o
);

  if (Sbox == sbox_pkg::SboxTable) begin : gen_table
    aes_sbox_table u_sbox (.*);
  end else if (Sbox == sbox_pkg::SboxGf16) begin : gen_gf16
    aes_sbox_gf16 u_sbox (.*);
  end else if (Sbox == sbox_pkg::SboxGf4) begin : gen_gf4
    byte_t [1:0] halves;
    aes_sbox_gf4 u_sbox (
        .data_i,
        .halves_o(halves)
    );
    assign data_o = halves[0] ^ halves[1];
  end else begin : gen_unknown
    $error("This round offers Sbox = 0, 1 or 2, not %0d", Sbox);
  end

endmodule
