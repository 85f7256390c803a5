// The stream ports as words on the processor's bus. An access waits until it can be served.
//
//   Word     Read                                     Written
//   0 to 3   The beat on offer                        The next output's data
//   4        The header of the beat or key on offer   The next output's header, which sends it
//   5                                                 Takes the beat
//   6                                                 Takes the key
//   8 to 11  The key
module codesign_ports
  import codesign_pkg::*;
  import stream_pkg::*;
(
    input  logic         clk_i,
    input  logic         rst_ni,
    input  logic [127:0] key_i,
    input  logic         key_valid_i,
    output logic         key_ready_o,
    input  logic         in_valid_i,
    output logic         in_ready_o,
    input  logic [127:0] in_data_i,
    input  kind_e        in_type_i,
    input  logic [4:0]   in_bytes_i,
    input  logic         in_last_i,
    input  logic         in_decrypt_i,
    output logic         out_valid_o,
    input  logic         out_ready_i,
    output logic [127:0] out_data_o,
    output kind_e        out_type_o,
    output logic [4:0]   out_bytes_o,
    output logic         out_last_o,
    output logic         out_ok_o,

    input  logic       access_i,
    output logic       done_o,
    input  logic       write_i,
    input  logic [3:0] word_i,
    input  word_t      data_i,
    output word_t      data_o
);

  localparam logic [3:0] Header = 4'd4, TakeBeat = 4'd5, TakeKey = 4'd6;

  logic writing, is_output;
  word_t header;

  assign header = 32'({key_valid_i, in_decrypt_i, in_last_i, in_type_i, in_bytes_i});
  assign data_o = word_i[2] ? header : word_of(word_i[3] ? key_i : in_data_i, word_i[1:0]);

  assign is_output = word_i <= Header;
  assign done_o = write_i ? !(is_output && out_valid_o) : !word_i[2] || in_valid_i || key_valid_i;
  assign writing = access_i && write_i && done_o;
  assign in_ready_o = writing && word_i == TakeBeat;
  assign key_ready_o = writing && word_i == TakeKey;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      out_valid_o <= 1'b0;
      out_data_o <= '0;
      out_type_o <= KindNonce;
      {out_ok_o, out_last_o, out_bytes_o} <= '0;
    end else begin
      out_valid_o <= (writing && word_i == Header) || (out_valid_o && !out_ready_i);
      for (int i = 0; i < 4; i++) if (writing && word_i == 4'(i)) out_data_o[96-32*i+:32] <= data_i;
      if (writing && word_i == Header) begin
        out_type_o <= kind_e'(data_i[7:5]);
        {out_ok_o, out_last_o, out_bytes_o} <= {data_i[9:8], data_i[4:0]};
      end
    end
  end

  `include "../common/stream_rules.svh"

  assert property (in_ready_o |-> in_valid_i);
  assert property (key_ready_o |-> key_valid_i);

endmodule
