// The key state of GIFT-128, which each call must find as it was loaded.
//
// With PortBits = 128 the host holds the key, and the state is a copy of it. With 32 the state is
// the only copy: words shift in, and after a call four more shifts undo its rotations.
module gift_key
  import gift_pkg::*;
#(
    parameter int Unroll = 1,
    parameter int PortBits = 128
) (
    input  logic                    clk_i,
    input  logic                    rst_ni,
    input  logic [PortBits-1:0]     key_i,
    input  logic                    load_i,
    input  logic                    rewind_i,
    input  logic                    running_i,
    output logic [Unroll-1:0][63:0] keys_o  // U and V, for each round of this cycle.
);

  typedef block_t term_t;
  `include "../../common/when.svh"

  block_t key_q, key_d, advanced;

  always_comb begin
    advanced = key_q;
    for (int i = 0; i < Unroll; i++) begin
      keys_o[i] = {advanced[1], advanced[3]};
      advanced  = next_key(advanced);
    end
  end

  if (PortBits == 128) begin : gen_copy
    assign key_d = when(running_i, advanced) | when(!running_i, key_i);

    logic unused_inputs;
    assign unused_inputs = load_i ^ rewind_i;
  end else begin : gen_only_copy
    word_t entering;
    logic  shift;

    // A call makes 10 passes, and 16 change nothing.
    assign entering = load_i ? key_i : rotate_halves(key_q[0], 6);
    assign shift = load_i || rewind_i;
    assign key_d = when(running_i, advanced) | when(shift, {key_q[1:3], entering}) |
                   when(!running_i && !shift, key_q);
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) key_q <= '0;
    else key_q <= key_d;
  end

  `include "../../common/assertions.svh"

  assert property ($onehot0({load_i, rewind_i, running_i}));

endmodule
