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

  // Exactly one flag is set.
  typedef struct packed {
    logic idle;     // The sum starts again: from zero, or from that of the first pass.
    logic absorb;   // AD and preview, unless they have their own cipher.
    logic load;     // The tweak's register takes the beat.
    logic nonce_3;  // Version 1.3 adds the nonce to the sum, under the prefixes 3 and 7.
    logic nonce_7;
    logic seal;     // Starting the cipher on the sum.
    logic tag_out;
    logic kick;     // Starting it on the first block of key stream.
    logic encrypt;
    logic stream;   // Starting it on the nonce's beat, for a block of key stream.
    logic decrypt;  // The plaintext leaves, and enters the cipher for the sum.
    logic verdict;
  } phase_t;

  phase_t phase_q, phase_d;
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
  logic on_offer;  // A beat is there for the phases below.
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
        .sum_ready_i (phase_q.idle),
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

  // Every output waits for a beat, which gives it its id, and which it takes along if it is done.
  logic answering, answered, absorbed, loaded_tag, loaded_nonce, sealed, streamed, finished;
  logic for_sum, start, issue;

  assign answering = phase_q.tag_out || phase_q.encrypt || phase_q.decrypt || phase_q.verdict;
  assign out_valid_o = answering && on_offer && cipher_valid;
  assign answered = out_valid_o && out_ready_i;

  assign absorbed = phase_q.absorb && on_offer && (empty || cipher_ready);
  assign loaded_tag = phase_q.load && on_offer && !is_nonce;
  assign loaded_nonce = phase_q.load && on_offer && is_nonce;
  assign sealed = phase_q.seal && !summing_q;
  assign streamed = phase_q.stream && on_offer && cipher_ready;
  assign finished = answered && out_last_o;

  assign take = absorbed || loaded_tag || sealed || streamed ||
                (answered && (!phase_q.tag_out || empty));

  assign for_sum = phase_q.absorb || phase_q.nonce_3 || phase_q.nonce_7 || phase_q.decrypt;
  assign start = (phase_q.absorb && on_offer && !empty) || phase_q.nonce_3 || phase_q.nonce_7 ||
                 sealed || phase_q.kick || (phase_q.stream && on_offer) ||
                 (answered && (phase_q.decrypt || (phase_q.encrypt && !in_last_i)));
  assign issue = start && cipher_ready;

  always_comb begin
    phase_d.idle = finished || (Messages == 2 && phase_q.idle && !summed);
    phase_d.absorb = Messages == 1 && (phase_q.idle || (phase_q.absorb && !(absorbed && closing)));
    phase_d.load = (absorbed && closing) || (phase_q.idle && summed) ||
                   (phase_q.decrypt && answered && in_last_i) || (phase_q.load && !on_offer);
    phase_d.nonce_3 = Old && (loaded_nonce || (phase_q.nonce_3 && !cipher_ready));
    phase_d.nonce_7 = Old && (cipher_ready ? phase_q.nonce_3 : phase_q.nonce_7);
    phase_d.seal = (Old ? phase_q.nonce_7 && cipher_ready : loaded_nonce) ||
                   (phase_q.seal && !sealed);
    phase_d.tag_out = (sealed && !in_decrypt_i) || (phase_q.tag_out && !answered);
    phase_d.kick = phase_q.tag_out && answered && !empty;
    phase_d.encrypt = phase_q.kick || (phase_q.encrypt && !finished);
    phase_d.stream = loaded_tag || (phase_q.decrypt && answered && !in_last_i) ||
                     (phase_q.stream && !streamed);
    phase_d.decrypt = streamed || (phase_q.decrypt && !answered);
    phase_d.verdict = (sealed && in_decrypt_i) || (phase_q.verdict && !answered);
  end

  // In decryption a block's two runs share its index.
  logic keying, counts, restart;

  assign keying = phase_q.kick || phase_q.encrypt || phase_q.stream;
  assign counts = phase_q.absorb || phase_q.kick || phase_q.encrypt || phase_q.decrypt;
  assign restart = phase_q.idle || phase_q.load || (absorbed && in_last_i);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      phase_q   <= '{idle: 1'b1, default: 1'b0};
      summing_q <= 1'b0;
      index_q   <= '0;
    end else begin
      phase_q   <= phase_d;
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

  assign use_nonce = !Old && ((phase_q.load && is_nonce) || phase_q.seal || phase_q.stream);
  assign use_beat = !use_nonce && !phase_q.tag_out;
  assign use_result = phase_q.decrypt ? keep : {BlockBits{answering}};
  assign mixed = ((use_beat ? keep : '0) & in_data_i | (use_beat ? pad : '0) |
                  (use_nonce ? in_data_i >> 8 : '0)) ^ (use_result & cipher_out);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) sum_q <= '0;
    else begin
      sum_q <= (phase_q.idle || sealed ? '0 : sum_q) ^
               ((summing_q && cipher_valid ? cipher_out : '0) | (sealed ? mixed : '0) |
                (phase_q.idle ? first_sum : '0));
    end
  end

  // Version 1.3 counts in the register. Version 1.41 adds the index to it, bit by bit.
  block_counter #(
      .Bits  (BlockBits),
      .Cycles(block_cycles(1))
  ) u_tweak (
      .clk_i,
      .rst_ni,
      .load_i (phase_q.load || phase_q.tag_out),
      .value_i(mixed),
      .step_i (Old && keying && issue),
      .count_o(tweak_value)
  );

  prefix_t prefix;
  tweak_t tweak;

  assign prefix.stream = keying;
  assign prefix.partial = (counts && !keying && partial) || phase_q.nonce_7;
  assign prefix.ad = (phase_q.absorb && is_ad) || phase_q.nonce_3 || phase_q.nonce_7;
  assign prefix.tag = phase_q.seal || phase_q.nonce_3 || phase_q.nonce_7;
  assign tweak = block_tweak(prefix, '0) |
                 (Old ? (keying ? tweak_value : tweak_t'(index_q)) :
                        (keying || phase_q.seal ? tweak_value : '0) ^ tweak_t'(index_q));

  block_cipher #(
      .Sbox(Sbox)
  ) u_cipher (
      .key_ready_o (cipher_key_ready),
      .in_valid_i  (start),
      .in_ready_o  (cipher_ready),
      .in_data_i   (phase_q.seal || phase_q.kick || phase_q.encrypt ? sum_q : mixed),
      .in_tweak_i  (tweak),
      .in_decrypt_i(1'b0),
      .out_valid_o (cipher_valid),
      .out_ready_i (!answering || (on_offer && out_ready_i)),
      .out_data_o  (cipher_out),
      .*
  );

  assign out_data_o = mixed;
  assign out_type_o = phase_q.verdict ? KindVerdict : phase_q.tag_out ? KindTag : KindText;
  assign out_bytes_o = phase_q.tag_out ? CountBits'(Bytes) : in_bytes_i;
  assign out_last_o = phase_q.verdict || (phase_q.tag_out && empty) ||
                      (phase_q.encrypt && in_last_i);
  assign out_ok_o = mixed == '0;
  assign out_id_o = in_id_i;

endmodule
