// The ChaCha20 key stream from block 0 on, in rows of 16 bytes: RFC 8439, sections 2.3 and 2.4.
// Every string has its first byte at the low end.
//
// A block's last round goes into a buffer, and the next block starts at once. The starting words
// are added to a row as it leaves the buffer, which takes four adders in place of sixteen.
module chacha20
  import chacha_pkg::*;
(
    input  logic         clk_i,
    input  logic         rst_ni,
    input  logic [255:0] key_i,
    input  logic [95:0]  nonce_i,
    input  logic         start_i,  // Takes the nonce, and drops the key stream of the one before.
    input  logic         run_i,    // While it is low the rounds rest. Never with start_i.
    output logic         row_valid_o,
    input  logic         row_ready_i,
    input  logic         skip_i,   // The row that is taken is the last wanted of its block.
    output logic [127:0] row_o
);

  typedef matrix_t term_t;
  `include "../../common/when.svh"

  // The number of the block in the buffer. The block that is loaded next lies two ahead of it.
  word_t counter_q;
  logic [95:0] nonce_q;
  logic [$clog2(Rounds)-1:0] round_q;
  logic [1:0] row_q;
  logic fresh_q;  // Block 0 is yet to be loaded.
  logic last_round, step, finish, load, take;
  matrix_t matrix_q, buffer_q, result, next_start, own_start;

  assign last_round = int'(round_q) == Rounds - 1;
  assign step = run_i && !fresh_q && !last_round;
  assign finish = run_i && last_round && !row_valid_o;
  assign load = fresh_q || finish;
  assign take = row_valid_o && row_ready_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      counter_q   <= '0;
      nonce_q     <= '0;
      round_q     <= '0;
      row_q       <= '0;
      fresh_q     <= 1'b0;
      row_valid_o <= 1'b0;
    end else if (start_i) begin
      counter_q   <= -32'd2;
      nonce_q     <= nonce_i;
      round_q     <= '0;
      fresh_q     <= 1'b1;
      row_valid_o <= 1'b0;
    end else begin
      fresh_q <= 1'b0;
      if (load) counter_q <= counter_q + 1'b1;
      if (step) round_q <= round_q + 1'b1;
      if (finish) begin
        round_q     <= '0;
        row_q       <= '0;
        row_valid_o <= 1'b1;
      end else if (take) begin
        row_q       <= row_q + 1'b1;
        row_valid_o <= !skip_i && row_q != 2'd3;
      end
    end
  end

  assign result = mirrored_round(matrix_q);
  assign next_start = starting_state(key_i, counter_q + 32'd2, nonce_q);
  assign own_start = starting_state(key_i, counter_q, nonce_q);

  // The round's result comes last, and passes one gate. The buffer's top row has nothing to take in.
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      matrix_q <= '0;
      buffer_q <= '0;
    end else begin
      matrix_q <= when(step, result) | (when(load, next_start) | when(!step && !load, matrix_q));
      buffer_q <= when(finish, result) |
                  (when(take, buffer_q >> 128) | when(!finish && !take, buffer_q));
    end
  end

  assign row_o = add_rows(buffer_q[0], own_start[row_q]);

  `include "../../common/assertions.svh"

  assert property (!(start_i && run_i));
  assert property ($onehot0({step, fresh_q, finish}) && !(finish && take));
  assert property (int'(round_q) < Rounds);

endmodule
