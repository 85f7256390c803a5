// Cuts a core's output beats into pieces. The core holds a beat until it is taken, so its words are
// picked in place, and nothing is stored.
module lwc_scatter
  import lwc_pkg::*;
#(
    parameter int Bytes = 16,
    localparam int CountBits = $clog2(Bytes + 1)
) (
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  logic [8*Bytes-1:0]   beat_data_i,
    input  logic [CountBits-1:0] beat_bytes_i,
    input  logic                 beat_last_i,
    output logic                 beat_ends_o,  // With this piece.
    output piece_t               piece_o,
    input  logic                 piece_taken_i
);

  if (Bytes == 4) begin : gen_one_word
    assign beat_ends_o = 1'b1;
    assign piece_o = '{data: beat_data_i, bytes: beat_bytes_i, last: beat_last_i};

    logic unused_inputs;
    assign unused_inputs = ^{clk_i, rst_ni, piece_taken_i};
  end else begin : gen_words
    logic [$clog2(Bytes/4)-1:0] index_q;
    logic [CountBits-1:0] left;

    assign left = beat_bytes_i - CountBits'({index_q, 2'b00});
    assign beat_ends_o = left <= CountBits'(4);
    assign piece_o = '{
            data: beat_data_i[8*Bytes-32*int'(index_q)-1-:32],
            bytes: first_bytes(32'(left)),
            last: beat_last_i && beat_ends_o
        };

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) index_q <= '0;
      else if (piece_taken_i) index_q <= beat_ends_o ? '0 : index_q + 1'b1;
    end
  end

endmodule
