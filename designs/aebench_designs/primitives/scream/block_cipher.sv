// SCREAM v3's tweakable cipher, a step of two rounds in each pass.
//
// Decryption shares the S-boxes of encryption. A block enters half-way through a pass, where it
// meets the adder of the steps' tweakeys, and its result is offered from the state register. With
// two stages, a second register stands at that entry.
module block_cipher
  import cipher_pkg::*;
  import scream_pkg::*;
#(
    parameter bit Inverse = 1'b0,
    parameter int Unroll = 1,
    parameter int Stages = 1,
    parameter int Sbox = DefaultSbox,
    // The mode holds so many leading bits of the tweak steady while any block is in flight, as the
    // host does the key, and the cipher does not store them.
    parameter int HeldTweakBits = 0
) (
    input  logic   clk_i,
    input  logic   rst_ni,
    input  key_t   key_i,
    input  logic   key_valid_i,
    output logic   key_ready_o,
    input  logic   in_valid_i,
    output logic   in_ready_o,
    input  block_t in_data_i,
    input  tweak_t in_tweak_i,
    input  logic   in_decrypt_i,
    output logic   out_valid_o,
    input  logic   out_ready_i,
    output block_t out_data_o
);

  if (Unroll != 1) begin : gen_bad_unroll
    $error("SCREAM offers only Unroll = 1, which is two rounds, not %0d", Unroll);
  end
  if (!(Stages inside {1, 2})) begin : gen_bad_stages
    $error("SCREAM offers Stages = 1 or 2, not %0d", Stages);
  end
  if (Sbox != DefaultSbox) begin : gen_bad_sbox
    $error("SCREAM offers only Sbox = 0, not %0d", Sbox);
  end
  if (HeldTweakBits < 0 || HeldTweakBits >= TweakBits) begin : gen_bad_held
    $error("HeldTweakBits must be from 0 to %0d, not %0d", TweakBits - 1, HeldTweakBits);
  end

  localparam int Passes = block_cycles(Unroll);
  localparam int StoredBits = TweakBits - HeldTweakBits;

  // What the second half of a pass works on, besides the state.
  typedef struct packed {
    order_t                order;
    logic [StoredBits-1:0] tweak;
  } errand_t;

  logic running, hold, decrypt, load_decrypt;
  pass_t pass;
  state_t state_q, front, entering, halfway, forward, backward, plain;
  logic [StoredBits-1:0] tweak_q;  // That of the block in state_q.
  errand_t next_errand, errand;
  tweak_t tweak;

  assign next_errand = '{
          order: running ? order_for(pass, decrypt) : order_for('0, load_decrypt),
          tweak: running ? tweak_q : in_tweak_i[StoredBits-1:0]
      };

  if (Stages == 1) begin : gen_one_stage
    logic run_forward, run_backward, unused_start;

    round_control #(
        .Cycles (Passes),
        .Inverse(Inverse)
    ) u_control (
        .load_o        (in_ready_o),
        .start_o       (unused_start),
        .load_decrypt_o(load_decrypt),
        .forward_o     (run_forward),
        .backward_o    (run_backward),
        .hold_o        (hold),
        .decrypt_o     (decrypt),
        .cycle_o       (pass),
        .*
    );

    assign running  = run_forward || run_backward;
    assign errand   = next_errand;
    assign entering = to_state(in_data_i);
    assign halfway  = front;
  end else begin : gen_two_stages
    logic start, unused_step;

    // Its "state register" is halfway, and its "cut register" is state_q.
    pair_control #(
        .Rounds (Passes),
        .Inverse(Inverse)
    ) u_control (
        .start_o       (start),
        .running_o     (running),
        .hold_o        (hold),
        .step_o        (unused_step),
        .load_decrypt_o(load_decrypt),
        .decrypt_o     (decrypt),
        .round_o       (pass),
        .*
    );

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) begin
        halfway <= '0;
        errand  <= '0;
      end else begin
        halfway <= when(running, front) | when(start, to_state(in_data_i)) |
                   when(!running && !start, halfway);
        if (running || start) errand <= next_errand;
      end
    end

    assign entering = halfway;
  end

  always_comb begin
    tweak = in_tweak_i;
    tweak[StoredBits-1:0] = errand.tweak;
  end

  scream_front u_front (
      .pass_i   (pass),
      .decrypt_i(decrypt),
      .state_i  (state_q),
      .state_o  (front)
  );

  scream_back u_back (
      .order_i   (errand.order),
      .key_i,
      .tweak_i   (tweak),
      .block_i   (entering),
      .state_i   (halfway),
      .forward_o (forward),
      .backward_o(backward),
      .plain_o   (plain)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q <= '0;
      tweak_q <= '0;
    end else begin
      state_q <= when(!hold && errand.order.forward, forward) |
                 when(!hold && errand.order.backward, backward) |
                 when(!hold && errand.order.plain, plain) | when(hold, state_q);
      tweak_q <= errand.tweak;
    end
  end

  assign out_data_o = to_block(state_q);

  `include "../../common/cipher_rules.svh"

endmodule
