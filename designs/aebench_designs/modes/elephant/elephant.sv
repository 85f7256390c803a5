// Dumbo of Elephant v2 on the stream interface: docs/designs/elephant.md.
//
// One permutation makes the keystream of a block while a second hashes the block before. Between
// calls a pass moves a block through the registers beat by beat, and goes on without input if the
// block is short. Outside the text the first permutation keeps the expanded key, which is mask 0.
module elephant
  import stream_pkg::*;
  import spongent160_pkg::counter_t, spongent160_pkg::step_counter, spongent160_pkg::CounterSeed;
#(
    parameter int BeatBits = 160,
    parameter int Unroll = 1,
    localparam int Bytes = BeatBits / 8,
    localparam int CountBits = $clog2(Bytes + 1)
) (
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  logic [127:0]         key_i,
    input  logic                 key_valid_i,
    output logic                 key_ready_o,
    input  logic                 in_valid_i,
    output logic                 in_ready_o,
    input  logic [BeatBits-1:0]  in_data_i,
    input  kind_e                in_type_i,
    input  logic [CountBits-1:0] in_bytes_i,
    input  logic                 in_last_i,
    input  logic                 in_decrypt_i,
    output logic                 out_valid_o,
    input  logic                 out_ready_i,
    output logic [BeatBits-1:0]  out_data_o,
    output kind_e                out_type_o,
    output logic [CountBits-1:0] out_bytes_o,
    output logic                 out_last_o,
    output logic                 out_ok_o
);

  if (!(BeatBits inside {32, 160})) begin : gen_bad_beat
    $error("Elephant offers BeatBits = 32 or 160, not %0d", BeatBits);
  end
  if (!(Unroll inside {1, 2, 4, 5, 8})) begin : gen_bad_unroll
    $error("Elephant offers Unroll = 1, 2, 4, 5 or 8, not %0d", Unroll);
  end

  localparam int Beats = 160 / BeatBits;
  localparam int NonceBeatBits = Beats == 1 ? 96 : BeatBits;
  localparam int TagBeatBits = Beats == 1 ? 64 : BeatBits;

  typedef logic [BeatBits-1:0] beat_t;

  typedef enum {
    Start,      // This, Rewind and Restore go back to mask 0.
    Nonce,      // Also between operations.
    KeyCall,
    Ad,
    AdFill,     // The rest of the block, from its padding on.
    AdCall,
    Rewind,
    Prime,      // The input for the first block of keystream.
    TextCall,
    Text,
    TextFill,
    Rekey,      // Mask 0 is made again, beside the call for the last block.
    LastCall,
    Restore,
    Close,      // The sum becomes the input of the last call.
    TagCall,
    TagOut,
    TagIn,
    Verdict
  } state_e;

  logic [Verdict:0] state_q;
  logic [Beats-1:0] slot_q, slot;  // One-hot: the beat of the pass.
  counter_t counter_q;
  logic first_q;  // The latest block began with the nonce. It is summed as it is.
  logic pad_q;  // The segment's last beat left no room for the padding.
  logic decrypt_q;

  /////////////
  // Control //
  /////////////

  logic last_round, last_slot, last_of_tag, beside_nonce, full, in_ad, in_text, uses_beat;
  logic take_key, take_nonce, take_ad, take_text, pass_ad, pass_text, pass_tag, hash_passes;
  logic encrypting, cipher_runs, hash_runs;

  assign last_round = counter_q == step_counter(CounterSeed, spongent160_pkg::Rounds - Unroll);
  assign slot = Beats == 1 ? 1 : slot_q;
  assign last_slot = slot[Beats-1];
  assign last_of_tag = slot[64/TagBeatBits-1];
  // A wide beat of AD has only the room that the nonce leaves in the first block.
  assign beside_nonce = Beats == 1 && first_q && state_q[Ad];
  assign full = in_bytes_i == CountBits'(beside_nonce ? 8 : Bytes);
  assign in_ad = state_q[Ad] || state_q[AdFill];
  assign in_text = state_q[Text] || state_q[TextFill];
  assign uses_beat = state_q[Nonce] || state_q[Ad] || state_q[Text] || state_q[TagIn];
  assign encrypting = state_q[Text] && !decrypt_q;

  assign take_key = state_q[Nonce] && key_valid_i;
  assign take_nonce = state_q[Nonce] && in_valid_i;
  assign take_ad = state_q[Ad] && in_valid_i;
  assign take_text = state_q[Text] && in_valid_i && out_ready_i;
  assign pass_ad = take_ad || state_q[AdFill];
  assign pass_text = take_text || state_q[TextFill];
  assign pass_tag = (state_q[TagOut] && out_ready_i) || (state_q[TagIn] && in_valid_i);
  assign hash_passes = take_nonce || pass_ad || pass_text || state_q[Close] || pass_tag;

  assign cipher_runs = state_q[KeyCall] || state_q[TextCall] || state_q[LastCall];
  assign hash_runs = state_q[AdCall] || (state_q[TextCall] && !first_q) || state_q[LastCall] ||
                     state_q[TagCall];

  function automatic state_e next_state(state_e state);
    unique case (state)
      Start:    return Nonce;
      Nonce: begin
        if (key_valid_i) return KeyCall;
        if (in_valid_i && in_last_i) return Ad;
      end
      KeyCall:  if (last_round) return Start;
      Ad: begin
        if (in_valid_i && last_slot && !full) return Rewind;
        if (in_valid_i && last_slot && !first_q) return AdCall;
        if (in_valid_i && in_last_i) return AdFill;
      end
      AdFill:   if (last_slot) return Rewind;
      AdCall:   if (last_round) return pad_q ? AdFill : Ad;
      Rewind:   return Prime;
      Prime:    if (last_slot) return TextCall;
      TextCall: if (last_round) return pad_q ? TextFill : Text;
      Text: begin
        if (take_text && last_slot) return full ? TextCall : Rekey;
        if (take_text && in_last_i) return TextFill;
      end
      TextFill: if (last_slot) return Rekey;
      Rekey:    return LastCall;
      LastCall: if (last_round) return Restore;
      Restore:  return Close;
      Close:    if (last_slot) return TagCall;
      TagCall:  if (last_round) return decrypt_q ? TagIn : TagOut;
      TagOut:   if (out_ready_i && last_of_tag) return Start;
      TagIn:    if (in_valid_i && last_of_tag) return Verdict;
      Verdict:  if (out_ready_i) return Start;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  //////////////
  // Datapath //
  //////////////

  typedef beat_t term_t;
  `include "../../common/when.svh"

  // The ports have a beat's first byte at the top, the registers at the bottom.
  function automatic beat_t swap_bytes(beat_t beat);
    return {<<8{beat}};
  endfunction

  logic [159:0] cipher, hash, sum_q;
  logic [95:0] nonce_q;
  logic [127:0] key;
  beat_t [2:0] mask;  // This beat of three masks in a row.
  beat_t port_keep, port_pad, data, nonce, other, block, hash_mask, sum, total;
  logic [TagBeatBits-1:0] tag;

  byte_mask #(
      .Bytes(Bytes)
  ) u_mask (
      .bytes_i(in_bytes_i),
      .keep_o (port_keep),
      .pad_o  (port_pad)
  );

  assign key  = {<<8{key_i}};
  assign data = swap_bytes(in_data_i);

  always_comb begin
    nonce = '0;
    for (int i = 0; i < Beats; i++) nonce |= when(slot[i], beat_t'(160'(nonce_q) >> i * BeatBits));
  end

  // In block i of the text, mask[0] is mask i. At any other time, mask[1] is the one in use.
  elephant_masks #(
      .BeatBits(BeatBits)
  ) u_masks (
      .clk_i,
      .rst_ni,
      .load_i      (state_q[Start] || state_q[Rewind] || state_q[Restore] || state_q[TagCall]),
      .mask_i      (cipher),
      .turn_i      ((hash_passes && !beside_nonce) || state_q[Prime]),
      .first_beat_i(slot[0]),
      .last_beat_i (last_slot),
      .masks_o     (mask)
  );

  elephant_permutation #(
      .BeatBits(BeatBits),
      .Unroll  (Unroll)
  ) u_cipher (
      .clk_i,
      .rst_ni,
      .run_i    (cipher_runs),
      .counter_i(counter_q),
      .shift_i  (state_q[Prime] || pass_text),
      .tail_i   (nonce ^ (mask[1] ^ mask[2])),
      .load_i   (take_key || state_q[Rekey]),
      .block_i  (160'(key)),
      .state_o  (cipher)
  );

  assign other = (data ^ cipher[BeatBits-1:0]) ^ (mask[0] ^ mask[1]);

  // The hash absorbs the ciphertext. Elephant pads with the byte 01.
  assign block = when(uses_beat && !encrypting, swap_bytes(port_keep)) & data |
                 when(encrypting, swap_bytes(port_keep)) & other |
                 when(uses_beat, swap_bytes(port_pad >> 7)) | beat_t'(pad_q);
  assign hash_mask = when(in_text, mask[0] ^ mask[2]) | when(!in_text && !first_q, mask[1]);

  // The sum takes a block's mask at once, and the permutation's result in the pass after. The
  // last call finds it clear, so the tag is a total too. Added to a received tag, that shifts into
  // the permutation's state, and must be zero.
  assign sum = sum_q[BeatBits-1:0] ^ hash[BeatBits-1:0];
  assign total = sum ^ hash_mask;
  assign tag = total[TagBeatBits-1:0];

  elephant_permutation #(
      .BeatBits(BeatBits),
      .Unroll  (Unroll)
  ) u_hash (
      .clk_i,
      .rst_ni,
      .run_i    (hash_runs),
      .counter_i(counter_q),
      .shift_i  (hash_passes && !beside_nonce),
      .tail_i   (block ^ (when(state_q[Close] || state_q[TagIn], sum) ^ hash_mask)),
      .load_i   (hash_passes && beside_nonce),
      .block_i  ({64'(block), 96'(hash)}),
      .state_o  (hash)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      sum_q     <= '0;
      nonce_q   <= '0;
      slot_q    <= '0;
      counter_q <= '0;
      first_q   <= 1'b0;
      pad_q     <= 1'b0;
      decrypt_q <= 1'b0;
    end else begin
      if (hash_passes) begin
        sum_q <= 160'({when((in_ad && !first_q) || in_text, total), sum_q} >> BeatBits);
      end
      if (take_nonce) nonce_q <= 96'({data[NonceBeatBits-1:0], nonce_q} >> NonceBeatBits);
      if (state_q[Start]) slot_q <= 1;
      else if (hash_passes || state_q[Prime]) slot_q <= last_slot ? 1 : slot_q << 1;
      counter_q <= cipher_runs || hash_runs ? step_counter(counter_q, Unroll) : CounterSeed;
      if (state_q[Start]) first_q <= 1'b1;
      else if ((take_ad && last_slot && full) || state_d[Text]) first_q <= 1'b0;
      if (hash_passes) pad_q <= (state_q[Ad] || state_q[Text]) && in_last_i && full;
      if (state_q[Nonce]) decrypt_q <= in_decrypt_i;
    end
  end

  assign key_ready_o = state_q[Nonce];
  assign in_ready_o = state_q[Nonce] || state_q[Ad] || state_q[TagIn] ||
                      (state_q[Text] && out_ready_i);
  assign out_valid_o = (state_q[Text] && in_valid_i) || state_q[TagOut] || state_q[Verdict];
  assign out_type_o = state_q[Verdict] ? KindVerdict : state_q[TagOut] ? KindTag : KindText;
  assign out_bytes_o = state_q[TagOut] ? CountBits'(TagBeatBits / 8) : in_bytes_i;
  assign out_last_o = state_q[Verdict] || (state_q[TagOut] && last_of_tag);
  assign out_ok_o = hash[(Beats == 1 ? 0 : 96)+:64] == '0;

  always_comb begin
    beat_t result;
    result = other;
    if (state_q[TagOut]) result[TagBeatBits-1:0] = tag;
    out_data_o = swap_bytes(result);
  end

  `include "../../common/stream_rules.svh"

  assert property (hash_passes |-> $onehot(slot));
  assert property (cipher_runs || hash_runs |-> slot[0]);
  assert property (state_q[TagCall] |-> sum_q == '0);
  assert property (take_nonce |-> in_type_i == KindNonce);
  assert property (take_ad |-> in_type_i == KindAd && (full || in_last_i));
  assert property (take_text |-> in_type_i == KindText && (full || in_last_i));
  assert property (state_q[TagIn] && in_valid_i |-> in_type_i == KindTag);

endmodule
