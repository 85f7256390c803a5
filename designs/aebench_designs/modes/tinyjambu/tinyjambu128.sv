// TinyJAMBU-128, version 2, on the stream interface: docs/designs/tinyjambu.md.
//
// The last cycle of each call waits for its beat, and absorbs it.
module tinyjambu128
  import stream_pkg::*;
  import tinyjambu_pkg::*;
#(
    parameter int Steps = 128  // Of the shift register, in a cycle.
) (
    input  logic         clk_i,
    input  logic         rst_ni,
    input  logic [127:0] key_i,
    input  logic         key_valid_i,
    output logic         key_ready_o,
    input  logic         in_valid_i,
    output logic         in_ready_o,
    input  logic [31:0]  in_data_i,
    input  kind_e        in_type_i,
    input  logic [2:0]   in_bytes_i,
    input  logic         in_last_i,
    input  logic         in_decrypt_i,
    output logic         out_valid_o,
    input  logic         out_ready_i,
    output logic [31:0]  out_data_o,
    output kind_e        out_type_o,
    output logic [2:0]   out_bytes_o,
    output logic         out_last_o,
    output logic         out_ok_o
);

  if (!(Steps inside {32, 64, 128})) begin : gen_bad_steps
    $error("TinyJAMBU offers Steps = 32, 64 or 128, not %0d", Steps);
  end

  /////////////
  // Control //
  /////////////

  typedef enum {
    Clear,     // Until a nonce is on offer, since the key may still change.
    Setup,
    Nonce,
    PeekAd,    // An empty field has no call.
    Ad,
    PeekText,
    Text,
    Tag0,
    Tag1
  } state_e;

  typedef logic [$clog2(1024/Steps)-1:0] cycle_t;

  logic [Tag1:0] state_q;
  cycle_t cycle_q;  // Of the call.
  logic ending_q;  // This is its last.
  logic step, empty, done, peeking, long_call, advance;

  function automatic state_e next_state(state_e state);
    unique case (state)
      Clear:    if (in_valid_i) return Setup;
      Setup:    if (ending_q) return Nonce;
      Nonce:    if (step && in_last_i) return PeekAd;
      PeekAd:   if (in_valid_i) return empty ? PeekText : Ad;
      Ad:       if (step && in_last_i) return PeekText;
      PeekText: if (in_valid_i) return empty ? Tag0 : Text;
      Text:     if (step && in_last_i) return Tag0;
      Tag0:     if (step) return Tag1;
      Tag1:     if (done) return Clear;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  assign peeking = state_q[PeekAd] || state_q[PeekText];
  assign long_call = state_q[Setup] || state_q[Text] || state_q[Tag0];
  assign advance = step || state_q[Setup] || !(ending_q || peeking || state_q[Clear]);

  // The last call never ends, so that the verdict can wait.
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      cycle_q  <= '0;
      ending_q <= 1'b0;
    end else begin
      cycle_q <= ending_q || peeking || state_q[Clear] ? '0 : cycle_q + 1'b1;
      if (ending_q) ending_q <= state_q[Tag1] ? !done : !advance;
      else ending_q <= cycle_q == cycle_t'((long_call ? 1024 : 640) / Steps - 2);
    end
  end

  //////////////
  // Datapath //
  //////////////

  typedef state_t term_t;
  `include "../../common/when.svh"

  // The ports have a string's first byte at the top, the state at the bottom.
  function automatic logic [31:0] swap_bytes(logic [31:0] word);
    return {<<8{word}};
  endfunction

  localparam int KeyParts = 128 / Steps;

  state_t s_q, key, permuted;
  logic [31:0] plain, unused_pad;
  logic [2:0] frame;
  logic [1:0] length;
  logic tag, absorb, crypt, unused_final, unused_half, unused_last, unused_short;

  assign absorb = ending_q && (state_q[Nonce] || state_q[Ad]);
  assign crypt = ending_q && state_q[Text];
  assign tag = state_q[Tag0] || state_q[Tag1];

  // 1 for the nonce, 3 for AD, 5 for text and 7 for the tag, in a call's first cycle.
  assign frame = cycle_q == '0 && !ending_q && !state_q[Setup] ?
                 {state_q[Text] || tag, state_q[Ad] || tag, 1'b1} : '0;

  always_comb begin
    key = {<<8{key_i}};
    key >>= Steps * (ending_q ? KeyParts - 1 : int'(cycle_q) % KeyParts);
    permuted = permute(s_q ^ state_t'(frame) << 36, key, Steps);
  end

  block_port #(
      .BeatBits (32),
      .BlockBits(32),
      .TagBits  (64)
  ) u_port (
      .absorb_i     (absorb),
      .crypt_i      (crypt),
      .tag_i        (tag),
      .peek_i       (peeking),
      .open_i       (ending_q),
      .key_stream_i (swap_bytes(permuted[95:64])),
      .plain_o      (plain),
      .pad_o        (unused_pad),
      .final_o      (unused_final),
      .second_half_o(unused_half),
      .step_o       (step),
      .last_o       (unused_last),
      .short_o      (unused_short),
      .length_o     (length),
      .empty_o      (empty),
      .done_o       (done),
      .*
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) s_q <= '0;
    else begin
      s_q <= when(advance, permuted ^ {swap_bytes(plain), 62'b0, {2{absorb || crypt}} & length, 32'b0}) |
             when(!advance && !state_q[Clear], s_q);
    end
  end

  assign key_ready_o = 1'b1;

  `include "../../common/stream_rules.svh"

  assert property (ending_q |-> !peeking && !state_q[Clear]);

endmodule
