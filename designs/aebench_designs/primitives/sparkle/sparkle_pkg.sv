// The constants and layers of Sparkle384.
package sparkle_pkg;

  typedef logic [31:0] word_t;
  // verilator lint_off ASCRANGE
  typedef word_t [0:5] words_t;  // The x, or the y, of the six branches.
  typedef word_t [0:2] left_t;  // Of the first three.

  localparam word_t [0:7] Constants = {
    32'hb7e15162, 32'hbf715880, 32'h38b4da56, 32'h324e7738,
    32'hbb1185eb, 32'h4f7c7b57, 32'hcfbfa1c8, 32'hc2b3293d
  };
  // verilator lint_on ASCRANGE

  function automatic word_t rotate_right(word_t word, int count);
    return word_t'({word, word} >> (count & 31));
  endfunction

  function automatic words_t rotate_each(words_t words, int count);
    for (int j = 0; j < 6; j++) words[j] = rotate_right(words[j], count);
    return words;
  endfunction

  // Sklansky's adder. The carries are the critical path, and `+` would give them eight levels.
  function automatic word_t add(word_t a, word_t b);
    word_t generates, propagates;
    generates  = a & b;
    propagates = a | b;
    for (int span = 1; span < 32; span *= 2) begin
      for (int i = 0; i < 32; i++) begin
        if ((i & span) != 0) begin
          generates[i] |= propagates[i] & generates[(i&-span)-1];
          propagates[i] &= propagates[(i&-span)-1];
        end
      end
    end
    return a ^ b ^ generates << 1;
  endfunction

  // The linear layer, for the x given the y, or for the y given the x.
  function automatic words_t mix(words_t own, left_t other);
    word_t sum, ell;
    sum = other[0] ^ other[1] ^ other[2];
    ell = rotate_right(sum ^ sum << 16, 16);
    for (int j = 0; j < 3; j++) own[j+3] = own[j+3] ^ own[j] ^ ell;
    return {own[4], own[5], own[3], own[0:2]};
  endfunction

endpackage
