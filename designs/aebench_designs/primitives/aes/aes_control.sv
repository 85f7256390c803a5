// The handshakes and cycle count of AES with one block in flight; pair_control has those for two.
module aes_control #(
    parameter int Cycles  = 10,   // From taking a block to offering its result.
    parameter bit Inverse = 1'b0  // Then a key load runs a dummy encryption.
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic key_valid_i,
    output logic key_ready_o,
    input  logic in_valid_i,
    output logic in_ready_o,
    input  logic in_decrypt_i,
    output logic out_valid_o,
    input  logic out_ready_i,

    output logic start_o,         // A block is taken, or the dummy.
    output logic running_o,       // In any cycle of a block but its last.
    output logic load_decrypt_o,  // The direction of the block that starts next.
    output logic decrypt_o,       // That of the block in the rounds.
    output logic [$clog2(Cycles)-1:0] cycle_o  // Zero unless running.
);

  typedef logic [$clog2(Cycles)-1:0] cycle_t;

  logic running_q, done_q, decrypt_q, key_ready_q;
  cycle_t cycle_q;
  logic setting_up, finishing;

  // A key is offered only while no block is in flight, and stays on offer until it is taken.
  assign setting_up = Inverse && key_valid_i;
  assign finishing = cycle_q == cycle_t'(Cycles - 1);

  assign in_ready_o = !running_q && (!done_q || out_ready_i);
  assign start_o = setting_up ? !running_q && !key_ready_q : in_valid_i && in_ready_o;
  assign load_decrypt_o = Inverse && in_decrypt_i && !setting_up;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      running_q   <= 1'b0;
      done_q      <= 1'b0;
      decrypt_q   <= 1'b0;
      key_ready_q <= 1'b0;
      cycle_q     <= '0;
    end else begin
      if (running_q || start_o) begin
        running_q <= !finishing;
        cycle_q   <= finishing ? '0 : cycle_q + 1'b1;
      end
      if (start_o) decrypt_q <= load_decrypt_o;
      done_q      <= (finishing && !setting_up) || (done_q && !out_ready_i);
      key_ready_q <= finishing && setting_up;
    end
  end

  assign key_ready_o = !Inverse || key_ready_q;
  assign out_valid_o = done_q;
  assign running_o = running_q;
  assign decrypt_o = Inverse && decrypt_q;
  assign cycle_o = cycle_q;

endmodule
