// The S-box of PRESENT and its inverse.
//
// Each line is one gate, as a flip-flop gives both polarities. The networks come from a search for
// the least area times delay; synthesis of the tables, which the comments give, finds larger ones.
package present_sbox_pkg;

  // C 5 6 B 9 0 A D 3 E F 8 4 7 1 2
  function automatic logic [3:0] sbox(logic [3:0] x);
    logic [13:0] t;
    t[0] = ~((~x[3] | x[0]) & (~x[0] | x[3]));
    t[1] = ~(~x[2] | x[1]);
    t[2] = t[0] ~^ t[1];
    t[3] = ~((~x[2] | ~x[0]) & (x[2] | x[1]));
    t[4] = ~(~x[2] & ~x[0]);
    t[5] = ~((t[1] | x[3]) & t[4]);
    t[6] = ~(t[3] & ~x[3]);
    t[7] = ~((t[3] | t[5]) & t[6]);
    t[8] = ~x[1] ^ t[4];
    t[9] = ~(x[2] & x[3]);
    t[10] = ~(t[8] & t[6] | t[9] & t[1]);
    t[11] = ~(~x[1] | t[4]);
    t[12] = ~(t[11] & ~x[3] | t[0] & ~x[1]);
    t[13] = ~(t[12] & t[9]);
    return {~t[13], t[10], ~t[7], ~t[2]};
  endfunction

  // 5 E F 8 C 1 2 D B 4 6 3 0 7 9 A
  function automatic logic [3:0] inv_sbox(logic [3:0] x);
    logic [12:0] t;
    t[0] = x[0] ~^ x[2];
    t[1] = ~(x[3] & x[1]);
    t[2] = t[0] ~^ t[1];
    t[3] = ~((~x[2] | ~x[0]) & ~x[3]);
    t[4] = ~(t[3] & ~x[1] | x[3] & x[2]);
    t[5] = ~(~x[1] & x[0]);
    t[6] = ~((t[5] | x[2]) & (~x[1] | x[0]));
    t[7] = ~((t[4] | t[0]) & (t[6] | x[3]));
    t[8] = ~((t[5] | ~x[3]) & (x[3] | x[0]));
    t[9] = ~((t[8] | t[4]) & (t[0] | ~x[1]));
    t[10] = x[1] ~^ x[2];
    t[11] = ~t[10];
    t[12] = ~(t[11] & t[3] | t[10] & t[8]);
    return {t[12], ~t[9], ~t[7], t[2]};
  endfunction

endpackage
