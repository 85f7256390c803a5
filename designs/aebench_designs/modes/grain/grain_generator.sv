// The pre-output generator of Grain-128AEADv2. The first clock's bits are the lowest of each port.
//
// It moves on by Steps clocks, or by the 16 that serve one byte. Loading and initialisation use
// only the short step, so their gates are few and stay off the long step's path.
module grain_generator #(
    parameter int Steps = 64
) (
    input  logic             clk_i,
    input  logic             rst_ni,
    input  logic             step_word_i,  // Never with step_byte_i.
    input  logic             step_byte_i,
    // These act on a short step.
    input  logic             load_i,       // There is no feedback but the bits to add.
    input  logic             mix_i,        // The output is fed back too.
    input  logic [15:0]      nfsr_add_i,
    input  logic [15:0]      lfsr_add_i,
    output logic [Steps-1:0] y_o
);

  typedef logic [127:0] term_t;
  `include "../../common/when.svh"

  // From clock 32 on, the high taps see new bits. The terms that have such taps are `late`, and
  // then stand nearer the root of the tree of XORs.
  function automatic logic sum(int clock, logic [6:0] late, logic [8:0] early);
    return clock < 32 ? ^{late, early} : ^{late, ^early};
  endfunction

  term_t nfsr_q, lfsr_q, nfsr_word, lfsr_word;  // Now, and after Steps clocks.
  logic [Steps-1:0] f, g;  // The feedback of the LFSR and of the NFSR.
  logic [15:0] mixed, nfsr_in, lfsr_in;
  logic hold;

  always_comb begin
    term_t b, s;
    b = nfsr_q;
    s = lfsr_q;
    for (int t = 0; t < Steps; t++) begin
      f[t] = ^{s[0], s[7], s[38], s[70], s[81], s[96]};
      g[t] = sum(
          t,
          {b[96], b[91], b[88] & b[92] & b[93] & b[95], b[68] & b[84], b[70] & b[78] & b[82],
           b[3] & b[67], b[61] & b[65]},
          {s[0], b[0], b[26], b[56], b[11] & b[13], b[17] & b[18], b[27] & b[59], b[40] & b[48],
           b[22] & b[24] & b[25]}
      );
      // b[45] ^ b[73] is b[36] ^ b[64] of nine clocks later, so the two share their gate.
      y_o[t] = sum(
          t,
          {1'b0, b[95] & s[42], b[12] & b[95] & s[94], b[89], s[93], s[60] & s[79], b[45] ^ b[73]},
          {4'b0, b[12] & s[8], s[13] & s[20], b[2], b[15], b[36] ^ b[64]}
      );
      b = {g[t], b[127:1]};
      s = {f[t], s[127:1]};
    end
    nfsr_word = b;
    lfsr_word = s;
  end

  assign mixed = {16{mix_i}} & y_o[15:0];
  assign nfsr_in = ({16{!load_i}} & g[15:0]) ^ nfsr_add_i ^ mixed;
  assign lfsr_in = ({16{!load_i}} & f[15:0]) ^ lfsr_add_i ^ mixed;
  assign hold = !step_word_i && !step_byte_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      nfsr_q <= '0;
      lfsr_q <= '0;
    end else begin
      nfsr_q <= when(step_word_i, nfsr_word) |
                (when(step_byte_i, {nfsr_in, nfsr_q[127:16]}) | when(hold, nfsr_q));
      lfsr_q <= when(step_word_i, lfsr_word) |
                (when(step_byte_i, {lfsr_in, lfsr_q[127:16]}) | when(hold, lfsr_q));
    end
  end

endmodule
