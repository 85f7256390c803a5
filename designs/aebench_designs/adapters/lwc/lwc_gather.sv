// The beat register. Pieces shift in until the first is at the top.
//
// With Exchange it serves the output too: a beat from the core takes the place of the one that the
// core has just taken, and shifts out while the next shifts in. So the core waits for neither.
module lwc_gather
  import lwc_pkg::*;
  import stream_pkg::*;
#(
    parameter int Bytes = 16,
    parameter int AdBytes = Bytes,
    parameter int TextBytes = Bytes,
    parameter int NonceBytes = Bytes,
    parameter bit Exchange = 0,
    localparam int CountBits = $clog2(Bytes + 1)
) (
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  kind_e                kind_i,
    input  piece_t               piece_i,
    input  logic                 piece_valid_i,
    output logic                 piece_ready_o,
    output logic                 begun_o,  // It holds a part of a beat,
    output logic                 waits_o,  // or all of one.
    output logic [8*Bytes-1:0]   beat_data_o,
    output logic [CountBits-1:0] beat_bytes_o,
    output logic                 beat_valid_o,
    input  logic                 beat_taken_i,
    // With Exchange.
    input  logic                 load_i,
    input  logic [8*Bytes-1:0]   load_data_i,
    input  logic [CountBits-1:0] load_bytes_i,
    input  logic                 load_last_i,
    output logic                 draining_o,
    output piece_t               out_o,
    output logic                 out_valid_o,
    input  logic                 out_ready_i
);

  localparam int Words = Bytes / 4;
  localparam int SlotBits = Words > 1 ? $clog2(Words) : 1;

  typedef enum {
    Fill,
    Align,  // A short beat shifts on.
    Full
  } state_e;

  logic [Full:0] state_q;
  logic [SlotBits-1:0] slot_q;  // Shifts of this beat so far.
  logic [CountBits-1:0] left_q;  // Bytes of output.
  logic last_q;

  // AD and text enter at their own last words. The other fields are short, and take the long way.
  logic last_slot, last_of_nonce, free, take_piece, advance, shift, load;

  assign last_slot = slot_q == SlotBits'(
      (kind_i == KindAd ? AdBytes : kind_i == KindText ? TextBytes : Bytes) / 4 - 1);
  assign last_of_nonce = NonceBytes < Bytes && kind_i == KindNonce &&
                         slot_q == SlotBits'(NonceBytes / 4 - 1);

  // Once a beat is begun, input and output move in step, or a gap would open in it.
  assign free = !draining_o || out_ready_i;
  assign piece_ready_o = state_q[Fill] && free;
  assign take_piece = piece_valid_i && piece_ready_o;
  assign advance = take_piece || (state_q[Align] && free);
  assign out_valid_o = draining_o && (piece_valid_i || !begun_o);
  assign shift = advance || (draining_o && out_ready_i && !begun_o);
  assign load = Exchange && load_i;

  function automatic state_e next_state(state_e state);
    unique case (state)
      Fill: begin
        if (take_piece && (last_slot || piece_i.bytes == '0)) return Full;
        if (take_piece && (piece_i.last || last_of_nonce)) return Align;
      end
      Align: if (free && last_slot) return Full;
      Full:  if (beat_taken_i) return Fill;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  typedef logic [8*Bytes-1:0] term_t;
  `include "../../common/when.svh"

  word_t [Words-1:0] data_q, shifted;

  always_comb begin
    shifted = (8 * Bytes)'({data_q, piece_i.data});
    if (piece_valid_i && kind_i == KindAd) shifted[Words-AdBytes/4] = piece_i.data;
    if (piece_valid_i && kind_i == KindText) shifted[Words-TextBytes/4] = piece_i.data;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      slot_q       <= '0;
      beat_bytes_o <= '0;
      data_q       <= '0;
      left_q       <= '0;
      last_q       <= 1'b0;
      draining_o   <= 1'b0;
    end else begin
      data_q <= when(load, load_data_i) | when(shift, shifted) | when(!load && !shift, data_q);
      slot_q <= beat_valid_o ? '0 : slot_q + SlotBits'(advance);
      if (take_piece) begin
        beat_bytes_o <= piece_i.bytes[2] ? CountBits'({CountBits'(slot_q) + 1'b1, 2'b00})
                                         : CountBits'({slot_q, piece_i.bytes[1:0]});
      end

      if (load) begin
        left_q     <= load_bytes_i;
        last_q     <= load_last_i;
        draining_o <= 1'b1;
      end else if (out_valid_o && out_ready_i) begin
        left_q     <= left_q - CountBits'(4);
        draining_o <= left_q > CountBits'(4);
      end
    end
  end

  assign begun_o = state_q[Fill] && slot_q != '0;
  assign waits_o = !state_q[Fill];
  assign beat_data_o = data_q;
  assign beat_valid_o = state_q[Full];
  assign out_o = '{
          data: data_q[Words-1],
          bytes: first_bytes(32'(left_q)),
          last: last_q && left_q <= CountBits'(4)
      };

  `include "../../common/assertions.svh"

  // The core's beat takes the place of one that it has taken, or of none.
  assert property (load |-> !shift && !draining_o);
  assert property (load |-> (beat_valid_o ? beat_taken_i : !waits_o && !begun_o));

endmodule
