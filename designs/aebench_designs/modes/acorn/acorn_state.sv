// The 293 bits of ACORN-128 v3, which move on by Steps steps or by eight. The first step's bits are
// the lowest of each port.
//
// The specification adds s[235] and s[230] to a new bit when it has moved to s[289]. Nothing reads
// it before that, so here they are added as it enters, which takes an XOR off the longest path.
module acorn_state #(
    parameter int Steps = 64
) (
    input  logic             clk_i,
    input  logic             rst_ni,
    // At most one of these.
    input  logic             clear_i,
    input  logic             step_word_i,
    input  logic             step_byte_i,

    input  logic [Steps-1:0] m_i,
    input  logic [7:0]       byte_i,   // Added to m_i in a byte's step. It may come late.
    input  logic             ca_i,
    input  logic             cb_i,
    output logic [Steps-1:0] result_o  // m_i XOR the key stream.
);

  typedef logic [292:0] term_t;
  `include "../../common/when.svh"

  function automatic logic majority(logic a, logic b, logic c);
    return (a && b) || (c && (a || b));
  endfunction

  term_t state_q, after_word, after_byte;

  always_comb begin
    term_t s;
    logic linear, choice, vote, link, high_vote, feedback;
    s = state_q;
    after_byte = state_q;
    for (int i = 0; i < Steps; i++) begin
      s[230] ^= s[196] ^ s[193];
      s[193] ^= s[160] ^ s[154];
      s[154] ^= s[111] ^ s[107];
      s[107] ^= s[66] ^ s[61];
      s[61] ^= s[23] ^ s[0];
      linear = (s[12] ^ s[154]) ^ m_i[i];
      choice = s[230] ? s[111] : s[66];
      vote = majority(s[61], s[193], s[235]);
      link = s[239] ^ s[234];
      high_vote = majority(s[23], s[160], s[244]);
      // From step 49 on, the taps above 233 see bits of this cycle, and so are added last.
      if (i < 49) begin
        result_o[i] = linear ^ (choice ^ vote);
        feedback = (link ^ (s[0] ^ high_vote)) ^ (!s[107] ^ (ca_i && s[196]));
      end else begin
        result_o[i] = (linear ^ choice) ^ vote;
        feedback = link ^ (high_vote ^ (!s[107] ^ (s[0] ^ (ca_i && s[196]))));
      end
      s = {feedback ^ (cb_i ? result_o[i] : m_i[i]), s[292:1]};
      if (i == 7) after_byte = s ^ {byte_i, 285'b0};
    end
    after_word = s;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) state_q <= '0;
    else begin
      state_q <= when(step_word_i, after_word) |
                 (when(step_byte_i, after_byte) |
                  when(!(clear_i || step_word_i || step_byte_i), state_q));
    end
  end

endmodule
