// Sparkle384 and its state. A step takes five cycles: Alzette's four rounds, then the linear layer.
//
// Each y is stored with the rotation that the next round gives it, so the adders start at the
// flip-flops. The ports have the state as a string of bytes, with the first at the top.
module sparkle
  import sparkle_pkg::*;
(
    input  logic         clk_i,
    input  logic         rst_ni,
    output logic         running_o,
    output logic [383:0] state_o,
    // Only without running_o.
    input  logic         clear_i,
    input  logic         write_i,
    input  logic [383:0] state_i,
    input  logic         start_i,  // With write_i: a call on state_i begins.
    input  logic         big_i     // It has 11 steps, not 7.
);

  // A round adds y rotated by R to x, and then XORs x rotated by T into y. The fifth R is that of
  // the linear layer, which can take any. With 7, the last round needs no rotations of its own.
  localparam int R[5] = '{31, 17, 0, 24, 7};
  localparam int T[4] = '{24, 17, 31, 16};

  /////////////
  // Control //
  /////////////

  typedef enum {
    Idle,
    Round0,
    Round1,
    Round2,
    Round3,
    Mix
  } state_e;

  logic [Mix:0] state_q;
  logic [3:0] step_q;  // In Mix, the number of the next step.
  logic big_q, last_q;

  function automatic state_e next_state(state_e state);
    unique case (state)
      Idle:   return start_i ? Round0 : Idle;
      Round0: return Round1;
      Round1: return Round2;
      Round2: return Round3;
      Round3: return Mix;
      Mix:    return last_q ? Idle : Round0;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      step_q <= '0;
      big_q  <= 1'b0;
      last_q <= 1'b0;
    end else begin
      step_q <= state_q[Idle] ? '0 : step_q + 4'(state_q[Round0]);
      if (state_q[Idle]) big_q <= big_i;
      last_q <= step_q == (big_q ? 4'd11 : 4'd7);
    end
  end

  assign running_o = !state_q[Idle];

  //////////////
  // Datapath //
  //////////////

  typedef words_t term_t;
  `include "../../common/when.svh"

  function automatic word_t swap_bytes(word_t word);
    return {<<8{word}};
  endfunction

  // What a step adds to the y before its rounds.
  function automatic words_t step_constants(logic [3:0] step);
    return {Constants[step[2:0]], word_t'(step), 128'b0};
  endfunction

  words_t x_q, y_q, x_d, y_d, x_in, y_in, y_out, y_unmixed, y_mixed, sums;
  logic in_round, hold;

  assign y_out = rotate_each(y_q, -R[0]);

  for (genvar j = 0; j < 6; j++) begin : gen_branch
    assign sums[j] = add(x_q[j], y_q[j]);
    assign x_in[j] = swap_bytes(state_i[383-64*j-:32]);
    assign y_in[j] = swap_bytes(state_i[351-64*j-:32]);
    assign state_o[383-64*j-:64] = {swap_bytes(x_q[j]), swap_bytes(y_out[j])};
  end

  assign in_round = !state_q[Idle] && !state_q[Mix];
  assign hold = state_q[Idle] && !write_i && !clear_i;
  assign y_unmixed = rotate_each(y_q, -R[4]);
  assign y_mixed = mix(y_unmixed, x_q[0:2]) ^ when(!last_q, step_constants(step_q));

  assign x_d = when(in_round, sums ^ Constants[0:5]) |
               (when(state_q[Mix], mix(x_q, y_unmixed[0:2])) | when(write_i, x_in) | when(hold, x_q));

  // The sums come late, so all else that y may become lies on the other side of their XOR.
  always_comb begin
    words_t early, late;
    early = when(state_q[Round0], rotate_each(y_q, R[1] - R[0])) |
            when(state_q[Round1] || state_q[Round3], rotate_each(y_q, R[2] - R[1])) |
            when(state_q[Round2], rotate_each(y_q, R[3] - R[2])) |
            when(state_q[Mix], rotate_each(y_mixed, R[0])) |
            when(write_i, rotate_each(y_in ^ when(start_i, step_constants('0)), R[0])) |
            when(hold, y_q);
    late = when(state_q[Round0], rotate_each(sums, T[0] + R[1])) |
           when(state_q[Round1], rotate_each(sums, T[1] + R[2])) |
           when(state_q[Round2] || state_q[Round3], rotate_each(sums, T[2] + R[3]));
    y_d = early ^ late;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      x_q <= '0;
      y_q <= '0;
    end else begin
      x_q <= x_d;
      y_q <= y_d;
    end
  end

  `include "../../common/assertions.svh"

  assert property ($onehot0({running_o, clear_i, write_i}));
  assert property (start_i |-> write_i);

endmodule
