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

  // Two blocks in flight share their direction, so one that turns waits for the next free place.
  logic follows_q, decrypt_q, turning, cipher_ready;

  assign turning = Stages > 1 && follows_q && in_decrypt_i != decrypt_q;
  assign in_ready_o = cipher_ready && !turning;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {follows_q, decrypt_q} <= '0;
    else if (cipher_ready) {follows_q, decrypt_q} <= {in_valid_i && !turning, in_decrypt_i};
  end

  block_cipher #(
      .Inverse(1'b1),
      .Unroll (Unroll),
      .Stages (Stages),
      .Sbox   (Sbox)
  ) u_cipher (
      .in_valid_i(in_valid_i && !turning),
      .in_ready_o(cipher_ready),
      .in_tweak_i('0),
      .*
  );

  `include "../../common/assertions.svh"

  // The cipher asserts the other rules, but may have a block withdrawn.
  assert property (handshake(in_valid_i, in_ready_o, {in_decrypt_i, in_data_i}));

endmodule
