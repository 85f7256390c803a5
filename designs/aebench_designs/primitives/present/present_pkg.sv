// The steps of PRESENT-80: Bogdanov et al., CHES 2007.
package present_pkg;

  import present_sbox_pkg::*;

  typedef logic [4:0] counter_t;
  typedef logic [63:0] state_t;
  typedef logic [79:0] key_state_t;  // Its top 64 bits are the round key.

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
