// The S-boxes of mCrypton. S2 and S3 are the inverses of S0 and S1.
//
// Each line is one gate, as a flip-flop gives both polarities. The networks come from a search for
// the least area times delay; synthesis of the tables, which the comments give, finds larger ones.
package mcrypton_sbox_pkg;

  // 4 F 3 8 D A C 0 B 5 7 E 2 6 1 9
  function automatic logic [3:0] s0(logic [3:0] x);
    logic [13:0] t;
    t[0] = ~(~x[0] & x[2]);
    t[1] = ~(~x[1] & ~x[2]);
    t[2] = ~((t[0] | x[3]) & (t[1] | ~x[3]));
    t[3] = ~((~x[0] | x[2]) & x[1]);
    t[4] = ~((t[1] | ~x[0]) & t[3]);
    t[5] = ~(~x[3] & x[2] | ~x[1]);
    t[6] = ~((t[2] | t[4]) & (t[5] | ~x[1]));
    t[7] = ~(t[1] & ~x[2] | ~x[1] & x[0]);
    t[8] = ~((x[3] | x[1]) & x[0]);
    t[9] = ~t[8];
    t[10] = ~((t[7] | t[9]) & (t[4] | ~x[3]));
    t[11] = ~((~x[2] | ~x[0]) & ~x[3]);
    t[12] = ~((t[11] | t[5]) & (t[7] | ~x[3]));
    t[13] = ~((t[8] | t[5]) & (t[2] | x[0]));
    return {~t[13], t[12], t[10], ~t[6]};
  endfunction

  // 1 C 7 A 6 D 5 3 F B 2 0 8 4 9 E
  function automatic logic [3:0] s1(logic [3:0] x);
    logic [13:0] t;
    t[0] = x[2] ~^ x[3];
    t[1] = ~(~x[1] & ~x[0]);
    t[2] = ~(~x[2] & x[3]);
    t[3] = ~((t[1] | ~x[2]) & (t[2] | ~x[1]));
    t[4] = ~(t[0] & x[0] | t[3]);
    t[5] = ~(~x[1] & x[3] | ~x[0]);
    t[6] = ~(x[2] & ~x[0]);
    t[7] = ~x[1] ~^ t[6];
    t[8] = ~(x[2] & x[0] | ~x[3]);
    t[9] = ~((t[5] | t[2]) & (t[7] | t[8]));
    t[10] = ~(x[1] & ~x[3]);
    t[11] = ~((t[10] | ~x[0]) & t[1]);
    t[12] = ~((t[11] | t[8]) & (t[1] | t[0]));
    t[13] = ~((t[8] | t[5]) & (t[0] | ~x[1]));
    return {~t[13], t[12], t[9], t[4]};
  endfunction

  // 7 E C 2 0 9 D A 3 F 5 8 6 4 B 1
  function automatic logic [3:0] s2(logic [3:0] x);
    logic [10:0] t;
    t[0] = ~((~x[2] | x[1]) & (~x[1] | x[2]));
    t[1] = ~(x[3] | ~x[0]);
    t[2] = x[3] ~^ x[2];
    t[3] = ~((~x[1] | ~x[0]) & (x[1] | x[0]));
    t[4] = ~((t[0] | t[1]) & (t[2] | t[3]));
    t[5] = ~(x[3] & x[2] | x[1] & x[0]);
    t[6] = ~(~x[0] & x[2] | ~x[3]);
    t[7] = ~((t[5] | t[6]) & (t[0] | x[2]));
    t[8] = ~((~x[3] | ~x[0]) & ~x[1]);
    t[9] = ~((t[8] | t[2]) & (t[5] | ~x[1]));
    t[10] = ~((t[6] | t[3]) & (t[2] | ~x[0]));
    return {t[10], ~t[9], t[7], t[4]};
  endfunction

  // B 0 A 7 D 6 4 2 C E 3 9 1 5 F 8
  function automatic logic [3:0] s3(logic [3:0] x);
    logic [12:0] t;
    t[0] = ~x[0] ~^ x[1];
    t[1] = ~((~x[2] | ~x[0]) & x[1]);
    t[2] = ~((~x[3] | x[2]) & (~x[2] | ~x[1]));
    t[3] = ~(t[0] & ~x[3] | t[1] & t[2]);
    t[4] = ~(~x[1] & x[3] | x[0]);
    t[5] = ~(x[2] & ~x[3]);
    t[6] = ~(~x[2] & ~x[1]);
    t[7] = ~x[3] ~^ t[6];
    t[8] = ~(t[4] & t[5] | t[7] & x[0]);
    t[9] = ~((~x[0] | x[2]) & x[1]);
    t[10] = ~(t[9] & t[7] | t[0] & x[2]);
    t[11] = x[3] ~^ x[2];
    t[12] = ~((t[11] | t[9]) & (t[4] | t[2]));
    return {~t[12], ~t[10], ~t[8], t[3]};
  endfunction

endpackage
