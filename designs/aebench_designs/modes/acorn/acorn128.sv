// ACORN-128 v3 on the stream interface: docs/designs/acorn.md.
//
// A beat is a word of Steps bits, and takes one cycle. A short one is absorbed a byte in a cycle,
// while it stays on offer.
module acorn128
  import stream_pkg::*;
#(
    parameter int Steps = 64,
    localparam int Bytes = Steps / 8,
    localparam int CountBits = $clog2(Bytes + 1)
) (
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  logic [127:0]         key_i,
    input  logic                 key_valid_i,
    output logic                 key_ready_o,
    input  logic                 in_valid_i,
    output logic                 in_ready_o,
    input  logic [Steps-1:0]     in_data_i,
    input  kind_e                in_type_i,
    input  logic [CountBits-1:0] in_bytes_i,
    input  logic                 in_last_i,
    input  logic                 in_decrypt_i,
    output logic                 out_valid_o,
    input  logic                 out_ready_i,
    output logic [Steps-1:0]     out_data_o,
    output kind_e                out_type_o,
    output logic [CountBits-1:0] out_bytes_o,
    output logic                 out_last_o,
    output logic                 out_ok_o
);

  if (!(Steps inside {16, 32, 64, 128})) begin : gen_bad_steps
    $error("ACORN offers Steps = 16, 32, 64 or 128, not %0d", Steps);
  end

  localparam int KeyWords = 128 / Steps;

  typedef logic [Steps-1:0] word_t;
  // Words, or the bytes of a short beat.
  typedef logic [$clog2(12 * KeyWords > Bytes ? 12 * KeyWords : Bytes)-1:0] count_t;

  /////////////
  // Control //
  /////////////

  typedef enum {
    Idle,
    Key,
    Nonce,
    Mix,       // Twelve more copies of the key.
    Ad,
    AdTail,    // The bytes of a short beat.
    AdPad,
    Text,      // A short beat is answered here, and taken at the end of TextTail.
    TextTail,
    TextPad,
    Finalise,  // The 640 steps before the tag's.
    TagOut,
    TagIn,
    Verdict
  } state_e;

  logic [Verdict:0] state_q;
  count_t count_q;  // From the start of the state.
  logic flip_q;  // The first bit of Mix, and that of a padding, is inverted.
  logic decrypt_q;
  logic full, keying, padding, in_tail, tail_ends, give_text, give_tag, step_word, step_byte;

  // This is the last word of so many steps.
  function automatic logic ends(int steps);
    return count_q == count_t'(steps / Steps - 1);
  endfunction

  assign full = in_bytes_i[CountBits-1];
  assign keying = state_q[Key] || state_q[Mix];
  assign padding = state_q[AdPad] || state_q[TextPad];
  assign in_tail = state_q[AdTail] || state_q[TextTail];
  assign tail_ends = count_q[CountBits-2:0] == in_bytes_i[CountBits-2:0];
  assign give_text = state_q[Text] && in_valid_i && out_ready_i;
  assign give_tag = state_q[TagOut] && out_ready_i;

  function automatic state_e next_state(state_e state);
    unique case (state)
      Idle:     if (in_valid_i) return Key;
      Key:      if (ends(128)) return Nonce;
      Nonce:    if (in_valid_i && in_last_i) return Mix;
      Mix:      if (ends(1536)) return Ad;
      Ad:       if (in_valid_i && in_last_i) return full ? AdPad : AdTail;
      AdTail:   if (tail_ends) return AdPad;
      AdPad:    if (ends(256)) return Text;
      Text:     if (give_text && in_last_i) return full ? TextPad : TextTail;
      TextTail: if (tail_ends) return TextPad;
      TextPad:  if (ends(256)) return Finalise;
      Finalise: if (ends(640)) return decrypt_q ? TagIn : TagOut;
      TagOut:   if (give_tag && ends(128)) return Idle;
      TagIn:    if (in_valid_i && in_last_i) return Verdict;
      Verdict:  if (out_ready_i) return Idle;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  logic word_ready, own_word;

  assign word_ready = state_q[Nonce] || state_q[TagIn] ||
                      (full && (state_q[Ad] || (state_q[Text] && out_ready_i)));
  assign own_word = keying || padding || state_q[Finalise] || give_tag;
  assign step_word = own_word || (word_ready && in_valid_i);
  assign step_byte = in_tail && !tail_ends;
  assign in_ready_o = word_ready || (in_tail && tail_ends);

  // The states that count, until their last cycle. In the others the count is zero.
  localparam logic [Verdict:0] Counted = 1 << Key | 1 << Mix | 1 << AdTail | 1 << AdPad |
                                         1 << TextTail | 1 << TextPad | 1 << Finalise | 1 << TagOut;
  localparam logic [Verdict:0] Flipped = 1 << Mix | 1 << AdPad | 1 << TextPad;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      count_q   <= '0;
      flip_q    <= 1'b0;
      decrypt_q <= 1'b0;
    end else begin
      if ((state_q & state_d & Counted) == '0) count_q <= '0;
      else if (!state_q[TagOut] || out_ready_i) count_q <= count_q + 1'b1;
      flip_q <= (~state_q & state_d & Flipped) != '0;
      if (state_q[Idle]) decrypt_q <= in_decrypt_i;
    end
  end

  //////////////
  // Datapath //
  //////////////

  // The ports have a string's first byte at the top, the steps at the bottom.
  logic [127:0] key;
  word_t data, m, result;
  logic from_input, ca, cb;

  assign key = {<<8{key_i}};
  assign data = {<<8{in_data_i}};
  assign from_input = state_q[Nonce] || state_q[Ad] || state_q[Text] || state_q[TagIn];

  assign m = word_t'(flip_q) ^ (({Steps{keying}} & key[Steps*(int'(count_q)%KeyWords)+:Steps]) |
                                ({Steps{from_input}} & data));

  // With cb set the key stream is fed back, which turns a ciphertext into the plaintext. A received
  // tag is fed in its place: the two are the same up to the first wrong bit.
  assign ca = !(padding && count_q[$clog2(KeyWords)]);
  assign cb = !(state_q[TextPad] || state_q[TagIn] ||
                ((state_q[Text] || state_q[TextTail]) && !decrypt_q));

  acorn_state #(
      .Steps(Steps)
  ) u_state (
      .clk_i,
      .rst_ni,
      .clear_i    (state_q[Idle]),
      .step_word_i(step_word),
      .step_byte_i(step_byte),
      .m_i        (m),
      .byte_i     (data[8*(int'(count_q)%Bytes)+:8]),
      .ca_i       (ca),
      .cb_i       (cb),
      .result_o   (result)
  );

  // A right tag leaves zero. The result comes late, so its bytes are judged in the next cycle.
  logic [Bytes-1:0] nonzero_q;
  logic checking_q, wrong_q, wrong;

  assign wrong = wrong_q || (checking_q && nonzero_q != '0);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      nonzero_q  <= '0;
      checking_q <= 1'b0;
      wrong_q    <= 1'b0;
    end else begin
      for (int i = 0; i < Bytes; i++) nonzero_q[i] <= result[8*i+:8] != '0;
      checking_q <= state_q[TagIn] && in_valid_i;
      wrong_q    <= wrong && !state_q[Idle];
    end
  end

  assign key_ready_o = 1'b1;
  assign out_valid_o = (state_q[Text] && in_valid_i) || state_q[TagOut] || state_q[Verdict];
  assign out_data_o = {<<8{result}};
  assign out_type_o = state_q[Verdict] ? KindVerdict : state_q[TagOut] ? KindTag : KindText;
  assign out_bytes_o = state_q[Text] ? in_bytes_i : CountBits'(Bytes);
  assign out_last_o = state_q[Verdict] || (state_q[TagOut] && ends(128));
  assign out_ok_o = !wrong;

  // The order of the beats is fixed, so their types tell nothing new.
  logic unused_inputs;
  assign unused_inputs = ^{key_valid_i, in_type_i};

  `include "../../common/stream_rules.svh"

  assert property (state_q[Key] |-> in_valid_i && in_type_i == KindNonce);
  assert property (state_q[Ad] && in_valid_i |-> in_type_i == KindAd);
  assert property (state_q[Text] && in_valid_i |-> in_type_i == KindText);
  assert property (state_q[TagIn] && in_valid_i |-> in_type_i == KindTag);
  assert property (in_tail |-> in_valid_i && in_last_i && !full);
  assert property ($onehot0({state_q[Idle], step_word, step_byte}));

endmodule
