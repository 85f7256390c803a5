// Follows the instructions and segments on the LWC API's public port. It passes their data on as
// pieces of fields, and says when a header or a status is due in the output.
module lwc_control
  import lwc_pkg::*;
  import stream_pkg::*;
#(
    parameter int TextBytes = 16,  // Of a full beat.
    parameter bit Lengths = 0,
    parameter int LengthBits = 32,
    parameter bit LengthsFirst = 0
) (
    input  logic   clk_i,
    input  logic   rst_ni,
    input  word_t  pdi_data_i,
    input  logic   pdi_valid_i,
    output logic   pdi_ready_o,
    output logic   key_wanted_o,
    input  logic   key_done_i,
    // The input. Its kind stays until the core has taken all pieces so far.
    output piece_t piece_o,
    output logic   piece_valid_o,
    input  logic   piece_ready_i,
    output kind_e  kind_o,
    output logic   decrypt_o,
    input  logic   beat_waits_i,  // A whole beat lies between here and the core.
    input  logic   beat_begun_i,  // A part of one does.
    output logic   beat_last_o,   // The beat that waits ends its field.
    // The output.
    input  logic   drained_i,     // All text that the core has taken has left.
    input  logic   do_ready_i,
    output logic   at_header_o,   // With drained_i, nothing but a text header can be due.
    output logic   text_header_o,
    output logic   tag_header_o,
    output logic   tag_o,         // The tag may leave.
    input  logic   tag_done_i,
    output logic   success_o,
    output logic   refused_o,
    input  logic   verdict_done_i
);

  typedef enum {
    Instruction,
    Key,
    Header,
    Data,
    OwnLengths,  // Waiting to send the lengths that were counted here.
    TagHeader,
    Result,      // Waiting for the tag or the verdict to leave.
    Success,
    Refused      // The core is in mid-operation, so only a reset ends this.
  } state_e;

  logic [Refused:0] state_q;
  length_t remaining_q;  // Bytes of the segment.
  logic last_word_q;  // No more than four.
  logic ends_field_q;  // The segment is the last of its type.
  logic has_lengths_q;  // The host has stated them.

  instruction_t instruction;
  header_t header;
  kind_e kind;

  assign instruction = pdi_data_i;
  assign header = pdi_data_i;

  always_comb begin
    unique case (header.segment[3:2])
      2'b00: kind = KindAd;  // 1
      2'b01: kind = KindText;  // 4 and 5
      2'b10: kind = LengthsFirst && header.segment[1] ? KindLengths : KindTag;  // A and 8
      2'b11: kind = KindNonce;  // D
    endcase
  end

  //////////////
  // Refusals //
  //////////////

  // A segment's text leaves before the next header, so it cannot share a beat with the next one.
  // Its length shows that if a beat is a power of two; otherwise the part that is left over does.
  localparam int TextStep = TextBytes & -TextBytes;

  logic bad_split, bad_order, stranded, too_long, bad_header;
  length_t excess;

  assign excess = header.length & length_t'(kind == KindText ? TextStep - 1 : 3);
  assign bad_split = header.length == '0 ? !(header.end_of_type && ends_field_q)
                                         : !header.end_of_type && excess != '0;
  assign bad_order = LengthsFirst && kind == KindAd && !has_lengths_q;
  assign stranded = TextBytes != TextStep && beat_begun_i && kind_o == KindText;
  assign bad_header = bad_split || bad_order || too_long;

  ///////////////////
  // State machine //
  ///////////////////

  logic own_data, from_host, header_due, take_header, take_piece, begin_lengths;

  assign own_data = Lengths && kind_o == KindLengths;
  assign from_host = !own_data && !(last_word_q && remaining_q[2:0] == '0);
  assign at_header_o = state_q[Header] && !beat_waits_i;
  assign header_due = at_header_o && (kind != KindText || (drained_i && do_ready_i));
  assign take_header = header_due && pdi_valid_i;
  assign take_piece = piece_valid_o && piece_ready_i;
  assign begin_lengths = state_q[OwnLengths] && !beat_waits_i;

  function automatic state_e after_segment();
    if (!ends_field_q) return Header;
    if (kind_o == KindTag) return verdict_done_i ? Instruction : Result;
    if (Lengths && kind_o == KindText) return OwnLengths;
    return !decrypt_o && (kind_o == KindText || own_data) ? TagHeader : Header;
  endfunction

  function automatic state_e next_state(state_e state);
    unique case (state)
      Instruction: begin
        if (pdi_valid_i) return instruction.hash ? Refused : instruction.key ? Key : Header;
      end
      Key:         if (key_done_i) return Instruction;
      Header: begin
        if (stranded) return Refused;
        if (take_header) return bad_header ? Refused : Data;
      end
      Data:        if (take_piece && last_word_q) return after_segment();
      OwnLengths: begin
        if (!Lengths || too_long) return Refused;
        if (begin_lengths) return Data;
      end
      TagHeader:   if (tag_header_o && do_ready_i) return Result;
      Result: begin
        if (verdict_done_i) return Instruction;
        if (tag_done_i) return Success;
      end
      Success:     if (do_ready_i) return Instruction;
      Refused:     ;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      remaining_q   <= '0;
      last_word_q   <= 1'b0;
      ends_field_q  <= 1'b1;
      has_lengths_q <= 1'b0;
      kind_o        <= KindNonce;
      decrypt_o     <= 1'b0;
    end else begin
      if (state_q[Instruction]) decrypt_o <= instruction.decrypt;
      if (take_header) {kind_o, ends_field_q} <= {kind, header.end_of_type};
      if (begin_lengths) kind_o <= KindLengths;
      has_lengths_q <= !state_q[Instruction] && (has_lengths_q || kind_o == KindLengths);

      remaining_q <= {16{state_q[Header]}} & header.length |
                     {16{state_q[Data]}} & (remaining_q - length_t'({take_piece, 2'b00})) |
                     {16{state_q[OwnLengths]}} & 16'd16;
      last_word_q <= state_q[Header] ? header.length <= 16'd4 :
                     state_q[Data] && (take_piece ? remaining_q <= 16'd8 : last_word_q);
    end
  end

  assign pdi_ready_o = state_q[Instruction] || header_due ||
                       (state_q[Data] && from_host && piece_ready_i);
  assign key_wanted_o = state_q[Key];
  assign piece_valid_o = state_q[Data] && (pdi_valid_i || !from_host);
  assign piece_o.bytes = last_word_q ? remaining_q[2:0] : 3'd4;
  assign piece_o.last = last_word_q && ends_field_q;
  assign beat_last_o = !state_q[Data] && ends_field_q;

  assign text_header_o = at_header_o && drained_i && pdi_valid_i && kind == KindText &&
                         !bad_header && !stranded;
  assign tag_header_o = state_q[TagHeader] && drained_i && !beat_waits_i;
  assign tag_o = state_q[Result];
  assign success_o = state_q[Success];
  assign refused_o = state_q[Refused];

  /////////////
  // Lengths //
  /////////////

  if (Lengths) begin : gen_lengths
    logic [LengthBits-1:0] ad_bytes, text_bytes;

    lwc_lengths #(
        .Bits(LengthBits)
    ) u_lengths (
        .clk_i,
        .rst_ni,
        .restart_i (take_header && ends_field_q),
        .count_i   (take_piece && !own_data),
        .bytes_i   (piece_o.bytes),
        .ad_o      (ad_bytes),
        .text_o    (text_bytes),
        .overflow_o(too_long)
    );

    // Two 64-bit numbers, as remaining_q goes from 16 to 4.
    assign piece_o.data = !own_data ? pdi_data_i :
                          !remaining_q[2] ? '0 : 32'(remaining_q[3] ? ad_bytes : text_bytes);
  end else begin : gen_no_lengths
    assign too_long = 1'b0;
    assign piece_o.data = pdi_data_i;
  end

  logic unused_flags;
  assign unused_flags = ^{instruction.cipher, instruction.reserved, header.segment[0],
                          header.partial, header.end_of_input, header.last, header.reserved};

  `include "../../common/assertions.svh"

  assert property (handshake(piece_valid_o, piece_ready_i, {kind_o, piece_o.bytes, piece_o.last}));
  assert property (state_q[Data] |-> last_word_q == (remaining_q <= 16'd4));
  assert property (beat_waits_i |=> $stable(kind_o));
  assert property (state_q[Instruction] || state_q[Key] |-> drained_i && ends_field_q);

endmodule
