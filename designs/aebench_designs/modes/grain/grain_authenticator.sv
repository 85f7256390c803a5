// The accumulator and shift register of Grain-128AEADv2. The first bit is the lowest of each port.
//
// It works a cycle behind the generator, so that the key stream and the product are not in one path.
module grain_authenticator #(
    parameter int Bits = 32  // Of the message, in a cycle.
) (
    input  logic              clk_i,
    input  logic              rst_ni,
    input  logic [2*Bits-1:0] y_i,
    input  logic              clear_i,       // The accumulator.
    // What the register takes in: all of y_i at once, or in the next cycle its odd bits, or eight.
    input  logic              fill_i,
    input  logic              shift_word_i,
    input  logic              shift_byte_i,
    input  logic [Bits-1:0]   message_i,     // Absorbed in every cycle, so zero changes nothing.
    output logic [63:0]       accumulator_o
);

  typedef logic [63:0] term_t;
  `include "../../common/when.svh"

  localparam int Half = Bits / 2;

  // Bit j is the sum of m[i] v[i + j] over i. Two bits of m choose among v, its shift and their sum
  // with one AND-OR gate, in place of two ANDs and an XOR.
  function automatic logic [31:0] correlate(logic [Half-1:0] m, logic [30+Half:0] v);
    logic [31:0] result;
    for (int j = 0; j < 32; j++) begin
      logic [Half/2-1:0] terms;
      for (int i = 0; i < Half; i += 2) begin
        terms[i/2] = (m[i+:2] == 2'b01 && v[i+j]) || (m[i+:2] == 2'b10 && v[i+j+1]) ||
                     (m[i+:2] == 2'b11 && (v[i+j] ^ v[i+j+1]));
      end
      result[j] = ^terms;
    end
    return result;
  endfunction

  term_t register_q, accumulator_d;
  logic [Bits-1:0] message_q, coming_q;
  logic shift_word_q, shift_byte_q;
  logic [63+Bits:0] window;  // Message bit i adds the 64 bits from i on.

  assign window = {coming_q, register_q};

  // Split into even and odd bits, the whole correlation is four of half the size. Karatsuba's
  // method makes do with three.
  always_comb begin
    logic [Half-1:0] m_even, m_odd;
    logic [30+Half:0] w_even, w_odd, w_next;
    logic [31:0] shared, even, odd;
    term_t kept;
    for (int i = 0; i < Half; i++) {m_odd[i], m_even[i]} = message_q[2*i+:2];
    for (int i = 0; i <= 30 + Half; i++) {w_next[i], w_odd[i], w_even[i]} = window[2*i+:3];
    shared = correlate(m_even ^ m_odd, w_odd);
    even = correlate(m_even, w_even ^ w_odd);
    odd = correlate(m_odd, w_odd ^ w_next);
    kept = when(!clear_i, accumulator_o);
    for (int j = 0; j < 32; j++) begin
      accumulator_d[2*j+:2] = (kept[2*j+:2] ^ {odd[j], even[j]}) ^ {2{shared[j]}};
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      accumulator_o <= '0;
      register_q    <= '0;
      message_q     <= '0;
      coming_q      <= '0;
      shift_word_q  <= 1'b0;
      shift_byte_q  <= 1'b0;
    end else begin
      accumulator_o <= accumulator_d;
      register_q <= when(fill_i, term_t'({y_i, register_q} >> (2 * Bits))) |
                    (when(shift_word_q, window[Bits+:64]) | when(shift_byte_q, window[8+:64]) |
                     when(!(fill_i || shift_word_q || shift_byte_q), register_q));
      message_q <= message_i;
      for (int i = 0; i < Bits; i++) coming_q[i] <= y_i[2*i+1];
      shift_word_q <= shift_word_i;
      shift_byte_q <= shift_byte_i;
    end
  end

endmodule
