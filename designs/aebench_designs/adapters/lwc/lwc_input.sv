// From the LWC API's two input ports to a stream core's key and beats. It holds the key and one
// beat, and takes the next instruction when the status word has left.
module lwc_input
  import lwc_pkg::*;
  import stream_pkg::*;
#(
    parameter int KeyBits = 128,
    parameter int Bytes = 16,
    parameter bit Lengths = 0,
    localparam int CountBits = $clog2(Bytes + 1)
) (
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  word_t                pdi_data_i,
    input  logic                 pdi_valid_i,
    output logic                 pdi_ready_o,
    input  word_t                sdi_data_i,
    input  logic                 sdi_valid_i,
    output logic                 sdi_ready_o,
    output logic [KeyBits-1:0]   key_o,
    output logic                 key_valid_o,
    input  logic                 key_ready_i,
    output logic                 beat_valid_o,
    input  logic                 beat_ready_i,
    output logic [8*Bytes-1:0]   beat_data_o,
    output kind_e                beat_type_o,
    output logic [CountBits-1:0] beat_bytes_o,
    output logic                 beat_last_o,
    output logic                 beat_decrypt_o,
    output logic                 beat_id_o,
    // The header of each text segment, as it must appear in the output.
    output logic                 header_valid_o,
    input  logic                 header_ready_i,
    output header_t              header_o,
    input  logic                 done_i
);

  typedef enum logic [3:0] {
    StInstruction,
    StKeyInstruction,
    StKeyHeader,
    StKeyData,
    StKeyLoad,
    StHeader,
    StData,
    StLengths,
    StFinish
  } state_e;

  state_e state_q, state_d;
  length_t remaining_q, ad_bytes_q, text_bytes_q;
  logic ends_type_q, ends_operation_q;

  header_t header;
  kind_e kind;
  word_t word;
  logic own_data, last_word, take_instruction, take_header, take_word, take_key_word, add_lengths;

  assign header = pdi_data_i;
  always_comb begin
    unique case (header.segment)
      SegmentNonce: kind = KindNonce;
      SegmentAd:    kind = KindAd;
      SegmentTag:   kind = KindTag;
      default:      kind = KindText;
    endcase
  end

  assign header_valid_o = state_q == StHeader && !beat_valid_o && pdi_valid_i && kind == KindText;
  assign header_o = '{
          segment: beat_decrypt_o ? SegmentPlaintext : SegmentCiphertext,
          end_of_type: header.end_of_type,
          last: header.end_of_type && beat_decrypt_o,
          length: header.length,
          default: '0
      };

  // The lengths enter the beat like a segment, as two 64-bit numbers.
  assign own_data = Lengths && beat_type_o == KindLengths;
  assign word = !own_data ? pdi_data_i :
                !remaining_q[2] ? '0 : 32'(remaining_q[3] ? ad_bytes_q : text_bytes_q);
  assign last_word = remaining_q <= 16'd4;

  assign take_instruction = state_q == StInstruction && pdi_valid_i;
  assign take_header = state_q == StHeader && pdi_valid_i && pdi_ready_o;
  assign take_word = state_q == StData && !beat_valid_o && (own_data || pdi_valid_i);
  assign take_key_word = state_q == StKeyData && sdi_valid_i;
  assign add_lengths = state_q == StLengths && !beat_valid_o;

  assign pdi_ready_o = state_q == StInstruction || (!beat_valid_o && (
      (state_q == StHeader && (kind != KindText || header_ready_i)) ||
      (state_q == StData && !own_data)));
  assign sdi_ready_o = state_q inside {StKeyInstruction, StKeyHeader, StKeyData};
  assign key_valid_o = state_q == StKeyLoad;

  function automatic state_e after_segment(kind_e ended, logic ends_type, logic ends_operation);
    if (Lengths && ended == KindText && ends_type) return StLengths;
    return ends_operation ? StFinish : StHeader;
  endfunction

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      StInstruction: begin
        if (pdi_valid_i) state_d = pdi_data_i[31:28] == OpActivateKey ? StKeyInstruction : StHeader;
      end
      StKeyInstruction: if (sdi_valid_i) state_d = StKeyHeader;
      StKeyHeader:      if (sdi_valid_i) state_d = StKeyData;
      StKeyData:        if (sdi_valid_i && last_word) state_d = StKeyLoad;
      StKeyLoad:        if (key_ready_i) state_d = StInstruction;
      StHeader: begin
        if (take_header && header.length != '0) state_d = StData;
        else if (take_header) state_d = after_segment(kind, header.end_of_type, header.last);
      end
      StData: begin
        if (take_word && last_word)
          state_d = after_segment(beat_type_o, ends_type_q, ends_operation_q);
      end
      StLengths:        if (add_lengths) state_d = StData;
      default:          if (done_i) state_d = StInstruction;
    endcase
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q          <= StInstruction;
      remaining_q      <= '0;
      ad_bytes_q       <= '0;
      text_bytes_q     <= '0;
      ends_type_q      <= 1'b0;
      ends_operation_q <= 1'b0;
      key_o            <= '0;
      beat_valid_o     <= 1'b0;
      beat_data_o      <= '0;
      beat_type_o      <= KindNonce;
      beat_bytes_o     <= '0;
      beat_last_o      <= 1'b0;
      beat_decrypt_o   <= 1'b0;
      beat_id_o        <= 1'b0;
    end else begin
      state_q <= state_d;
      if (done_i) beat_id_o <= !beat_id_o;
      if (take_key_word) key_o <= {key_o[KeyBits-33:0], sdi_data_i};

      if (take_instruction) begin
        beat_decrypt_o <= pdi_data_i[31:28] == OpDecrypt;
        remaining_q    <= 16'(KeyBits / 8);
        ad_bytes_q     <= '0;
        text_bytes_q   <= '0;
      end else if (take_header) begin
        remaining_q      <= header.length;
        ends_type_q      <= header.end_of_type;
        ends_operation_q <= header.last;
        beat_type_o      <= kind;
        beat_last_o      <= 1'b1;
        beat_valid_o     <= header.length == '0;
        if (kind == KindAd) ad_bytes_q <= ad_bytes_q + header.length;
        if (kind == KindText) text_bytes_q <= text_bytes_q + header.length;
      end else if (add_lengths) begin
        remaining_q <= 16'd16;
        beat_type_o <= KindLengths;
      end else if (take_word || take_key_word) begin
        remaining_q <= remaining_q - 16'd4;
      end

      if (take_word) begin
        for (int i = 0; i < Bytes / 4; i++) begin
          if (int'(beat_bytes_o) / 4 == i) beat_data_o[8*Bytes-32*i-1-:32] <= word;
        end
        beat_bytes_o <= beat_bytes_o + CountBits'(last_word ? remaining_q[2:0] : 3'd4);
        beat_last_o  <= last_word && ends_type_q;
        beat_valid_o <= last_word || beat_bytes_o == CountBits'(Bytes - 4);
      end else if (beat_valid_o && beat_ready_i) begin
        beat_bytes_o <= '0;
        beat_valid_o <= 1'b0;
      end
    end
  end

  logic unused_flags;
  assign unused_flags = ^{header.partial, header.end_of_input, header.reserved};

endmodule
