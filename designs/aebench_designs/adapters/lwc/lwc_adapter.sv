// A stream core behind the 32-bit LWC hardware API. docs/interfaces.md explains the parameters.
// The macro STREAM_CORE names the core's module, with any parameters.
module lwc_adapter
  import lwc_pkg::*;
  import stream_pkg::*;
#(
    parameter int KeyBits = 128,
    parameter int TagBits = 128,
    parameter int BlockBits = 128,
    parameter int AdBits = BlockBits,
    parameter int TextBits = BlockBits,
    parameter int NonceBits = BlockBits,
    parameter bit Lockstep = 0,
    parameter int Backlog = 3,
    parameter bit CoreHoldsKey = 0,
    parameter bit Lengths = 0,
    parameter int LengthBits = 32,
    parameter bit LengthsFirst = 0
) (
    input  logic  clk_i,
    input  logic  rst_ni,
    input  word_t pdi_data,
    input  logic  pdi_valid,
    output logic  pdi_ready,
    input  word_t sdi_data,
    input  logic  sdi_valid,
    output logic  sdi_ready,
    output word_t do_data,
    output logic  do_valid,
    input  logic  do_ready,
    output logic  do_last
);

  localparam int Bytes = BlockBits / 8;
  localparam bit Gathers = BlockBits > 32;
  localparam bit Exchanges = Gathers && Lockstep;

  function automatic bit fits(int bits);
    return bits > 0 && bits % 32 == 0 && bits <= BlockBits;
  endfunction

  if (KeyBits % 32 != 0 || KeyBits < 64 || !fits(BlockBits)) begin : gen_bad_size
    $error("lwc_adapter needs a key and a block of whole 32-bit words");
  end
  if (!(fits(AdBits) && fits(TextBits) && fits(NonceBits))) begin : gen_bad_beat
    $error("lwc_adapter needs AdBits, TextBits and NonceBits of whole words, at most BlockBits");
  end
  if (Lengths && LengthsFirst) begin : gen_bad_lengths
    $error("lwc_adapter offers Lengths or LengthsFirst, not both");
  end
  if (LengthBits < 16 || LengthBits > 32 || Backlog < 1) begin : gen_bad_counter
    $error("lwc_adapter needs LengthBits from 16 to 32, and a Backlog of at least 1");
  end

  // These have the names of the core's ports, so that it may have the optional ones or not.
  logic [(CoreHoldsKey ? 32 : KeyBits)-1:0] key_i;
  logic [BlockBits-1:0] in_data_i, out_data_o;
  logic [$clog2(Bytes+1)-1:0] in_bytes_i, out_bytes_o;
  kind_e in_type_i, out_type_o;
  logic key_valid_i, key_ready_o;
  logic in_valid_i, in_ready_o, in_last_i, in_next_last_i, in_decrypt_i, in_id_i;
  logic out_valid_o, out_ready_i, out_last_o, out_ok_o;
  // verilator lint_off UNDRIVEN
  logic out_id_o;
  // verilator lint_on UNDRIVEN

  `STREAM_CORE u_core (.*);

  `include "../../common/assertions.svh"

  ///////////
  // Ports //
  ///////////

  header_t header;
  piece_t in_piece, out_piece;
  logic in_piece_valid, in_piece_ready, out_piece_valid;
  logic key_wanted, key_done, beat_waits, beat_begun, beat_last, drained, room;
  logic at_header, text_header, tag_header, tag_open, success, refused, verdict;

  assign header = pdi_data;

  lwc_key #(
      .KeyBits     (KeyBits),
      .CoreHoldsKey(CoreHoldsKey)
  ) u_key (
      .clk_i,
      .rst_ni,
      .wanted_i   (key_wanted),
      .done_o     (key_done),
      .sdi_data_i (sdi_data),
      .sdi_valid_i(sdi_valid),
      .sdi_ready_o(sdi_ready),
      .key_o      (key_i),
      .key_valid_o(key_valid_i),
      .key_ready_i(key_ready_o)
  );

  lwc_control #(
      .TextBytes   (TextBits / 8),
      .Lengths     (Lengths),
      .LengthBits  (LengthBits),
      .LengthsFirst(LengthsFirst)
  ) u_control (
      .clk_i,
      .rst_ni,
      .pdi_data_i    (pdi_data),
      .pdi_valid_i   (pdi_valid),
      .pdi_ready_o   (pdi_ready),
      .key_wanted_o  (key_wanted),
      .key_done_i    (key_done),
      .piece_o       (in_piece),
      .piece_valid_o (in_piece_valid),
      .piece_ready_i (in_piece_ready),
      .kind_o        (in_type_i),
      .decrypt_o     (in_decrypt_i),
      .beat_waits_i  (beat_waits),
      .beat_begun_i  (beat_begun),
      .beat_last_o   (beat_last),
      .drained_i     (drained),
      .do_ready_i    (do_ready),
      .at_header_o   (at_header),
      .text_header_o (text_header),
      .tag_header_o  (tag_header),
      .tag_o         (tag_open),
      .tag_done_i    (out_piece_valid && do_ready && out_piece.last),
      .success_o     (success),
      .refused_o     (refused),
      .verdict_done_i(verdict && do_ready)
  );

  lwc_output #(
      .TagBytes(TagBits / 8)
  ) u_output (
      .data_i       (out_piece.data),
      .bytes_i      (out_piece.bytes),
      .data_valid_i (out_piece_valid && !refused),
      .at_header_i  (at_header && drained),
      .text_header_i(text_header),
      .ends_text_i  (header.end_of_type),
      .length_i     (header.length),
      .decrypt_i    (in_decrypt_i),
      .tag_header_i (tag_header),
      .status_i     (success || refused || verdict),
      .ok_i         (success || (out_ok_o && !refused)),
      .do_data_o    (do_data),
      .do_valid_o   (do_valid),
      .do_last_o    (do_last)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) in_id_i <= 1'b0;
    else if (do_last && do_ready) in_id_i <= !in_id_i;
  end

  /////////////////////
  // Words and beats //
  /////////////////////

  logic out_empty, out_open, out_data, out_verdict, draining, exchanged_valid;
  piece_t exchanged;

  // An empty beat is dropped, and the tag waits for its header.
  assign out_empty = out_type_o == KindText && out_bytes_o == '0;
  assign out_open = out_type_o == KindText || (out_type_o == KindTag && tag_open);
  assign out_data = out_open && !out_empty;
  assign out_verdict = out_type_o == KindVerdict;
  assign verdict = out_valid_o && out_verdict && !draining;

  if (Gathers) begin : gen_gather
    logic beat_valid;

    lwc_gather #(
        .Bytes     (Bytes),
        .AdBytes   (AdBits / 8),
        .TextBytes (TextBits / 8),
        .NonceBytes(NonceBits / 8),
        .Exchange  (Exchanges)
    ) u_gather (
        .clk_i,
        .rst_ni,
        .kind_i       (in_type_i),
        .piece_i      (in_piece),
        .piece_valid_i(in_piece_valid),
        .piece_ready_o(in_piece_ready),
        .begun_o      (beat_begun),
        .waits_o      (beat_waits),
        .beat_data_o  (in_data_i),
        .beat_bytes_o (in_bytes_i),
        .beat_valid_o (beat_valid),
        .beat_taken_i (in_ready_o && room),
        .load_i       (out_valid_o && out_data && !draining),
        .load_data_i  (out_data_o),
        .load_bytes_i (out_bytes_o),
        .load_last_i  (out_last_o),
        .draining_o   (draining),
        .out_o        (exchanged),
        .out_valid_o  (exchanged_valid),
        .out_ready_i  (do_ready)
    );

    assign in_valid_i = beat_valid && room;
    assign in_last_i  = beat_last;
  end else begin : gen_direct
    assign {in_data_i, in_bytes_i, in_last_i} = in_piece;
    assign in_valid_i = in_piece_valid && room;
    assign in_piece_ready = in_ready_o && room;
    assign {beat_waits, beat_begun, draining, exchanged, exchanged_valid} = '0;
  end

  if (Exchanges) begin : gen_exchange
    assign out_piece = exchanged;
    assign out_piece_valid = exchanged_valid;
    assign out_ready_i = out_type_o == KindText ||
                         (!draining && (out_verdict ? do_ready : tag_open));
  end else begin : gen_scatter
    logic beat_ends;

    lwc_scatter #(
        .Bytes(Bytes)
    ) u_scatter (
        .clk_i,
        .rst_ni,
        .beat_data_i  (out_data_o),
        .beat_bytes_i (out_bytes_o),
        .beat_last_i  (out_last_o),
        .beat_ends_o  (beat_ends),
        .piece_o      (out_piece),
        .piece_taken_i(out_piece_valid && do_ready)
    );

    assign out_piece_valid = out_valid_o && out_data;
    assign out_ready_i = out_empty || (do_ready && (out_verdict || (out_open && beat_ends)));
  end

  if (Lockstep) begin : gen_no_backlog
    assign drained = !draining;
    assign room = 1'b1;

    assert property ((in_valid_i && in_ready_o && in_type_i == KindText && in_bytes_i != '0) ==
                     (out_valid_o && out_ready_i && out_type_o == KindText && !out_empty));
  end else begin : gen_backlog
    localparam int Bits = $clog2(Backlog + 1);
    logic [Bits-1:0] backlog_q;
    logic enters, leaves;

    assign enters  = in_valid_i && in_ready_o && in_type_i == KindText && in_bytes_i != '0;
    assign leaves  = out_valid_o && out_ready_i && out_type_o == KindText && !out_empty;
    assign drained = backlog_q == '0;
    assign room = in_type_i != KindText || backlog_q != Bits'(Backlog);

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) backlog_q <= '0;
      else backlog_q <= backlog_q + Bits'(enters) - Bits'(leaves);
    end
  end

  // The API cannot look past the end of a segment.
  assign in_next_last_i = 1'b0;

  // Which of these are used depends on the core and on the parameters.
  logic unused_signals;
  assign unused_signals = ^{out_id_o, in_next_last_i, beat_last, exchanged, exchanged_valid,
                            header};

  // One source at a time has the output port. A refusal takes it from the others.
  assert property (refused ||
                   $onehot0({out_piece_valid, text_header, tag_header, success, verdict}));
  assert property (disable iff (!rst_ni || refused)
                   handshake(do_valid, do_ready, {do_data, do_last}));

endmodule
