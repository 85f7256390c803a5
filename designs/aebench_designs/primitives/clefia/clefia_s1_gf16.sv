// CLEFIA's S-box S1, as AES's S-box through GF((2^4)^2) between two affine maps.
module clefia_s1_gf16
  import clefia_pkg::*;
(
    input  byte_t data_i,
    output byte_t data_o
);

  // An element goes to AES's field by z = Root, and is multiplied by Scale before and after the
  // inversion. These leave no more than four terms in a bit of InputMatrix.
  localparam byte_t Root = 8'h5f;
  localparam byte_t Scale = 8'h51;

  function automatic byte_t to_aes(byte_t b);
    byte_t result = '0;
    for (int i = 7; i >= 0; i--) result = aes_pkg::multiply(result, Root) ^ 8'(b[i]);
    return result;
  endfunction

  // What an output of AES's S-box stands for. The powers of z pass every element but zero.
  function automatic byte_t from_aes_sbox(byte_t b);
    byte_t wanted = aes_pkg::multiply(Scale, aes_pkg::inv_affine(b));
    byte_t element = 8'h01, in_aes = 8'h01;
    if (wanted == '0) return '0;
    while (in_aes != wanted) begin
      element = times2(element);
      in_aes  = aes_pkg::multiply(in_aes, Root);
    end
    return element;
  endfunction

  localparam byte_t SboxOfZero = 8'h63;

  function automatic matrix_t matrix(bit for_output);
    matrix_t result;
    for (int j = 0; j < 8; j++) begin
      byte_t image = for_output ? apply(MatrixG, from_aes_sbox(8'h01 << j ^ SboxOfZero)) :
                                  aes_pkg::multiply(Scale, to_aes(apply(MatrixF, 8'h01 << j)));
      for (int i = 0; i < 8; i++) result[i][j] = image[i];
    end
    return result;
  endfunction

  localparam matrix_t InputMatrix = matrix(1'b0);
  localparam matrix_t OutputMatrix = matrix(1'b1);

  byte_t boxed;

  aes_sbox_gf16 u_sbox (
      .data_i(apply(InputMatrix, data_i ^ OffsetF)),
      .data_o(boxed)
  );

  assign data_o = apply(OutputMatrix, boxed ^ SboxOfZero) ^ ConstantG;

endmodule
