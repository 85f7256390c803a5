// The word on the LWC API's output port. At most one of its sources is valid at a time.
module lwc_output
  import lwc_pkg::*;
#(
    parameter int TagBytes = 16
) (
    input  word_t      data_i,
    input  logic [2:0] bytes_i,
    input  logic       data_valid_i,
    input  logic       at_header_i,  // An early form of the next, to select by.
    input  logic       text_header_i,
    input  logic       ends_text_i,
    input  length_t    length_i,
    input  logic       decrypt_i,
    input  logic       tag_header_i,
    input  logic       status_i,
    input  logic       ok_i,
    output word_t      do_data_o,
    output logic       do_valid_o,
    output logic       do_last_o
);

  localparam header_t TagHeader = '{
      segment: SegmentTag,
      end_of_type: 1'b1,
      last: 1'b1,
      length: length_t'(TagBytes),
      default: '0
  };

  header_t text_header;
  word_t keep, status;

  assign text_header = '{
          segment: decrypt_i ? SegmentPlaintext : SegmentCiphertext,
          end_of_type: ends_text_i,
          last: ends_text_i && decrypt_i,
          length: length_i,
          default: '0
      };
  assign status = {ok_i ? StatusSuccess : StatusFailure, 28'b0};

  // This also keeps the core's state off the port while no data is valid.
  for (genvar i = 0; i < 4; i++) begin : gen_keep
    assign keep[31-8*i-:8] = {8{data_valid_i && bytes_i > 3'(i)}};
  end

  assign do_data_o = keep & data_i | {32{at_header_i}} & text_header |
                     {32{tag_header_i}} & TagHeader | {32{status_i}} & status;
  assign do_valid_o = data_valid_i || text_header_i || tag_header_i || status_i;
  assign do_last_o = status_i;

endmodule
