// The state of Deoxys-BC, and the 15 passes that add its subkeys.
//
// The last round keeps MixColumns, so decryption begins with InvMixColumns, ahead of any S-box.
// Blocks therefore enter behind the S-boxes, and their first pass is the rest of a round:
//
//   Pass      Encryption                           Decryption
//   0         key                                  key, InvMixColumns
//   1 to 13   S-boxes, rows, MixColumns, key       S-boxes, rows, key, InvMixColumns
//   14        the same                             S-boxes, rows, key
//
// The directions share the S-boxes as in aes_round. With Stages = 2 a register stands where the
// blocks enter, and subkey_i and hold_i belong to the stage that follows it.
module deoxys_rounds
  import aes_pkg::*;
#(
    parameter bit Inverse = 1'b0,
    parameter int Stages  = 1,
    parameter int Sbox    = sbox_pkg::SboxGf4
) (
    input  logic   clk_i,
    input  logic   rst_ni,
    // At most one of these four is high: pass 0 of block_i, or a later pass, in either direction.
    input  logic   encrypt_i,
    input  logic   decrypt_i,
    input  logic   forward_i,
    input  logic   backward_i,
    input  logic   final_i,     // The later pass is the last.
    input  logic   hold_i,      // The result stays.
    input  state_t block_i,
    input  state_t subkey_i,
    output state_t state_o
);

  typedef state_t term_t;
  `include "../../common/when.svh"

  state_t state_q, state_d;

  if (!Inverse && Stages == 1) begin : gen_forward
    // With no InvMixColumns to reach, a block may go round the round's logic instead of through it.
    state_t forward, unused_backward, unused_final;
    logic unused_selects;

    if (Sbox == sbox_pkg::SboxRam) begin : gen_ram
      // The result is read from state_q, so the RAMs' registers stand beside it.
      state_t boxed;

      aes_sbox_ram u_sboxes (
          .clk_i,
          .enable_i(1'b1),
          .data_i  (state_d),
          .data_o  (boxed)
      );

      aes_linear u_linear (
          .decrypt_i (1'b0),
          .boxed_i   (boxed),
          .key_i     (subkey_i),
          .forward_o (forward),
          .backward_o(unused_backward),
          .final_o   (unused_final)
      );
    end else begin : gen_logic
      aes_round #(
          .Sbox(Sbox)
      ) u_round (
          .decrypt_i (1'b0),
          .state_i   (state_q),
          .key_i     (subkey_i),
          .forward_o (forward),
          .backward_o(unused_backward),
          .final_o   (unused_final)
      );
    end

    assign state_d = gated(forward_i, forward) |
                     gated(!forward_i, hold_i ? state_q : block_i ^ subkey_i);
    assign unused_selects = ^{encrypt_i, decrypt_i, backward_i, final_i};
  end else begin : gen_shared
    // What the part of a pass behind the S-boxes does.
    typedef struct packed {
      logic undo;   // Makes the inverse S-boxes and rows of the forward ones.
      logic mix;
      logic unmix;
    } pass_t;

    pass_t asked, pass;
    state_t boxed, shifted, direct, undone, picked, keyed;
    logic entering, running;

    for (genvar i = 0; i < 16; i++) begin : gen_sbox
      aes_sbox #(
          .Sbox(Sbox)
      ) u_sbox (
          .data_i(state_q[i/4][i%4]),
          .data_o(boxed[i/4][i%4])
      );
    end

    assign entering = encrypt_i || decrypt_i;
    assign running = forward_i || backward_i;
    assign asked.undo = backward_i;
    assign asked.mix = forward_i;
    assign asked.unmix = decrypt_i || (backward_i && !final_i);

    if (Stages == 1) begin : gen_whole
      logic unused_running;
      assign unused_running = running;
      assign pass = asked;
      assign shifted = shift_rows(boxed);
      assign direct = gated(entering, block_i) | gated(forward_i, shifted);
    end else begin : gen_cut
      always_ff @(posedge clk_i or negedge rst_ni) begin
        if (!rst_ni) begin
          pass    <= '0;
          shifted <= '0;
        end else begin
          if (entering || running) pass <= asked;
          shifted <= gated(running, shift_rows(boxed)) |
                     gated(!running, entering ? block_i : shifted);
        end
      end

      assign direct = gated(!pass.undo, shifted);
    end

    assign undone = inv_shift_rows(inv_shift_rows(inv_affine_bytes(shifted)));
    assign picked = direct | gated(pass.undo, undone);
    assign keyed = picked ^ subkey_i;
    assign state_d = gated(hold_i, state_q) |
                     gated(!hold_i && pass.unmix, inv_mix_columns_affine(keyed)) |
                     gated(!hold_i && !pass.unmix,
                           keyed ^ gated(pass.mix, mix_columns_change(shifted)));
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) state_q <= '0;
    else state_q <= state_d;
  end

  assign state_o = state_q;

endmodule
