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

  // The inverse is cubic, and has no such short form.
  localparam logic [4:0] Inverse[32] = '{
       1,  0, 14, 19, 10,  9, 18, 21, 17, 25, 27, 30, 29, 20, 12, 16,
      23,  4, 13, 31,  8,  6, 28, 11, 22,  2,  3,  7, 15,  5, 24, 26
  };

  // A look-up in slices is a tree of multiplexers. Node i has the children 2i and 2i + 1.
  function automatic row_t inverse_sbox(row_t x);
    row_t y;
    for (int b = 0; b < 5; b++) begin
      slice_t tree[64];
      for (int i = 0; i < 32; i++) tree[32+i] = {8{Inverse[i][b]}};
      for (int i = 31; i > 0; i--) tree[i] = choose(x[5-$clog2(i+1)], tree[2*i+1], tree[2*i]);
      y[b] = tree[1];
    end
    return y;
  endfunction

endpackage
