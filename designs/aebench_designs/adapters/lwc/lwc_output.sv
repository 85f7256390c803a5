// From a stream core's output beats to the LWC API's output port. The core holds a beat until it is
// taken, so its words are picked from it in place, and nothing is stored.
module lwc_output
  import lwc_pkg::*;
  import stream_pkg::*;
#(
    parameter int Bytes = 16,
    parameter int TagBytes = 16,
    localparam int CountBits = $clog2(Bytes + 1)
) (
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  logic                 header_valid_i,
    output logic                 header_ready_o,
    input  header_t              header_i,
    input  logic                 text_taken_i,  // The core takes a beat of text that is not empty.
    input  logic                 beat_valid_i,
    output logic                 beat_ready_o,
    input  logic [8*Bytes-1:0]   beat_data_i,
    input  kind_e                beat_type_i,
    input  logic [CountBits-1:0] beat_bytes_i,
    input  logic                 beat_last_i,
    input  logic                 beat_ok_i,
    output word_t                do_data_o,
    output logic                 do_valid_o,
    input  logic                 do_ready_i,
    output logic                 do_last_o
);

  localparam int IndexBits = Bytes > 4 ? $clog2(Bytes / 4) : 1;
  localparam header_t TagHeader = '{
      segment: SegmentTag,
      end_of_type: 1'b1,
      last: 1'b1,
      length: 16'(TagBytes),
      default: '0
  };

  logic [IndexBits-1:0] index_q;
  logic [1:0] owed_q;  // Beats of text that have entered the core and not left it.
  logic in_tag_q, status_q;

  logic verdict, empty, last_word, give_header, give_tag_header, give_data;
  word_t word, keep;

  assign verdict = beat_valid_i && beat_type_i == KindVerdict;
  assign empty = beat_type_i == KindText && beat_bytes_i == '0;
  assign last_word = int'(beat_bytes_i) <= 4 * (int'(index_q) + 1);

  // A segment's header follows all the text of the segment before it.
  assign give_header = header_valid_i && owed_q == '0;
  assign give_tag_header = beat_valid_i && beat_type_i == KindTag && !in_tag_q;
  assign give_data = beat_valid_i && !verdict && !empty && !give_tag_header;

  assign word = beat_data_i[8*Bytes-32*int'(index_q)-1-:32];
  for (genvar i = 0; i < 4; i++) begin : gen_keep
    assign keep[31-8*i-:8] = {8{give_data && int'(beat_bytes_i) > 4 * int'(index_q) + i}};
  end

  assign do_last_o = status_q || verdict;
  assign do_valid_o = give_header || give_tag_header || give_data || do_last_o;
  assign do_data_o = (keep & word) | ({32{give_header}} & header_i) |
                     ({32{give_tag_header}} & TagHeader) |
                     {{4{do_last_o}} & (status_q || beat_ok_i ? StatusSuccess : StatusFailure), 28'b0};

  assign header_ready_o = do_ready_i && owed_q == '0;
  assign beat_ready_o = empty || (do_ready_i && (verdict || (give_data && last_word)));

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      index_q  <= '0;
      owed_q   <= '0;
      in_tag_q <= 1'b0;
      status_q <= 1'b0;
    end else begin
      owed_q <= owed_q + 2'(text_taken_i) -
                2'(do_ready_i && give_data && last_word && beat_type_i == KindText);
      if (do_ready_i) begin
        if (give_data) index_q <= last_word ? '0 : index_q + 1'b1;
        in_tag_q <= give_tag_header || (in_tag_q && !status_q);
        status_q <= give_data && last_word && beat_last_i;
      end
    end
  end

endmodule
