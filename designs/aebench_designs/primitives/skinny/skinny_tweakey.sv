// TK2 or TK3 of SKINNY-128-384+, which can be brought back to its first value after a call.
//
// Eight more rounds put every cell back in its place, after 24 steps of its LFSR. In those rounds
// each cell passes one of four places, where it gets the 6 steps that complete the LFSR's period.
module skinny_tweakey
  import skinny_pkg::*;
#(
    parameter int Tk = 2,
    parameter int Unroll = 1,
    parameter int BeatBits = 128
) (
    input  logic                clk_i,
    input  logic                rst_ni,
    input  logic                running_i,
    // Each of these takes as many cycles as a block has beats.
    input  logic                load_i,
    input  logic                rewind_i,
    input  logic [BeatBits-1:0] data_i,
    output half_t [Unroll-1:0]  halves_o  // For each round of this cycle.
);

  typedef block_t term_t;
  `include "../../common/when.svh"

  block_t tweakey_q, advanced, rewound, moved;
  logic move;

  always_comb begin
    rewound = tweakey_q;
    for (int i = 0; i < BeatBits / 32; i++) begin
      rewound = advance(Tk, rewound, 2);
      for (int j = 0; j < 16; j++) begin
        if (j % 8 inside {0, 5}) rewound[j] = lfsr(Tk, rewound[j], 6);
      end
    end
  end

  always_comb begin
    advanced = tweakey_q;
    for (int i = 0; i < Unroll; i++) begin
      halves_o[i] = advanced[0:7];
      advanced = advance(Tk, advanced, 1);
    end
  end

  // At two rounds a cycle and 32 bits a beat, this multiplexer is needed only in the four places.
  assign moved = running_i ? advanced : rewound;
  assign move = running_i || rewind_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) tweakey_q <= '0;
    else begin
      tweakey_q <= when(move, moved) | when(load_i, block_t'({tweakey_q, data_i})) |
                   when(!move && !load_i, tweakey_q);
    end
  end

  `include "../../common/assertions.svh"

  assert property ($onehot0({running_i, load_i, rewind_i}));

endmodule
