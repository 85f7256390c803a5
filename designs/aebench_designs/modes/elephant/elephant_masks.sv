// The masks of Dumbo. Each is the one before, less its first byte and with a new last one. So three
// in a row overlap in a string of 22 bytes, whose first byte is at the low end.
//
// A pass turns the register beat by beat. The first of the three masks leaves, the second enters.
module elephant_masks #(
    parameter int BeatBits = 160
) (
    input  logic                     clk_i,
    input  logic                     rst_ni,
    input  logic                     load_i,  // Makes mask_i the second of the three.
    input  logic [159:0]             mask_i,
    input  logic                     turn_i,
    input  logic                     first_beat_i,
    input  logic                     last_beat_i,
    output logic [2:0][BeatBits-1:0] masks_o  // This beat of each.
);

  typedef logic [7:0] octet_t;
  typedef octet_t [19:0] mask_t;

  function automatic octet_t taps(octet_t third, octet_t thirteenth);
    return third << 7 ^ thirteenth >> 7;
  endfunction

  // The last byte of the next mask.
  function automatic octet_t feedback(octet_t first, octet_t third, octet_t thirteenth);
    return {first[4:0], first[7:5]} ^ taps(third, thirteenth);
  endfunction

  function automatic mask_t previous_mask(mask_t mask);
    octet_t rotated = mask[19] ^ taps(mask[2], mask[12]);
    return {mask[18:0], rotated[2:0], rotated[7:3]};
  endfunction

  typedef mask_t term_t;
  `include "../../common/when.svh"

  // At the last beat, byte k > 0 of the first mask is at k + Moved. Byte 0 may have left.
  localparam int Moved = BeatBits == 160 ? 0 : BeatBits / 8 - 1;

  mask_t mask_q;
  octet_t first_q;
  logic [15:0] beyond;  // The two bytes after this beat of the first mask.
  logic [BeatBits+15:0] window;

  always_comb begin
    beyond = 16'(mask_q >> BeatBits);
    if (last_beat_i) begin
      beyond[7:0] = feedback(Moved == 0 ? mask_q[0] : first_q, mask_q[3+Moved], mask_q[13+Moved]);
      beyond[15:8] = feedback(mask_q[1+Moved], mask_q[4+Moved], mask_q[14+Moved]);
    end
  end

  assign window = {beyond, BeatBits'(mask_q)};

  for (genvar i = 0; i < 3; i++) begin : gen_masks
    assign masks_o[i] = window[8*i+:BeatBits];
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      mask_q  <= '0;
      first_q <= '0;
    end else begin
      mask_q <= when(load_i, previous_mask(mask_i)) |
                when(turn_i, mask_t'({masks_o[1], mask_q} >> BeatBits)) |
                when(!load_i && !turn_i, mask_q);
      if (first_beat_i) first_q <= mask_q[0];
    end
  end

  `include "../../common/assertions.svh"

  assert property (!(load_i && turn_i));

endmodule
