// Deoxys-BC v1.41: in a round, each byte of the key takes one step of a shift register.
package deoxys_version_pkg;

  function automatic logic [7:0] next_key_byte(logic [7:0] b);
    return {b[6:0], b[7] ^ b[5]};
  endfunction

  function automatic logic [7:0] previous_key_byte(logic [7:0] b);
    return {b[0] ^ b[6], b[7:1]};
  endfunction

endpackage
