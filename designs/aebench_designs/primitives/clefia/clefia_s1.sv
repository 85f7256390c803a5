// CLEFIA's S-box S1: a table, or one of AES's circuits for inversion between two affine maps.
module clefia_s1
  import clefia_pkg::*;
#(
    parameter int Sbox = sbox_pkg::SboxTable
) (
    input  byte_t data_i,
    output byte_t data_o
);

  // An element goes to AES's field by z = Root, and is multiplied by Scale before and after the
  // inversion. Of all 8 roots and 255 scales, these leave no more than four terms in a bit.
  localparam byte_t Root = 8'h5f;
  localparam byte_t Scale = 8'h51;

  function automatic byte_t to_aes(byte_t b);
    byte_t result = '0;
    for (int i = 7; i >= 0; i--) result = aes_pkg::multiply(result, Root) ^ 8'(b[i]);
    return result;
  endfunction

  function automatic matrix_t input_matrix();
    matrix_t result;
    for (int j = 0; j < 8; j++) begin
      byte_t image = aes_pkg::multiply(Scale, to_aes(apply(MatrixF, 8'h01 << j)));
      for (int i = 0; i < 8; i++) result[i][j] = image[i];
    end
    return result;
  endfunction

  function automatic matrix_t output_matrix();
    matrix_t result;
    byte_t element = 8'h01, in_aes = 8'h01;
    // z generates the field, so its powers pass the element that each input bit stands for.
    repeat (255) begin
      byte_t image = apply(MatrixG, element);
      for (int j = 0; j < 8; j++) begin
        if (in_aes == aes_pkg::multiply(Scale, 8'h01 << j)) begin
          for (int i = 0; i < 8; i++) result[i][j] = image[i];
        end
      end
      element = times2(element);
      in_aes  = aes_pkg::multiply(in_aes, Root);
    end
    return result;
  endfunction

  localparam matrix_t InputMatrix = input_matrix();
  localparam matrix_t OutputMatrix = output_matrix();
  localparam byte_t InputConstant = aes_pkg::multiply(Scale, to_aes(ConstantF));

  function automatic byte_t [255:0] s1_table();
    byte_t [255:0] inverses = aes_pkg::sbox_table(1'b0), result;
    for (int x = 0; x < 256; x++) begin
      result[x] = apply(OutputMatrix, inverses[apply(InputMatrix, 8'(x))^InputConstant]) ^ ConstantG;
    end
    return result;
  endfunction

  if (Sbox == sbox_pkg::SboxTable) begin : gen_table
    localparam byte_t [255:0] Table = s1_table();
    assign data_o = Table[data_i];
  end else begin : gen_compact
    byte_t inverse;

    aes_sbox #(
        .Sbox  (Sbox),
        .Affine(1'b0)
    ) u_inversion (
        .data_i(apply(InputMatrix, data_i) ^ InputConstant),
        .data_o(inverse)
    );

    assign data_o = apply(OutputMatrix, inverse) ^ ConstantG;
  end

endmodule
