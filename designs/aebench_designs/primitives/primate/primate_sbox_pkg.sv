// The S-box of PRIMATEs and its inverse, on the eight elements of a row at once.
package primate_sbox_pkg;

  import primate_mix_pkg::slice_t;

  typedef slice_t [4:0] row_t;

  function automatic slice_t choose(slice_t select, slice_t one, slice_t zero);
    return (select & one) | (~select & zero);
  endfunction

  // Factored from its quadratic normal form.
  function automatic row_t sbox(row_t x);
    slice_t a, b, c, d, e;
    {e, d, c, b, a} = x;
    return {
      choose(b ^ c, ~e, b) ^ (d & ~a),
      (choose(c, a, b) ^ e) ^ (d & (b ^ c)),
      choose(e, ~a, d) ^ (c & (a ^ b)),
      choose(a, b, e) ^ (c & (d ^ e)),
      (~d ^ (a & ~c)) ^ (b & e)
    };
  endfunction

  // The inverse is cubic, and has no such short form. These gates were found by simulated annealing
  // for area and delay.
  function automatic row_t inverse_sbox(row_t x);
    slice_t a, b, c, d, e, t[33];
    {e, d, c, b, a} = x;
    t[0]  = ~(c & b);
    t[1]  = e ^ d;
    t[2]  = ~(t[0] ^ t[1]);
    t[3]  = ~c;
    t[4]  = ~b;
    t[5]  = ~(t[3] & t[4]);
    t[6]  = ~((d | a) & c);
    t[7]  = ~((t[5] | a) & t[6]);
    t[8]  = ~e;
    t[9]  = ~((t[2] | t[7]) & (t[8] | b));
    t[10] = ~(t[5] & d);
    t[11] = ~((t[0] | a) & t[10]);
    t[12] = ~a;
    t[13] = ~((t[12] | t[4]) & (t[5] | d));
    t[14] = ~((t[8] | a) & t[4]);
    t[15] = ~((t[13] & t[14]) | t[11]);
    t[16] = ~((t[5] | t[8]) & t[1]);
    t[17] = ~((t[16] | t[12]) & t[0]);
    t[18] = ~((t[9] | t[11]) & (t[15] | t[17]));
    t[19] = ~((t[13] & t[3]) | c);
    t[20] = ~((t[19] | t[14]) & t[16]);
    t[21] = ~((t[14] | t[10]) & (t[6] | e));
    t[22] = ~((t[8] | a) & t[5]);
    t[23] = ~((t[20] | t[17]) & (t[21] | t[22]));
    t[24] = ~((t[0] | t[8]) & (t[6] | a));
    t[25] = ~((t[24] | d) & (t[0] | t[6]));
    t[26] = ~((t[7] | t[3]) & (e | b));
    t[27] = ~((t[2] | t[12]) & (t[21] | t[10]));
    t[28] = ~((t[25] | t[19]) & (t[26] | t[27]));
    t[29] = ~((t[13] & t[8]) | t[2]);
    t[30] = ~((t[29] & t[8]) | t[24]);
    t[31] = ~((t[16] | t[7]) & t[30]);
    t[32] = ~((t[29] | t[15]) & (t[25] | t[27]));
    return {t[32], t[31], t[28], t[23], t[18]};
  endfunction

endpackage
