// Deoxys-BC v1.3: in a round, each byte of the key is doubled in the field of AES.
package deoxys_version_pkg;

  function automatic logic [7:0] next_key_byte(logic [7:0] b);
    return aes_pkg::xtime(b);
  endfunction

  function automatic logic [7:0] previous_key_byte(logic [7:0] b);
    return aes_pkg::halve(b);
  endfunction

endpackage
