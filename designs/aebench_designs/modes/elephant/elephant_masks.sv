// The masks of Dumbo. Each is the one before, less its first byte and with a new last one. So three
// in a row overlap in a string of 22 bytes, whose first byte is at the low end.
module elephant_masks #(
    parameter int BeatBits = 160,
    localparam int Beats = 160 / BeatBits
) (
    input  logic                      clk_i,
    input  logic                      rst_ni,
    input  logic                      load_i,  // Makes first_i the second of the three.
    input  logic [159:0]              first_i,
    input  logic                      step_i,
    input  logic [Beats-1:0]          slot_i,  // One-hot: the beat of them that is wanted.
    output logic [2:0][BeatBits-1:0]  masks_o
);

  typedef logic [7:0] octet_t;
  typedef octet_t [19:0] mask_t;

  function automatic octet_t taps(octet_t third, octet_t thirteenth);
    return third << 7 ^ thirteenth >> 7;
  endfunction

  function automatic mask_t next_mask(mask_t mask);
    return {{mask[0][4:0], mask[0][7:5]} ^ taps(mask[3], mask[13]), mask[19:1]};
  endfunction

  function automatic mask_t previous_mask(mask_t mask);
    octet_t rotated = mask[19] ^ taps(mask[2], mask[12]);
    return {mask[18:0], rotated[2:0], rotated[7:3]};
  endfunction

  typedef mask_t term_t;
  `include "../../common/when.svh"

  mask_t mask_q, second, third;

  assign second = next_mask(mask_q);
  assign third  = next_mask(second);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) mask_q <= '0;
    else begin
      mask_q <= when(load_i, previous_mask(first_i)) | when(step_i, second) |
                when(!load_i && !step_i, mask_q);
    end
  end

  always_comb begin
    logic [175:0] all;
    logic [BeatBits+15:0] window;
    all = {third, mask_q[1:0]};
    window = '0;
    for (int i = 0; i < Beats; i++) begin
      window |= {(BeatBits + 16) {Beats == 1 || slot_i[i]}} & all[i*BeatBits+:BeatBits+16];
    end
    for (int i = 0; i < 3; i++) masks_o[i] = window[8*i+:BeatBits];
  end

  `include "../../common/assertions.svh"

  assert property (!(load_i && step_i));

endmodule
