// The GHASH accumulator: NIST SP 800-38D, sections 6.3 and 6.4, for blocks of 128 or 64 bits.
//
// It multiplies by Horner's rule, with the narrowest digit that finishes within Cycles. A block is
// added in the cycle in which the product before it comes back, so blocks can be Cycles apart.
module ghash #(
    parameter int Bits   = 128,
    parameter int Cycles = 10
) (
    input  logic            clk_i,
    input  logic            rst_ni,
    input  logic [Bits-1:0] subkey_i,
    input  logic            clear_i,        // Only while settled.
    input  logic [Bits-1:0] addend_i,       // Added in every cycle; zero unless ready.
    input  logic [Bits-1:0] late_addend_i,  // The same, but one XOR from the register.
    input  logic            multiply_i,     // Multiply the sum by the subkey; only while ready.
    output logic            ready_o,
    output logic            settled_o,      // digest_o is up to date.
    output logic [Bits-1:0] digest_o
);

  if (!(Bits inside {64, 128})) begin : gen_bad_bits
    $error("GCM needs blocks of 128 or 64 bits, not %0d", Bits);
  end
  if (Cycles < 2) begin : gen_bad_cycles
    $error("GCM needs a cipher that takes at least two cycles a block: lower Unroll");
  end

  localparam int DigitBits = (Bits + Cycles - 1) / Cycles;
  localparam int Digits = (Bits + DigitBits - 1) / DigitBits;
  localparam int Width = Digits * DigitBits;
  // With a cycle to spare the product comes back from its register, which is the shorter path.
  localparam bit Spare = Digits < Cycles;
  localparam int Shifts = Spare ? Digits : Digits - 1;
  // Two bits of a digit can choose among H, xH and their sum with one AND-OR gate, in place of two
  // ANDs and an XOR. That repays the XORs for the sum, and the decoding, only on wide digits.
  localparam int Pairs = DigitBits >= 8 ? DigitBits / 2 : 0;
  localparam int Terms = DigitBits - Pairs;

  // Bit i is the coefficient of x^i, which is the reverse of a block's order.
  typedef logic [Bits-1:0] poly_t;
  typedef logic [$clog2(Shifts+1)-1:0] count_t;

  // x^7 + x^2 + x + 1, or x^4 + x^3 + x + 1.
  localparam poly_t Reduction = Bits == 128 ? 'h87 : 'h1b;

  function automatic poly_t reversed(poly_t p);
    return {<<{p}};
  endfunction

  function automatic poly_t times_x(poly_t p, int power);
    poly_t result = p;
    for (int i = 0; i < power; i++) result = (result << 1) ^ (Reduction & {Bits{result[Bits-1]}});
    return result;
  endfunction

  logic shifting_q, returning_q;
  count_t count_q;
  logic [Width-1:0] sum_q;  // Leaves from the top, a digit at a time.
  poly_t product_q, product;

  logic [DigitBits-1:0] digit;
  poly_t subkey, subkey_sum;

  assign digit = sum_q[Width-1-:DigitBits];
  assign subkey = reversed(subkey_i);
  assign subkey_sum = subkey ^ times_x(subkey, 1);

  // The terms of one step are the leaves of a balanced tree, in which node i has the children 2i
  // and 2i + 1.
  for (genvar i = 1; i < 2 * (Terms + 1); i++) begin : gen_node
    localparam int Term = i - Terms - 1;
    poly_t value;
    if (i <= Terms) begin : gen_sum
      assign value = gen_node[2*i].value ^ gen_node[2*i+1].value;
    end else if (i == 2 * Terms + 1) begin : gen_horner
      assign value = times_x(product_q, DigitBits);
    end else if (Term < Pairs) begin : gen_pair
      localparam int Power = 2 * Term;
      assign value = ({Bits{digit[Power+:2] == 2'b01}} & times_x(subkey, Power)) |
                     ({Bits{digit[Power+:2] == 2'b10}} & times_x(subkey, Power + 1)) |
                     ({Bits{digit[Power+:2] == 2'b11}} & times_x(subkey_sum, Power));
    end else begin : gen_single
      localparam int Power = Term + Pairs;
      assign value = {Bits{digit[Power]}} & times_x(subkey, Power);
    end
  end

  if (Pairs == 0) begin : gen_no_pairs
    logic unused_sum;
    assign unused_sum = ^subkey_sum;
  end

  assign product = gen_node[1].value;

  logic last_shift, keep;
  poly_t digest;
  logic [Width-1:0] carried;

  assign last_shift = shifting_q && count_q == count_t'(Shifts - 1);
  assign keep = settled_o && !clear_i;
  assign digest = ({Bits{returning_q}} & (Spare ? product_q : product)) |
                  ({Bits{keep}} & sum_q[Bits-1:0]);
  assign carried = ({Width{shifting_q}} & (sum_q << DigitBits)) | Width'(digest);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      shifting_q  <= 1'b0;
      returning_q <= 1'b0;
      count_q     <= '0;
      sum_q       <= '0;
      product_q   <= '0;
    end else begin
      shifting_q  <= multiply_i || (shifting_q && !last_shift);
      returning_q <= last_shift;
      count_q     <= shifting_q ? count_q + 1'b1 : '0;
      sum_q       <= (carried ^ Width'(reversed(addend_i))) ^ Width'(reversed(late_addend_i));
      product_q   <= shifting_q ? product : '0;
    end
  end

  assign ready_o   = !shifting_q;
  assign settled_o = !shifting_q && !returning_q;
  assign digest_o  = reversed(sum_q[Bits-1:0]);

  `include "../../common/assertions.svh"

  assert property (!ready_o |-> !multiply_i && addend_i == '0 && late_addend_i == '0);
  assert property (clear_i |-> settled_o);
  assert property (!(shifting_q && returning_q));

endmodule
