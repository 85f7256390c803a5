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

  cycle_t cycle_q;
  logic finishing;

  assign finishing = cycle_q == cycle_t'(Cycles - 1);

  block_control #(
      .Inverse(Inverse),
      .Setup  (Inverse)
  ) u_block (
      .finishing_i(finishing),
      .*
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) cycle_q <= '0;
    else if (running_o || start_o) cycle_q <= finishing ? '0 : cycle_q + 1'b1;
  end

  assign cycle_o = cycle_q;

  `include "../../common/assertions.svh"

  assert property (running_o == (cycle_q != '0));

endmodule
