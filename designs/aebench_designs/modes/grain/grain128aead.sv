// Grain-128AEADv2 on the stream interface: docs/designs/grain.md.
//
// The beats are the nonce, the AD's length as four big-endian bytes, AD, text and, when decrypting,
// the tag. A bit takes two clocks, so a beat has Steps / 2 bits. The length and a short beat of AD
// are absorbed a byte in a cycle, while they stay on offer.
module grain128aead
  import stream_pkg::*;
#(
    parameter int Steps = 64,
    localparam int Bits = Steps / 2,
    localparam int Bytes = Bits / 8,
    localparam int CountBits = $clog2(Bytes + 1)
) (
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  logic [127:0]         key_i,
    input  logic                 key_valid_i,
    output logic                 key_ready_o,
    input  logic                 in_valid_i,
    output logic                 in_ready_o,
    input  logic [Bits-1:0]      in_data_i,
    input  kind_e                in_type_i,
    input  logic [CountBits-1:0] in_bytes_i,
    input  logic                 in_last_i,
    input  logic                 in_decrypt_i,
    output logic                 out_valid_o,
    input  logic                 out_ready_i,
    output logic [Bits-1:0]      out_data_o,
    output kind_e                out_type_o,
    output logic [CountBits-1:0] out_bytes_o,
    output logic                 out_last_o,
    output logic                 out_ok_o
);

  if (!(Steps inside {32, 64})) begin : gen_bad_steps
    $error("Grain offers Steps = 32 or 64, not %0d", Steps);
  end

  localparam int FillWords = 64 / Steps;  // For the accumulator, and again for the register.
  localparam int TagWords = 64 / Bits;

  typedef logic [Bits-1:0] word_t;

  // The ports have a string's first byte at the top, the generator at the bottom.
  logic [127:0] key;
  word_t data;

  assign key  = {<<8{key_i}};
  assign data = {<<8{in_data_i}};

  /////////////
  // Control //
  /////////////

  typedef enum {
    Nonce,       // Six short steps shift in the nonce, and the key beside it.
    Ones,        // Two more complete the load.
    Mix,         // 320 clocks with the output fed back.
    Rekey,       // 64 more, which also add the key.
    Fill,        // The accumulator and the register.
    LengthSkip,  // The leading zeros of the AD's length.
    LengthForm,  // The first byte of DER's long form.
    Length,
    LengthRest,  // Drops the text's length, which the LWC API sends too.
    Ad,
    AdTail,      // The bytes of a short beat.
    Text,
    Pad,         // The closing 1, after a full beat.
    Settle,      // The authenticator catches up.
    TagOut,
    TagIn,
    Verdict
  } state_e;

  logic [Verdict:0] state_q;
  // Short steps of the initialisation, bytes of the length or of a beat, or words of the tag.
  logic [4:0] count_q;
  logic decrypt_q;
  logic [7:0] octet;  // The byte of the beat that count_q names.
  logic full, beat_ends, fill_ends, length_ends, tail_ends, tag_ends, skip, take_text, give_tag;

  assign octet = data[8*(int'(count_q)%Bytes)+:8];
  assign full = in_bytes_i[CountBits-1];
  assign beat_ends = int'(count_q) % Bytes == Bytes - 1;
  assign fill_ends = int'(count_q) % (2 * FillWords) == 2 * FillWords - 1;
  assign length_ends = count_q[1:0] == 2'd3;
  assign tail_ends = count_q[CountBits-2:0] == in_bytes_i[CountBits-2:0];
  assign tag_ends = int'(count_q) % TagWords == TagWords - 1;
  assign skip = state_q[LengthSkip] && in_valid_i && !length_ends && octet == '0;
  assign take_text = state_q[Text] && in_valid_i && out_ready_i;
  assign give_tag = state_q[TagOut] && out_ready_i;

  function automatic state_e next_state(state_e state);
    unique case (state)
      Nonce:      if (in_valid_i && count_q[2:0] == 3'd5) return Ones;
      Ones:       if (count_q[0]) return Mix;
      Mix:        if (count_q == 5'd27) return Rekey;
      Rekey:      if (count_q[1:0] == 2'd3) return Fill;
      Fill:       if (fill_ends) return LengthSkip;
      LengthSkip: if (in_valid_i && !skip) return length_ends && !octet[7] ? Length : LengthForm;
      LengthForm: return Length;
      Length:     if (in_valid_i && length_ends) return in_last_i ? Ad : LengthRest;
      LengthRest: if (in_valid_i && in_last_i) return Ad;
      Ad:         if (in_valid_i && in_last_i) return full ? Text : AdTail;
      AdTail:     if (tail_ends) return Text;
      Text:       if (take_text && in_last_i) return full ? Pad : Settle;
      Pad:        return Settle;
      Settle:     return decrypt_q ? TagIn : TagOut;
      TagOut:     if (give_tag && tag_ends) return Nonce;
      TagIn:      if (in_valid_i && in_last_i) return Verdict;
      Verdict:    if (out_ready_i) return Nonce;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  logic absorb_word, absorb_byte, start_up, step_word, step_byte, advance, restart;

  assign absorb_word = take_text || (state_q[Ad] && in_valid_i && full);
  assign absorb_byte = state_q[LengthForm] || (state_q[Length] && in_valid_i) ||
                       (state_q[AdTail] && !tail_ends);
  assign start_up = (state_q[Nonce] && in_valid_i) || state_q[Ones] || state_q[Mix] ||
                    state_q[Rekey];
  assign step_word = absorb_word || state_q[Fill];
  assign step_byte = absorb_byte || start_up;

  assign in_ready_o = (state_q[Nonce] && (Bytes == 2 || count_q[0])) ||
                      ((state_q[Length] || (Bytes == 2 && skip)) && beat_ends) ||
                      (state_q[Ad] && full) || (state_q[AdTail] && tail_ends) ||
                      (state_q[Text] && out_ready_i) || state_q[LengthRest] || state_q[TagIn];

  assign advance = start_up || state_q[Fill] || skip || state_q[AdTail] || give_tag ||
                   ((state_q[Length] || state_q[TagIn]) && in_valid_i);
  assign restart = (state_q[Fill] && fill_ends) || state_q[Settle] || (give_tag && tag_ends) ||
                   state_q[Verdict];

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      count_q   <= '0;
      decrypt_q <= 1'b0;
    end else begin
      if (restart) count_q <= '0;
      else if (advance) count_q <= count_q + 1'b1;
      if (state_q[Nonce]) decrypt_q <= in_decrypt_i;
    end
  end

  ///////////////
  // Generator //
  ///////////////

  logic [Steps-1:0] y;
  logic [15:0] low_key, high_key, nfsr_add, lfsr_add;
  logic loading, rekeying;

  assign loading = state_q[Nonce] || state_q[Ones];
  assign rekeying = state_q[Rekey];
  assign low_key = key[16*count_q[1:0]+:16];
  assign high_key = key[64+16*count_q[1:0]+:16];
  assign nfsr_add = ({16{rekeying || (loading && !count_q[2])}} & low_key) |
                    ({16{loading && count_q[2]}} & high_key);
  assign lfsr_add = ({16{rekeying}} & high_key) |
                    ({16{state_q[Nonce]}} & data[16*(int'(count_q)%(Bytes/2))+:16]) |
                    ({16{state_q[Ones]}} & {!count_q[0], 15'h7fff});

  grain_generator #(
      .Steps(Steps)
  ) u_generator (
      .clk_i,
      .rst_ni,
      .step_word_i(step_word),
      .step_byte_i(step_byte),
      .load_i     (loading),
      .mix_i      (state_q[Mix] || rekeying),
      .nfsr_add_i (nfsr_add),
      .lfsr_add_i (lfsr_add),
      .y_o        (y)
  );

  ////////////////////
  // Authentication //
  ////////////////////

  word_t port_keep, port_pad, keep, pad, other, message, tag_word;
  logic [63:0] accumulator;
  logic decrypting, differs_q;

  byte_mask #(
      .Bytes(Bytes)
  ) u_mask (
      .bytes_i(in_bytes_i),
      .keep_o (port_keep),
      .pad_o  (port_pad)
  );

  assign keep = {<<8{port_keep}};
  assign pad = {<<{port_pad}};

  for (genvar i = 0; i < Bits; i++) begin : gen_bit
    assign other[i] = data[i] ^ y[2*i];
  end

  assign decrypting = state_q[Text] && decrypt_q;

  // A lone 1 adds the register to the accumulator. That closes the message, and it also brings the
  // first 64 bits of the fill into the empty accumulator.
  always_comb begin
    message = {Bits{absorb_word}} & (pad | ({Bits{!decrypting}} & keep & data));
    message[7:0] |= {8{absorb_byte}} &
                    (state_q[LengthForm] ? 8'h84 - 8'(count_q[1:0]) : octet);
    message[0] |= state_q[Pad] || (state_q[Fill] && int'(count_q[1:0]) == FillWords - 1);
    message |= {Bits{absorb_word && decrypting}} & keep & other;
  end

  grain_authenticator #(
      .Bits(Bits)
  ) u_authenticator (
      .clk_i,
      .rst_ni,
      .y_i          (y),
      .clear_i      (rekeying),
      .fill_i       (state_q[Fill]),
      .shift_word_i (absorb_word),
      .shift_byte_i (absorb_byte),
      .message_i    (message),
      .accumulator_o(accumulator)
  );

  assign tag_word = accumulator[Bits*(int'(count_q)%TagWords)+:Bits];

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) differs_q <= 1'b0;
    else begin
      differs_q <= (state_q[TagIn] && in_valid_i && data != tag_word) ||
                   (!state_q[Nonce] && differs_q);
    end
  end

  word_t result;

  assign result = state_q[Text] ? other : tag_word;
  assign key_ready_o = 1'b1;
  assign out_valid_o = (state_q[Text] && in_valid_i) || state_q[TagOut] || state_q[Verdict];
  assign out_data_o = {<<8{result}};
  assign out_type_o = state_q[Verdict] ? KindVerdict : state_q[TagOut] ? KindTag : KindText;
  assign out_bytes_o = state_q[Text] ? in_bytes_i : CountBits'(Bytes);
  assign out_last_o = state_q[Verdict] || (state_q[TagOut] && tag_ends);
  assign out_ok_o = !differs_q;

  // The order of the beats is fixed, so their types tell nothing new.
  logic unused_inputs;
  assign unused_inputs = ^{key_valid_i, in_type_i};

  `include "../../common/stream_rules.svh"

  assert property (state_q[Nonce] && in_valid_i |-> in_type_i == KindNonce);
  assert property (state_q[LengthForm] |-> in_valid_i && in_type_i == KindLengths);
  assert property (state_q[Ad] && in_valid_i |-> in_type_i == KindAd);
  assert property (state_q[AdTail] |-> in_valid_i && in_last_i && !full);
  assert property (take_text |-> in_type_i == KindText);
  assert property (state_q[TagIn] && in_valid_i |-> in_type_i == KindTag && in_last_i == tag_ends);
  assert property (!(step_word && step_byte));

endmodule
