// Deoxys-II over a block_cipher with blocks and tweaks of 128 bits, in version 1.41 or 1.3.
//
//   Encryption   AD, preview, nonce, text               gives the tag, and then the text
//   Decryption   AD, tag, (nonce, text)..., nonce, tag  without the first tag if there is no text
//
// Two registers serve all of it. One holds the sum and, once that is sealed, the nonce for the key
// stream. The other holds the tweak: the nonce for the seal, and the tag for the key stream.
// Decryption needs sum and tag at once, and so reads the nonce from the port for every block.
//
// With Messages = 2 the first pass has a cipher and a sum of its own, and runs one message ahead.
module deoxys_ii
  import cipher_pkg::*;
  import deoxys_pkg::*;
  import stream_pkg::*;
#(
    parameter int Version = 141,
    parameter int Messages = 1,
    parameter int Sbox = DefaultSbox,
    localparam int Bytes = BlockBits / 8,
    localparam int CountBits = $clog2(Bytes + 1)
) (
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  key_t                 key_i,
    input  logic                 key_valid_i,
    output logic                 key_ready_o,
    input  logic                 in_valid_i,
    output logic                 in_ready_o,
    input  block_t               in_data_i,
    input  kind_e                in_type_i,
    input  logic [CountBits-1:0] in_bytes_i,
    input  logic                 in_last_i,
    input  logic                 in_decrypt_i,
    input  logic                 in_id_i,
    output logic                 out_valid_o,
    input  logic                 out_ready_i,
    output block_t               out_data_o,
    output kind_e                out_type_o,
    output logic [CountBits-1:0] out_bytes_o,
    output logic                 out_last_o,
    output logic                 out_ok_o,
    output logic                 out_id_o
);

  if (BlockBits != 128 || TweakBits != 128) begin : gen_bad_cipher
    $error("Deoxys-II needs blocks and tweaks of 128 bits, not %0d and %0d", BlockBits, TweakBits);
  end
  if (!(Version inside {13, 141} && Messages inside {1, 2})) begin : gen_bad_parameters
    $error("Deoxys-II offers Version = 13 or 141 and Messages = 1 or 2, not %0d and %0d", Version,
           Messages);
  end

  localparam bit Old = Version == 13;

  typedef enum {
    Idle,     // The sum starts again: from zero, or from that of the first pass.
    Absorb,   // AD and preview, unless they have their own cipher.
    Load,     // The tweak's register takes the beat.
    Nonce3,   // Version 1.3 adds the nonce to the sum, under the prefixes 3 and 7.
    Nonce7,
    Seal,     // Starting the cipher on the sum.
    TagOut,
    Kick,     // Starting it on the first block of key stream.
    Encrypt,
    Stream,   // Starting it on the nonce's beat, for a block of key stream.
    Decrypt,  // The plaintext leaves, and enters the cipher for the sum.
    Verdict
  } state_e;

  logic [Verdict:0] state_q;
  logic summing_q;  // The block in the cipher is for the sum.
  index_t index_q;
  block_t sum_q, tweak_value, keep, pad, mixed, cipher_out;
  logic cipher_key_ready, cipher_ready, cipher_valid;

  byte_mask #(
      .Bytes(Bytes)
  ) u_mask (
      .bytes_i(in_bytes_i),
      .keep_o (keep),
      .pad_o  (pad)
  );

  ////////////////
  // First pass //
  ////////////////

  logic partial, empty, is_ad, is_nonce, closing;
  logic on_offer;  // A beat is there for the states below.
  logic take, summed;
  block_t first_sum;

  assign partial = !in_bytes_i[CountBits-1];
  assign empty = in_bytes_i == '0;
  assign is_ad = in_type_i == KindAd;
  assign is_nonce = in_type_i == KindNonce;
  assign closing = in_last_i && (in_decrypt_i || !is_ad);

  if (Messages == 2) begin : gen_overlap
    logic leading, beat_ready, key_ready;

    assign leading = is_ad || in_type_i == KindPreview;

    deoxys_ii_first_pass #(
        .Sbox(Sbox)
    ) u_first_pass (
        .key_ready_o (key_ready),
        .beat_valid_i(in_valid_i && leading),
        .beat_ready_o(beat_ready),
        .beat_i      (keep & in_data_i | pad),
        .prefix_i    ('{partial: partial, ad: is_ad, default: 1'b0}),
        .empty_i     (empty),
        .last_i      (in_last_i),
        .closing_i   (closing),
        .sum_valid_o (summed),
        .sum_ready_i (state_q[Idle]),
        .sum_o       (first_sum),
        .*
    );

    assign on_offer = in_valid_i && !leading;
    assign in_ready_o = take || (leading && beat_ready);
    assign key_ready_o = cipher_key_ready && key_ready;
  end else begin : gen_serial
    assign {summed, first_sum} = '0;
    assign on_offer = in_valid_i;
    assign in_ready_o = take;
    assign key_ready_o = cipher_key_ready;
  end

  /////////////
  // Control //
  /////////////

  logic absorbing, adding_nonce;

  assign absorbing = Messages == 1 && state_q[Absorb];
  assign adding_nonce = Old && (state_q[Nonce3] || state_q[Nonce7]);

  // Every output waits for a beat, which gives it its id, and which it takes along if it is done.
  logic answering, answered, absorbed, loaded_tag, sealed, streamed;
  logic for_sum, start, issue;

  assign answering = state_q[TagOut] || state_q[Encrypt] || state_q[Decrypt] || state_q[Verdict];
  assign out_valid_o = answering && on_offer && cipher_valid;
  assign answered = out_valid_o && out_ready_i;

  assign absorbed = absorbing && on_offer && (empty || cipher_ready);
  assign loaded_tag = state_q[Load] && on_offer && !is_nonce;
  assign sealed = state_q[Seal] && !summing_q;
  assign streamed = state_q[Stream] && on_offer && cipher_ready;

  assign take = absorbed || loaded_tag || sealed || streamed ||
                (answered && (!state_q[TagOut] || empty));

  assign for_sum = absorbing || adding_nonce || state_q[Decrypt];
  assign start = (absorbing && on_offer && !empty) || adding_nonce ||
                 sealed || state_q[Kick] || (state_q[Stream] && on_offer) ||
                 (answered && (state_q[Decrypt] || (state_q[Encrypt] && !in_last_i)));
  assign issue = start && cipher_ready;

  function automatic state_e next_state(state_e state);
    unique case (state)
      Idle: begin
        if (Messages == 1) return Absorb;
        if (summed) return Load;
      end
      Absorb:  if (absorbed && closing) return Load;
      Load:    if (on_offer) return !is_nonce ? Stream : Old ? Nonce3 : Seal;
      Nonce3:  if (Old && cipher_ready) return Nonce7;
      Nonce7:  if (Old && cipher_ready) return Seal;
      Seal:    if (sealed) return in_decrypt_i ? Verdict : TagOut;
      TagOut:  if (answered) return empty ? Idle : Kick;
      Kick:    return Encrypt;
      Encrypt: if (answered && in_last_i) return Idle;
      Stream:  if (streamed) return Decrypt;
      Decrypt: if (answered) return in_last_i ? Load : Stream;
      Verdict: if (answered) return Idle;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  // In decryption a block's two runs share its index.
  logic keying, counts, restart;

  assign keying = state_q[Kick] || state_q[Encrypt] || state_q[Stream];
  assign counts = absorbing || state_q[Kick] || state_q[Encrypt] || state_q[Decrypt];
  assign restart = state_q[Idle] || state_q[Load] || (absorbed && in_last_i);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      summing_q <= 1'b0;
      index_q   <= '0;
    end else begin
      summing_q <= (for_sum && issue) || (summing_q && !cipher_valid);
      index_q   <= restart ? '0 : index_q + index_t'(counts && issue);
    end
  end

  //////////////
  // Datapath //
  //////////////

  // `mixed` is the beat, the result or their sum. Version 1.41 puts a zero byte before the nonce.
  logic use_nonce, use_beat;
  block_t use_result;

  assign use_nonce = !Old && ((state_q[Load] && is_nonce) || state_q[Seal] || state_q[Stream]);
  assign use_beat = !use_nonce && !state_q[TagOut];
  assign use_result = state_q[Decrypt] ? keep : {BlockBits{answering}};
  assign mixed = ((use_beat ? keep : '0) & in_data_i | (use_beat ? pad : '0) |
                  (use_nonce ? in_data_i >> 8 : '0)) ^ (use_result & cipher_out);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) sum_q <= '0;
    else begin
      sum_q <= (state_q[Idle] || sealed ? '0 : sum_q) ^
               ((summing_q && cipher_valid ? cipher_out : '0) | (sealed ? mixed : '0) |
                (state_q[Idle] ? first_sum : '0));
    end
  end

  // Version 1.3 counts in the register. Version 1.41 adds the index to it, bit by bit.
  block_counter #(
      .Bits  (BlockBits),
      .Cycles(block_cycles(1))
  ) u_tweak (
      .clk_i,
      .rst_ni,
      .load_i (state_q[Load] || state_q[TagOut]),
      .value_i(mixed),
      .step_i (Old && keying && issue),
      .count_o(tweak_value)
  );

  prefix_t prefix;
  tweak_t tweak;

  assign prefix.stream = keying;
  assign prefix.partial = (counts && !keying && partial) || (Old && state_q[Nonce7]);
  assign prefix.ad = (absorbing && is_ad) || adding_nonce;
  assign prefix.tag = state_q[Seal] || adding_nonce;
  assign tweak = block_tweak(prefix, '0) |
                 (Old ? (keying ? tweak_value : tweak_t'(index_q)) :
                        (keying || state_q[Seal] ? tweak_value : '0) ^ tweak_t'(index_q));

  block_cipher #(
      .Sbox(Sbox)
  ) u_cipher (
      .key_ready_o (cipher_key_ready),
      .in_valid_i  (start),
      .in_ready_o  (cipher_ready),
      .in_data_i   (state_q[Seal] || state_q[Kick] || state_q[Encrypt] ? sum_q : mixed),
      .in_tweak_i  (tweak),
      .in_decrypt_i(1'b0),
      .out_valid_o (cipher_valid),
      .out_ready_i (!answering || (on_offer && out_ready_i)),
      .out_data_o  (cipher_out),
      .*
  );

  assign out_data_o = mixed;
  assign out_type_o = state_q[Verdict] ? KindVerdict : state_q[TagOut] ? KindTag : KindText;
  assign out_bytes_o = state_q[TagOut] ? CountBits'(Bytes) : in_bytes_i;
  assign out_last_o = state_q[Verdict] || (state_q[TagOut] && empty) ||
                      (state_q[Encrypt] && in_last_i);
  assign out_ok_o = mixed == '0;
  assign out_id_o = in_id_i;

  `include "../../common/stream_rules.svh"

  // The nonce stays on offer until the sum is sealed.
  assert property (adding_nonce || state_q[Seal] |-> in_valid_i && is_nonce);
  assert property (absorbed |-> in_type_i inside {KindAd, KindPreview});
  assert property (loaded_tag || (state_q[Verdict] && on_offer) |-> in_type_i == KindTag);
  assert property (streamed |-> is_nonce);
  assert property ((state_q[Encrypt] || state_q[Decrypt]) && on_offer |-> in_type_i == KindText);
  // These starts do not wait for the cipher.
  assert property (start && (sealed || state_q[Kick] || answered) |-> cipher_ready);

endmodule
