// The round of Xoodoo: Daemen, Hoffert, Van Assche and Van Keer, ToSC 2018(4).
package xoodoo_pkg;

  localparam int Rounds = 12;

  typedef logic [31:0] lane_t;
  typedef lane_t [3:0] plane_t;
  typedef plane_t [2:0] state_t;  // The first byte is at the low end.

  localparam lane_t RoundConstants[Rounds] = '{
      'h058, 'h038, 'h3c0, 'h0d0, 'h120, 'h014, 'h060, 'h02c, 'h380, 'h0f0, 'h1a0, 'h012
  };

  // Moves bit (x, z) of a plane to (x + t, z + v).
  function automatic plane_t shift(plane_t plane, int t, int v);
    plane_t moved;
    for (int x = 0; x < 4; x++) moved[(x+t)%4] = (plane[x] << v) | (plane[x] >> (32 - v));
    return moved;
  endfunction

  function automatic state_t round(state_t a, lane_t constant);
    state_t b;
    plane_t parity = a[0] ^ a[1] ^ a[2];
    plane_t effect = shift(parity, 1, 5) ^ shift(parity, 1, 14);
    // Iota comes first here, beside the parity. Rho-west does not move its plane.
    a[0][0] ^= constant;
    // Theta and rho-west.
    a = {shift(a[2] ^ effect, 0, 11), shift(a[1] ^ effect, 1, 0), a[0] ^ effect};
    // Chi and rho-east.
    for (int y = 0; y < 3; y++) b[y] = a[y] ^ (~a[(y+1)%3] & a[(y+2)%3]);
    return {shift(b[2], 2, 8), shift(b[1], 0, 1), b[0]};
  endfunction

endpackage
