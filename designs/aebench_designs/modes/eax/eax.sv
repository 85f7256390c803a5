// EAX over any block_cipher with blocks of 128 or 64 bits: Bellare, Rogaway and Wagner, FSE 2004.
// The nonce is one beat, and the tag a whole block.
//
// The core computes four OMACs: of the nonce, the text, the AD and the nonce again. The first
// starts the counter. After the text that register is free, and sums the other three into the tag.
//
// In the text the cipher alternates between the counter and the OMAC, which runs one block behind.
// One register therefore serves the OMAC. It takes a new block as the cipher takes the sum before
// it, and the cipher's result is added to it when that comes back.
module eax
  import cipher_pkg::*;
  import doubling_pkg::*;
  import stream_pkg::*;
#(
    parameter int Unroll = 1,
    parameter int Stages = 1,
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
    input  logic                 in_next_last_i,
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

  if (!(BlockBits inside {64, 128})) begin : gen_bad_block
    $error("EAX needs blocks of 128 or 64 bits, not %0d", BlockBits);
  end
  if (block_cycles(Unroll) < 2) begin : gen_bad_cycles
    $error("EAX adds its subkey while the cipher runs, which must take two cycles or more");
  end

  // One flag is set at a time, and none before the first key.
  typedef struct packed {
    logic request;     // Starting the cipher on the zero block.
    logic subkey;      // Waiting for its result, L.
    logic nonce;       // Waiting for the nonce; between operations for the first of the two.
    logic padded;      // Adding 2L or 4L to the nonce.
    logic whiten;      // Adding L, which is the OMAC's state after the block 0.
    logic peek;        // Waiting to see whether the text or the AD is empty.
    logic empty;       // It is, so 2L is added to the leading block.
    logic kick;        // Starting the cipher on the first counter.
    logic text;        // The cipher is on a counter.
    logic ad;
    logic chain;       // The cipher is on a block of an OMAC, but not its last.
    logic launch;      // Starting the cipher on the last one.
    logic fold_plain;  // The counter's register takes that OMAC,
    logic fold_tag;    // or the OMAC plus the received tag,
    logic fold_sum;    // or the OMAC plus its own value.
    logic tag_out;
    logic verdict;
  } phase_t;

  // The OMAC whose blocks are being gathered. It moves on with each launch.
  typedef enum logic [1:0] {
    OmacNonce,
    OmacText,
    OmacAd,
    OmacNonceAgain
  } omac_e;

  phase_t phase_q, phase_d;
  omac_e omac_q;
  logic add_2l_q, add_4l_q, more_text_q, more_ad_q, decrypt_q, id_q;
  block_t subkey_q, mac_q, counter;

  logic cipher_key_valid, cipher_key_ready, cipher_valid, unused_cipher_ready;
  block_t cipher_in, cipher_out;

  /////////////
  // Control //
  /////////////

  logic full, text_valid, tag_valid;
  logic take_key, take_nonce, peeked_empty, take_text, take_ad, take_tag, give_tag;
  logic peeked, chained, folded, summed, start_counter;

  assign cipher_key_valid = key_valid_i && !phase_q.request && !phase_q.subkey;
  assign key_ready_o = phase_q.subkey && cipher_valid;
  assign full = in_bytes_i[CountBits-1];
  assign text_valid = phase_q.text && cipher_valid && in_valid_i;
  assign tag_valid = phase_q.tag_out && cipher_valid;

  assign take_key = cipher_key_valid && cipher_key_ready;
  assign take_nonce = phase_q.nonce && in_valid_i;
  assign peeked_empty = phase_q.peek && in_valid_i && in_bytes_i == '0;
  assign take_text = text_valid && out_ready_i;
  assign take_ad = phase_q.ad && in_valid_i;
  assign take_tag = phase_q.fold_tag && cipher_valid && in_valid_i;
  assign give_tag = tag_valid && out_ready_i;
  assign peeked = phase_q.peek && in_valid_i && in_bytes_i != '0;
  assign chained = phase_q.chain && cipher_valid;
  assign folded = (phase_q.fold_plain && cipher_valid) || take_tag;
  assign summed = phase_q.fold_sum && cipher_valid;
  assign start_counter = phase_q.kick || (chained && more_text_q);

  assign in_ready_o = phase_q.nonce || phase_q.empty || phase_q.ad || take_text || take_tag;

  always_comb begin
    logic [3:0] launched;  // One bit for each omac_e.
    logic end_operation;
    launched = {3'b0, phase_q.launch} << omac_q;
    end_operation = give_tag || (phase_q.verdict && out_ready_i);

    phase_d.request = take_key;
    phase_d.subkey = phase_q.request || (phase_q.subkey && !cipher_valid);
    // The nonce is prepared again while the cipher finishes the AD.
    phase_d.nonce = key_ready_o || end_operation || launched[OmacAd] ||
                    (phase_q.nonce && !in_valid_i && !key_valid_i);
    phase_d.padded = take_nonce;
    phase_d.whiten = phase_q.padded;
    phase_d.peek = folded || (phase_q.peek && !in_valid_i);
    phase_d.empty = peeked_empty;
    phase_d.kick = peeked && omac_q == OmacText;
    phase_d.text = start_counter || (phase_q.text && !take_text);
    phase_d.ad = (peeked && omac_q == OmacAd) || (chained && more_ad_q) ||
                 (phase_q.ad && !in_valid_i);
    phase_d.chain = take_text || take_ad || (phase_q.chain && !cipher_valid);
    phase_d.launch = (phase_q.whiten && omac_q == OmacNonce) || phase_q.empty ||
                     (chained && !more_text_q && !more_ad_q) || (summed && omac_q != OmacNonce);
    phase_d.fold_plain = launched[OmacNonce] || (launched[OmacText] && !decrypt_q) ||
                         (phase_q.fold_plain && !cipher_valid);
    phase_d.fold_tag = (launched[OmacText] && decrypt_q) || (phase_q.fold_tag && !take_tag);
    phase_d.fold_sum = (phase_q.whiten && omac_q != OmacNonce) ||
                       (launched[OmacNonceAgain] && decrypt_q) ||
                       (phase_q.fold_sum && !cipher_valid);
    phase_d.tag_out = (launched[OmacNonceAgain] && !decrypt_q) || (phase_q.tag_out && !give_tag);
    phase_d.verdict = (summed && omac_q == OmacNonce) || (phase_q.verdict && !out_ready_i);
  end

  logic take_last;
  assign take_last = take_nonce || ((take_text || take_ad) && in_last_i);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      phase_q     <= '0;
      omac_q      <= OmacNonce;
      add_2l_q    <= 1'b0;
      add_4l_q    <= 1'b0;
      more_text_q <= 1'b0;
      more_ad_q   <= 1'b0;
      decrypt_q   <= 1'b0;
      id_q        <= 1'b0;
    end else begin
      phase_q <= phase_d;
      omac_q <= omac_e'(omac_q + 2'(phase_q.launch));
      add_2l_q <= (take_last && full) || peeked_empty;
      add_4l_q <= take_last && !full;
      if (phase_q.text) more_text_q <= !in_last_i;
      if (phase_q.ad) more_ad_q <= !in_last_i;
      if (phase_q.nonce) {decrypt_q, id_q} <= {in_decrypt_i, in_id_i};
    end
  end

  ////////////////////////
  // Cipher and counter //
  ////////////////////////

  // With neither source the cipher gets the zero block.
  assign cipher_in = {BlockBits{phase_q.kick || phase_q.chain}} & counter |
                     {BlockBits{phase_q.text || phase_q.ad || phase_q.launch}} & mac_q;

  block_cipher #(
      .Inverse(1'b0),
      .Unroll (Unroll),
      .Stages (Stages),
      .Sbox   (Sbox)
  ) u_cipher (
      .clk_i,
      .rst_ni,
      .key_i,
      .key_valid_i(cipher_key_valid),
      .key_ready_o(cipher_key_ready),
      .in_valid_i(phase_q.request || phase_q.launch || start_counter || take_text || take_ad),
      .in_ready_o(unused_cipher_ready),  // It is idle, or its result is being taken.
      .in_data_i(cipher_in),
      .in_tweak_i('0),
      .in_decrypt_i(1'b0),
      .out_valid_o(cipher_valid),
      .out_ready_i(!((phase_q.text || phase_q.fold_tag) && !in_valid_i) &&
                   !((phase_q.text || phase_q.tag_out) && !out_ready_i) &&
                   !(phase_q.nonce || phase_q.padded || phase_q.whiten)),
      .out_data_o(cipher_out)
  );

  // One row of XORs makes the text, the OMAC's sums and the tag.
  assign out_data_o = cipher_out ^ ({BlockBits{phase_q.text || phase_q.fold_tag}} & in_data_i |
                                    {BlockBits{phase_q.chain}} & mac_q |
                                    {BlockBits{phase_q.fold_sum || phase_q.tag_out}} & counter);

  block_counter #(
      .Bits  (BlockBits),
      .Cycles(2 * block_cycles(Unroll))
  ) u_counter (
      .clk_i,
      .rst_ni,
      .load_i (cipher_valid && (phase_q.fold_plain || phase_q.fold_tag || phase_q.fold_sum)),
      .value_i(out_data_o),
      .step_i (start_counter),
      .count_o(counter)
  );

  //////////
  // OMAC //
  //////////

  // Each mask marks the bytes that come from one source. EAX authenticates the ciphertext.
  block_t keep, pad, from_input, from_output, multiple, leading;
  logic take_block, hold;

  byte_mask #(
      .Bytes(Bytes)
  ) u_mask (
      .bytes_i(in_bytes_i),
      .keep_o (keep),
      .pad_o  (pad)
  );

  assign take_block = phase_q.nonce || take_text || take_ad;
  assign hold = !(take_block || chained || phase_q.launch);
  assign from_input = keep & {BlockBits{phase_q.nonce || take_ad || (take_text && decrypt_q)}};
  assign from_output = keep & {BlockBits{take_text && !decrypt_q}} | {BlockBits{chained}};
  assign multiple = {BlockBits{phase_q.whiten}} & subkey_q |
                    {BlockBits{add_2l_q}} & double(subkey_q) |
                    {BlockBits{add_4l_q}} & double(double(subkey_q));
  // The block that leads the next OMAC: 2 for the text and 1 for the AD.
  assign leading = phase_q.launch ? block_t'({omac_q == OmacNonce, omac_q == OmacText}) : '0;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      subkey_q <= '0;
      mac_q    <= '0;
    end else begin
      if (phase_q.subkey) subkey_q <= cipher_out;
      mac_q <= {BlockBits{hold}} & (mac_q ^ multiple) | from_input & in_data_i |
               {BlockBits{take_block}} & pad | leading | from_output & out_data_o;
    end
  end

  assign out_valid_o = text_valid || tag_valid || phase_q.verdict;
  assign out_type_o = phase_q.verdict ? KindVerdict : phase_q.tag_out ? KindTag : KindText;
  assign out_bytes_o = phase_q.tag_out ? CountBits'(Bytes) : in_bytes_i;
  assign out_last_o = !phase_q.text;
  assign out_ok_o = counter == '0;  // The received tag plus the three OMACs.
  assign out_id_o = id_q;

  // The order of the beats is fixed, so their types tell nothing new.
  logic unused_inputs;
  assign unused_inputs = ^{in_type_i, in_next_last_i};

endmodule
