// The steps of PRESENT-80: Bogdanov et al., CHES 2007.
package present_pkg;

  typedef logic [3:0] nibble_t;
  typedef logic [4:0] counter_t;
  typedef logic [63:0] state_t;
  typedef logic [79:0] key_state_t;  // Its top 64 bits are the round key.

  localparam nibble_t [15:0] Box = 64'h2174_8fe3_da09_b65c;  // Entry 0 is on the right.

  function automatic nibble_t [15:0] inverted(nibble_t [15:0] box);
    nibble_t [15:0] result;
    for (int x = 0; x < 16; x++) result[box[x]] = 4'(x);
    return result;
  endfunction

  localparam nibble_t [15:0] InverseBox = inverted(Box);

  function automatic nibble_t sbox(nibble_t x);
    return Box[x];
  endfunction

  function automatic nibble_t inv_sbox(nibble_t x);
    return InverseBox[x];
  endfunction

  // sBoxLayer, then pLayer, which sends bit b of nibble n to bit 16b + n.
  function automatic state_t layers(state_t s);
    state_t result;
    for (int n = 0; n < 16; n++) begin
      {result[48+n], result[32+n], result[16+n], result[n]} = sbox(s[4*n+:4]);
    end
    return result;
  endfunction

  function automatic state_t inv_layers(state_t s);
    state_t result;
    for (int n = 0; n < 16; n++) result[4*n+:4] = inv_sbox({s[48+n], s[32+n], s[16+n], s[n]});
    return result;
  endfunction

  // The update of the key register that follows round `counter`.
  function automatic key_state_t key_step(key_state_t k, counter_t counter);
    return {sbox(k[18:15]), k[14:0], k[79:39], k[38:34] ^ counter, k[33:19]};
  endfunction

  function automatic key_state_t inv_key_step(key_state_t k, counter_t counter);
    return {k[60:20], k[19:15] ^ counter, k[14:0], inv_sbox(k[79:76]), k[75:61]};
  endfunction

endpackage
