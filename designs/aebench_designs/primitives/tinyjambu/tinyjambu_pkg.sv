// The keyed permutation of TinyJAMBU-128. State and key are little-endian.
package tinyjambu_pkg;

  typedef logic [127:0] state_t;

  // At most 128 steps, each with the next bit of `key`.
  //
  // Tap 91 is the result of 37 steps before, and tap 85 that of 43. The one at the end of the longer
  // chain of such results is added last.
  function automatic state_t permute(state_t state, state_t key, int steps);
    logic [255:0] s;
    logic early, nand_term;
    s = 256'(state);
    for (int i = 0; i < steps; i++) begin
      early = s[i] ^ key[i];
      nand_term = ~(s[i+70] & s[i+85]);
      if (i < 37) s[i+128] = (early ^ nand_term) ^ (s[i+47] ^ s[i+91]);
      else if (i / 37 > i / 43) s[i+128] = ((early ^ s[i+47]) ^ nand_term) ^ s[i+91];
      else s[i+128] = ((early ^ s[i+47]) ^ s[i+91]) ^ nand_term;
    end
    return s[steps+:128];
  endfunction

endpackage
