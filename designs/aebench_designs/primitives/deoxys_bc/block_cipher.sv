// Deoxys-BC-256: 15 subkeys around 14 full AES rounds, one subkey in a cycle.
//
// The result comes from a register. A final round on the way out would save a cycle, but it would
// be a whole round here, and leave no time for the mode's logic behind it.
module block_cipher
  import cipher_pkg::*;
#(
    parameter bit Inverse = 1'b0,
    parameter int Unroll  = 1,
    parameter int Stages  = 1,
    parameter int Sbox    = DefaultSbox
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

  if (Unroll != 1 || !(Stages inside {1, 2})) begin : gen_bad_parameters
    $error("Deoxys-BC offers Unroll = 1 and Stages = 1 or 2, not %0d and %0d", Unroll, Stages);
  end

  localparam int Passes = block_cycles(1);

  logic enter, in_decrypt, forward, backward, follower, hold;
  logic [$clog2(Passes)-1:0] pass;
  block_t subkey;

  if (Stages == 1) begin : gen_whole
    logic unused_start, unused_decrypt;

    round_control #(
        .Cycles (Passes),
        .Inverse(Inverse)
    ) u_control (
        .load_o        (in_ready_o),
        .start_o       (unused_start),
        .load_decrypt_o(in_decrypt),
        .forward_o     (forward),
        .backward_o    (backward),
        .hold_o        (hold),
        .decrypt_o     (unused_decrypt),
        .cycle_o       (pass),
        .*
    );

    // A waiting result needs no subkey, so the schedule never holds.
    assign enter = !forward && !backward;
    assign follower = 1'b0;
  end else begin : gen_cut
    logic running, decrypt, step;

    // Its ring is entered at the register inside the round, and left at the state.
    pair_control #(
        .Rounds (Passes),
        .Inverse(Inverse)
    ) u_control (
        .start_o       (enter),
        .running_o     (running),
        .hold_o        (hold),
        .step_o        (step),
        .load_decrypt_o(in_decrypt),
        .decrypt_o     (decrypt),
        .round_o       (pass),
        .*
    );

    assign forward  = running && !decrypt;
    assign backward = running && decrypt;
    assign follower = running && step;
  end

  deoxys_tweakey #(
      .Stages(Stages)
  ) u_tweakey (
      .clk_i,
      .rst_ni,
      .key_i,
      .tweak_i   (in_tweak_i),
      .first_i   (enter && !in_decrypt),
      .last_i    (enter && in_decrypt),
      .forward_i (forward),
      .backward_i(backward),
      .follower_i(follower),
      .subkey_o  (subkey)
  );

  deoxys_rounds #(
      .Inverse(Inverse),
      .Stages (Stages),
      .Sbox   (Sbox)
  ) u_rounds (
      .clk_i,
      .rst_ni,
      .encrypt_i (enter && !in_decrypt),
      .decrypt_i (enter && in_decrypt),
      .forward_i (forward),
      .backward_i(backward),
      .final_i   (int'(pass) == Rounds),
      .hold_i    (hold),
      .block_i   (in_data_i),
      .subkey_i  (subkey),
      .state_o   (out_data_o)
  );

  `include "../../common/cipher_rules.svh"

endmodule
