// The handshakes and cycle count of a block_cipher whose final round is computed on the way out.
//
// The cipher's registers do one of four things in a cycle, and exactly one of load_o, forward_o,
// backward_o and hold_o is high. They load whether or not a block is offered, which keeps
// in_valid_i away from the wide multiplexers.
module round_control #(
    parameter int Cycles      = 2,  // From taking a block to offering its result.
    parameter bit Inverse     = 1'b0,
    // If not zero, a key load runs a dummy encryption, in whose cycle SetupCycles the key is taken.
    parameter int SetupCycles = 0
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic key_valid_i,
    output logic key_ready_o,
    input  logic in_valid_i,
    input  logic in_decrypt_i,
    output logic out_valid_o,
    input  logic out_ready_i,

    output logic load_o,          // This is also in_ready_o.
    output logic start_o,         // What is loaded is a block, or the dummy.
    output logic load_decrypt_o,  // The direction of the block that is loaded.
    output logic forward_o,
    output logic backward_o,
    output logic hold_o,
    output logic decrypt_o,       // The direction of the block that started last.
    output logic [$clog2(Cycles+1)-1:0] cycle_o  // 1 after a load, and Cycles with the result.
);

  if (Cycles < 2 || SetupCycles == 1 || SetupCycles > Cycles) begin : gen_bad_cycles
    $error("A block takes at least 2 cycles, and a key set-up from 2 to as many as a block");
  end

  typedef logic [$clog2(Cycles+1)-1:0] cycle_t;

  logic running_q, forward_q, backward_q, decrypt_q, done_q, key_ready_q;
  cycle_t cycle_q;
  logic setting_up, finishing, running_d, decrypt_d;

  // A key is offered only while no block is in flight, and stays on offer until it is taken.
  assign setting_up = SetupCycles != 0 && key_valid_i;
  assign start_o = load_o && (setting_up ? !key_ready_q : in_valid_i);
  assign finishing = running_q && cycle_q == cycle_t'((setting_up ? SetupCycles : Cycles) - 1);
  assign running_d = start_o || (running_q && !finishing);
  assign decrypt_d = start_o ? load_decrypt_o : decrypt_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      running_q   <= 1'b0;
      forward_q   <= 1'b0;
      backward_q  <= 1'b0;
      decrypt_q   <= 1'b0;
      done_q      <= 1'b0;
      key_ready_q <= 1'b0;
      cycle_q     <= '0;
    end else begin
      running_q   <= running_d;
      forward_q   <= running_d && !decrypt_d;
      backward_q  <= running_d && decrypt_d;
      decrypt_q   <= decrypt_d;
      done_q      <= hold_o || (finishing && !setting_up);
      key_ready_q <= finishing && setting_up;
      cycle_q     <= load_o ? cycle_t'(1) : cycle_q + cycle_t'(running_q);
    end
  end

  assign key_ready_o = SetupCycles == 0 || key_ready_q;
  assign out_valid_o = done_q;
  assign hold_o = done_q && !out_ready_i;
  assign load_o = !running_q && !hold_o;
  assign load_decrypt_o = Inverse && in_decrypt_i && !setting_up;
  assign forward_o = Inverse ? forward_q : running_q;
  assign backward_o = Inverse && backward_q;
  assign decrypt_o = Inverse && decrypt_q;
  assign cycle_o = cycle_q;

endmodule
