// A block cipher by itself, in both directions, on the cipher interface.
module bare_cipher
  import cipher_pkg::*;
#(
    parameter int Unroll = 1,
    parameter int Stages = 1,
    parameter int Sbox   = DefaultSbox
) (
    input  logic   clk_i,
    input  logic   rst_ni,
    input  key_t   key_i,
    input  logic   key_valid_i,
    output logic   key_ready_o,
    input  logic   in_valid_i,
    output logic   in_ready_o,
    input  block_t in_data_i,
    input  logic   in_decrypt_i,
    output logic   out_valid_o,
    input  logic   out_ready_i,
    output block_t out_data_o
);

  block_cipher #(
      .Inverse(1'b1),
      .Unroll (Unroll),
      .Stages (Stages),
      .Sbox   (Sbox)
  ) u_cipher (
      .in_tweak_i('0),
      .*
  );

endmodule
