// The tweakey schedule of Deoxys-BC-256, forwards from the first subkey or backwards from the last.
//
// The schedule is linear and works byte by byte, so the last subkey is a few XORs away from key_i,
// and there is no key set-up. With Stages = 2 each block has its own tweak, the pair shares the
// key, and subkey_o belongs to the inputs of the cycle before.
module deoxys_tweakey
  import aes_pkg::*;
  import cipher_pkg::*;
  import deoxys_version_pkg::*;
#(
    parameter int Stages = 1
) (
    input  logic   clk_i,
    input  logic   rst_ni,
    input  key_t   key_i,
    input  tweak_t tweak_i,
    // At most one of these four is high. With none, two stages hold.
    input  logic   first_i,
    input  logic   last_i,
    input  logic   forward_i,
    input  logic   backward_i,
    input  logic   follower_i,  // The step is the second block's, so the key has made it already.
    output block_t subkey_o
);

  typedef byte_t [15:0] bytes_t;

  // The round constant moves with the key. It is doubled in every round.
  typedef struct packed {
    bytes_t key;
    byte_t  constant;
  } shared_t;

  localparam byte_t FirstConstant = 8'h2f;
  localparam byte_t LastConstant = 8'h91;

  // The permutation h: counted from the top, byte i comes from the byte that digit i names.
  localparam logic [15:0][3:0] Order = 64'h70da_b41e_f852_3c96;
  localparam int Period = 8;

  // Period - 1 steps undo one.
  function automatic bytes_t permute(bytes_t b, int steps);
    bytes_t result;
    for (int i = 0; i < 16; i++) begin
      logic [3:0] source = 4'(i);
      for (int step = 0; step < steps; step++) source = ~Order[source];
      result[i] = b[source];
    end
    return result;
  endfunction

  function automatic matrix_t all_rounds();
    matrix_t matrix;
    for (int i = 0; i < 8; i++) begin
      matrix[i] = 8'h01 << i;
      for (int round = 0; round < Rounds; round++) matrix[i] = next_key_byte(matrix[i]);
    end
    return matrix;
  endfunction

  localparam matrix_t AllRounds = all_rounds();

  shared_t shared_q, shared_d, first, last, next, previous, shared;
  bytes_t ended, ahead, behind;
  tweak_t tweak_q, tweak_d, returning, tweak;
  logic keep_tweak, keep_shared;

  for (genvar i = 0; i < 16; i++) begin : gen_byte
    assign ended[i]  = apply(AllRounds, key_i[8*i+:8]);
    assign ahead[i]  = next_key_byte(shared_q.key[i]);
    assign behind[i] = previous_key_byte(shared_q.key[i]);
  end

  assign first = '{key_i, FirstConstant};
  assign last = '{permute(ended, Rounds % Period), LastConstant};
  assign next = '{permute(ahead, 1), xtime(shared_q.constant)};
  assign previous = '{permute(behind, Period - 1), halve(shared_q.constant)};

  assign keep_tweak = Stages > 1 && !(first_i || last_i || forward_i || backward_i);
  assign keep_shared = keep_tweak || follower_i;

  assign shared_d = (first_i ? first : '0) | (last_i ? last : '0) | (keep_shared ? shared_q : '0) |
                    (forward_i && !follower_i ? next : '0) |
                    (backward_i && !follower_i ? previous : '0);
  assign tweak_d = (first_i ? tweak_i : '0) | (last_i ? permute(tweak_i, Rounds % Period) : '0) |
                   (keep_tweak ? tweak_q : '0) | (forward_i ? permute(returning, 1) : '0) |
                   (backward_i ? permute(returning, Period - 1) : '0);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {shared_q, tweak_q} <= '0;
    else {shared_q, tweak_q} <= {shared_d, tweak_d};
  end

  if (Stages == 1) begin : gen_whole
    assign returning = tweak_q;
    assign {shared, tweak} = {shared_d, tweak_d};
  end else begin : gen_cut
    // This register need not hold: while the ring waits, the block that is here has ended.
    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) returning <= '0;
      else returning <= tweak_q;
    end

    assign {shared, tweak} = {shared_q, tweak_q};
  end

  assign subkey_o = shared.key ^ tweak ^ {32'h01020408, {4{shared.constant}}, 64'b0};

endmodule
