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

  localparam bit Setup = SetupCycles != 0;

  logic forward_q, backward_q;
  cycle_t cycle_q, last_cycle;
  logic running, finishing, continuing;

  assign last_cycle = cycle_t'((Setup && key_valid_i ? SetupCycles : Cycles) - 1);
  assign finishing  = running && cycle_q == last_cycle;
  assign continuing = running && !finishing;

  block_control #(
      .Inverse(Inverse),
      .Setup  (Setup)
  ) u_block (
      .in_ready_o (load_o),
      .running_o  (running),
      .finishing_i(finishing),
      .*
  );

  // Each direction selects a whole block, so it has a flip-flop of its own.
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      forward_q  <= 1'b0;
      backward_q <= 1'b0;
      cycle_q    <= '0;
    end else begin
      forward_q  <= (start_o && !load_decrypt_o) || (continuing && !decrypt_o);
      backward_q <= (start_o && load_decrypt_o) || (continuing && decrypt_o);
      cycle_q    <= load_o ? cycle_t'(1) : cycle_q + cycle_t'(running);
    end
  end

  assign hold_o = out_valid_o && !out_ready_i;
  assign forward_o = Inverse ? forward_q : running;
  assign backward_o = Inverse && backward_q;
  assign cycle_o = cycle_q;

  `include "../../common/assertions.svh"

  assert property ($onehot({load_o, forward_o, backward_o, hold_o}));
  assert property (out_valid_o |-> cycle_q == cycle_t'(Cycles));

endmodule
