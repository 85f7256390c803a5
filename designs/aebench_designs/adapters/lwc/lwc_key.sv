// From the LWC API's secret port to a core's key port: into a register, or word by word.
module lwc_key
  import lwc_pkg::*;
#(
    parameter int KeyBits = 128,
    parameter bit CoreHoldsKey = 0,
    localparam int PortBits = CoreHoldsKey ? 32 : KeyBits
) (
    input  logic                clk_i,
    input  logic                rst_ni,
    input  logic                wanted_i,  // From the instruction Activate Key until done_o.
    output logic                done_o,
    input  word_t               sdi_data_i,
    input  logic                sdi_valid_i,
    output logic                sdi_ready_o,
    output logic [PortBits-1:0] key_o,
    output logic                key_valid_o,
    input  logic                key_ready_i
);

  localparam int KeyWords = KeyBits / 32;
  localparam int IndexBits = $clog2(KeyWords);

  typedef enum logic [1:0] {
    Instruction = 2'b00,
    Header      = 2'b01,
    Words       = 2'b11,
    Load        = 2'b10
  } state_e;

  state_e state_q, state_d;
  logic [IndexBits-1:0] index_q;
  logic take_word, last_word;

  assign take_word = state_q == Words && sdi_valid_i && sdi_ready_o;
  assign last_word = index_q == IndexBits'(KeyWords - 1);

  always_comb begin
    state_d = state_q;
    done_o  = 1'b0;
    unique case (state_q)
      Instruction: if (wanted_i && sdi_valid_i) state_d = Header;
      Header:      if (sdi_valid_i) state_d = Words;
      Words: begin
        if (take_word && last_word) begin
          state_d = CoreHoldsKey ? Instruction : Load;
          done_o  = CoreHoldsKey;
        end
      end
      Load: begin
        if (key_ready_i) state_d = Instruction;
        done_o = key_ready_i && !CoreHoldsKey;
      end
    endcase
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q <= Instruction;
      index_q <= '0;
    end else begin
      state_q <= state_d;
      if (take_word) index_q <= last_word ? '0 : index_q + 1'b1;
    end
  end

  if (CoreHoldsKey) begin : gen_words
    assign key_o = sdi_data_i;
    assign key_valid_o = state_q == Words && sdi_valid_i;
    assign sdi_ready_o = wanted_i && (state_q != Words || key_ready_i);
  end else begin : gen_register
    assign key_valid_o = state_q == Load;
    assign sdi_ready_o = wanted_i && state_q != Load;

    // The old key is cleared first. With three cases, the selects are not each other's inverse, and
    // synthesis takes an AND-OR gate for each bit, which is smaller than a multiplexer.
    logic hold;
    assign hold = !take_word && state_q != Header;

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) key_o <= '0;
      else key_o <= {KeyBits{hold}} & key_o | {KeyBits{take_word}} & KeyBits'({key_o, sdi_data_i});
    end
  end

  `include "../../common/assertions.svh"

  assert property (handshake(key_valid_o, key_ready_i, key_o));
  assert property (!wanted_i |-> state_q == Instruction && index_q == '0);

endmodule
