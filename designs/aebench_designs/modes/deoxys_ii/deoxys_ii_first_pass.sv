// The sum of Deoxys-II over the AD and, when encrypting, the preview, on a cipher of its own.
//
// The sum waits here until it is taken, and the next message's beats wait for that.
module deoxys_ii_first_pass
  import cipher_pkg::*;
  import deoxys_pkg::*;
#(
    parameter int Sbox = DefaultSbox
) (
    input  logic    clk_i,
    input  logic    rst_ni,
    input  key_t    key_i,
    input  logic    key_valid_i,
    output logic    key_ready_o,
    input  logic    beat_valid_i,
    output logic    beat_ready_o,
    input  block_t  beat_i,     // Padded.
    input  prefix_t prefix_i,
    input  logic    empty_i,
    input  logic    last_i,     // Of its segment.
    input  logic    closing_i,  // Of the whole pass.
    output logic    sum_valid_o,
    input  logic    sum_ready_i,
    output block_t  sum_o
);

  logic busy_q, closed_q;
  index_t index_q;
  block_t sum_q, cipher_out;
  logic cipher_ready, cipher_valid, offered, take, give;

  assign offered = beat_valid_i && !closed_q && !empty_i;
  assign beat_ready_o = !closed_q && (empty_i || cipher_ready);
  assign take = beat_valid_i && beat_ready_o;
  assign sum_valid_o = closed_q && !busy_q;
  assign give = sum_valid_o && sum_ready_i;

  block_cipher #(
      .Sbox(Sbox)
  ) u_cipher (
      .in_valid_i  (offered),
      .in_ready_o  (cipher_ready),
      .in_data_i   (beat_i),
      .in_tweak_i  (block_tweak(prefix_i, index_q)),
      .in_decrypt_i(1'b0),
      .out_valid_o (cipher_valid),
      .out_ready_i (1'b1),
      .out_data_o  (cipher_out),
      .*
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      busy_q   <= 1'b0;
      closed_q <= 1'b0;
      index_q  <= '0;
      sum_q    <= '0;
    end else begin
      busy_q   <= (offered && cipher_ready) || (busy_q && !cipher_valid);
      closed_q <= (take && closing_i) || (closed_q && !give);
      index_q  <= take && last_i ? '0 : index_q + index_t'(take);
      sum_q    <= (give ? '0 : sum_q) ^ (cipher_valid ? cipher_out : '0);
    end
  end

  assign sum_o = sum_q;

  `include "../../common/assertions.svh"

  assert property (handshake(sum_valid_o, sum_ready_i, sum_o));
  assert property (cipher_valid |-> busy_q);

endmodule
