// Poly1305 over whole blocks: RFC 8439, section 2.5. Every string has its first byte at the low end.
//
// A block takes one cycle to be added, and one for each digit of the sum, which is multiplied by r
// by Horner's rule. As 2^130 = 5 modulo p = 2^130 - 5, the bits from 130 up come back in at the
// bottom, times 5. That keeps the numbers short, but only the tag is fully reduced.
module poly1305 #(
    parameter int DigitBits = 33
) (
    input  logic         clk_i,
    input  logic         rst_ni,
    input  logic [127:0] key_i,
    input  logic         load_r_i,  // Starts a message.
    input  logic         load_s_i,
    output logic         ready_o,
    // These two only while ready.
    input  logic         absorb_i,
    input  logic         finish_i,  // Ends the message, with block_i zero until the tag is used.
    input  logic [127:0] block_i,
    output logic         tag_valid_o,  // Until the next message.
    output logic [127:0] tag_o
);

  // Within this range the bounds below hold, and a product has at least two digits.
  if (DigitBits < 8 || DigitBits > 66) begin : gen_bad_digit
    $error("Poly1305 offers DigitBits = 8 to 66, not %0d", DigitBits);
  end

  // A folded product is below 2^130 + 2^DigitBits, and a block below 2^129.
  localparam int SumBits = 131;
  localparam int Digits = (SumBits + DigitBits - 1) / DigitBits;
  localparam int Width = Digits * DigitBits;
  // r is below 2^124, so a digit times r leaves half of this range for the product before it.
  localparam int ProductBits = DigitBits + 125;
  localparam int Pairs = (DigitBits + 1) / 2;

  typedef logic [SumBits-1:0] sum_t;
  typedef logic [ProductBits-1:0] product_t;

  /////////////
  // Control //
  /////////////

  typedef enum {
    Add,
    Multiply,
    Mask,  // Adding s.
    Tag
  } state_e;

  logic [Tag:0] state_q;
  logic [$clog2(Digits)-1:0] digit_q;
  logic multiplying, masking;

  function automatic state_e next_state(state_e state);
    unique case (state)
      Add: begin
        if (absorb_i) return Multiply;
        if (finish_i) return Mask;
      end
      Multiply: if (int'(digit_q) == Digits - 1) return Add;
      Mask:     return Tag;
      Tag:      if (load_r_i) return Add;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  assign ready_o = state_q[Add];
  assign multiplying = state_q[Multiply];
  assign masking = state_q[Mask] || state_q[Tag];
  assign tag_valid_o = state_q[Tag];

  //////////////
  // Datapath //
  //////////////

  logic [Width-1:0] sum_q;  // Leaves from the top, a digit at a time.
  logic [127:0] s_q;
  product_t product_q, product;
  logic [Pairs-1:0][127:0] multiples;

  poly1305_multiples #(
      .Pairs(Pairs)
  ) u_multiples (
      .clk_i,
      .rst_ni,
      .r_i        (key_i),
      .load_i     (load_r_i),
      .digit_i    ((2 * Pairs)'(sum_q[Width-1-:DigitBits])),
      .multiples_o(multiples)
  );

  always_comb begin
    product_t high;
    high = product_q >> (130 - DigitBits);
    product = (product_t'(product_q[129-DigitBits:0]) << DigitBits) + high + (high << 2);
    for (int i = 0; i < Pairs; i++) product += product_t'(multiples[i]) << (2 * i);
  end

  // The folded product h is below 2p. So finish_i forms h + 5, which reaches 2^130 just if h is not
  // below p. If it does, the tag keeps the 5, since h - p = h + 5 modulo 2^128.
  logic exceeds_q, add_five;
  sum_t overflow, addend, sum;

  assign add_five = finish_i || (state_q[Mask] && sum_q[130]) || (tag_valid_o && exceeds_q);
  assign overflow = sum_t'(product_q[ProductBits-1:130]);
  assign addend = sum_t'({ready_o && !finish_i, block_i | ({128{masking}} & s_q)});
  assign sum = sum_t'(product_q[129:0]) + overflow + (overflow << 2) +
               sum_t'({add_five, 1'b0, add_five}) + addend;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      digit_q   <= '0;
      s_q       <= '0;
      sum_q     <= '0;
      product_q <= '0;
      exceeds_q <= 1'b0;
    end else begin
      digit_q <= multiplying ? digit_q + 1'b1 : '0;
      if (load_s_i) s_q <= key_i;
      sum_q <= multiplying ? sum_q << DigitBits : Width'(sum);
      product_q <= ({ProductBits{multiplying}} & product) |
                   ({ProductBits{!multiplying && !absorb_i && !load_r_i}} & product_q);
      exceeds_q <= add_five;
    end
  end

  assign tag_o = sum_q[127:0];

  `include "../../common/assertions.svh"

  assert property (absorb_i || finish_i |-> ready_o && !(absorb_i && finish_i));
  assert property (finish_i || state_q[Mask] |-> block_i == '0);

endmodule
