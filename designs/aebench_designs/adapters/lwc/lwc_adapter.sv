// A stream core behind the 32-bit LWC hardware API: docs/interfaces.md.
// The macro STREAM_CORE names the core's module, with any parameters.
module lwc_adapter
  import lwc_pkg::*;
  import stream_pkg::*;
#(
    parameter int KeyBits = 128,
    parameter int BlockBits = 128,
    parameter int TagBits = 128,
    parameter bit Lengths = 0  // The core wants the lengths after the text.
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

  if (KeyBits % 32 != 0 || KeyBits < 64 || BlockBits % 32 != 0) begin : gen_refusal
    $error("lwc_adapter needs a key and a block of whole 32-bit words");
  end

  // These have the names of the core's ports, so that it may have the optional ones or not.
  logic [KeyBits-1:0] key_i;
  logic [BlockBits-1:0] in_data_i, out_data_o;
  logic [$clog2(Bytes+1)-1:0] in_bytes_i, out_bytes_o;
  kind_e in_type_i, out_type_o;
  logic key_valid_i, key_ready_o;
  logic in_valid_i, in_ready_o, in_last_i, in_next_last_i, in_decrypt_i, in_id_i;
  logic out_valid_o, out_ready_i, out_last_o, out_ok_o, out_id_o;

  `STREAM_CORE u_core (.*);

  header_t header;
  logic header_valid, header_ready;

  lwc_input #(
      .KeyBits(KeyBits),
      .Bytes  (Bytes),
      .Lengths(Lengths)
  ) u_input (
      .clk_i,
      .rst_ni,
      .pdi_data_i    (pdi_data),
      .pdi_valid_i   (pdi_valid),
      .pdi_ready_o   (pdi_ready),
      .sdi_data_i    (sdi_data),
      .sdi_valid_i   (sdi_valid),
      .sdi_ready_o   (sdi_ready),
      .key_o         (key_i),
      .key_valid_o   (key_valid_i),
      .key_ready_i   (key_ready_o),
      .beat_valid_o  (in_valid_i),
      .beat_ready_i  (in_ready_o),
      .beat_data_o   (in_data_i),
      .beat_type_o   (in_type_i),
      .beat_bytes_o  (in_bytes_i),
      .beat_last_o   (in_last_i),
      .beat_decrypt_o(in_decrypt_i),
      .beat_id_o     (in_id_i),
      .header_valid_o(header_valid),
      .header_ready_i(header_ready),
      .header_o      (header),
      .done_i        (do_last && do_ready)
  );

  lwc_output #(
      .Bytes   (Bytes),
      .TagBytes(TagBits / 8)
  ) u_output (
      .clk_i,
      .rst_ni,
      .header_valid_i(header_valid),
      .header_ready_o(header_ready),
      .header_i      (header),
      .text_taken_i  (in_valid_i && in_ready_o && in_type_i == KindText && in_bytes_i != '0),
      .beat_valid_i  (out_valid_o),
      .beat_ready_o  (out_ready_i),
      .beat_data_i   (out_data_o),
      .beat_type_i   (out_type_o),
      .beat_bytes_i  (out_bytes_o),
      .beat_last_i   (out_last_o),
      .beat_ok_i     (out_ok_o),
      .do_data_o     (do_data),
      .do_valid_o    (do_valid),
      .do_ready_i    (do_ready),
      .do_last_o     (do_last)
  );

  // The API cannot look past the end of a segment, and has one operation at a time.
  logic unused_id;
  assign in_next_last_i = 1'b0;
  assign unused_id = out_id_o;

endmodule
