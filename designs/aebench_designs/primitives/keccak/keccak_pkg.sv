// The round of Keccak-f[200]: FIPS 202, section 3.
package keccak_pkg;

  localparam int LaneBits = 8;
  localparam int Rounds = 18;

  typedef logic [LaneBits-1:0] lane_t;
  typedef lane_t [4:0] plane_t;  // Indexed by x.
  typedef plane_t [4:0] lanes_t;  // Indexed by y, then x.

  function automatic lane_t rotate(lane_t lane, int by);
    return (lane << (by % LaneBits)) | (lane >> (LaneBits - by % LaneBits));
  endfunction

  // Section 3.2.1.
  function automatic lanes_t theta(lanes_t a);
    plane_t parity, effect;
    parity = ((a[0] ^ a[1]) ^ (a[2] ^ a[3])) ^ a[4];
    for (int x = 0; x < 5; x++) effect[x] = parity[(x+4)%5] ^ rotate(parity[(x+1)%5], 1);
    return a ^ {5{effect}};
  endfunction

  // Section 3.2.2: the offsets are the triangular numbers, along a walk from lane (1, 0).
  function automatic lanes_t rho(lanes_t a);
    int x = 1, y = 0;
    for (int t = 0; t < 24; t++) begin
      int next_y = (2 * x + 3 * y) % 5;
      a[y][x] = rotate(a[y][x], (t + 1) * (t + 2) / 2);
      x = y;
      y = next_y;
    end
    return a;
  endfunction

  // Section 3.2.3.
  function automatic lanes_t pi(lanes_t a);
    lanes_t b;
    for (int y = 0; y < 5; y++) for (int x = 0; x < 5; x++) b[y][x] = a[x][(x+3*y)%5];
    return b;
  endfunction

  // Section 3.2.4: what chi adds to the state.
  function automatic lanes_t chi_effect(lanes_t a);
    lanes_t b;
    for (int y = 0; y < 5; y++) begin
      for (int x = 0; x < 5; x++) b[y][x] = ~a[y][(x+1)%5] & a[y][(x+2)%5];
    end
    return b;
  endfunction

  // Section 3.2.5: each round takes seven bits of an LFSR, of which four fall within our lanes.
  function automatic lane_t [Rounds-1:0] round_constants();
    lane_t [Rounds-1:0] constants = '0;
    logic [7:0] lfsr = 8'h01;
    for (int t = 0; t < 7 * Rounds; t++) begin
      if (2 ** (t % 7) <= LaneBits) constants[t/7][2**(t%7)-1] = lfsr[0];
      lfsr = {lfsr[6:0], 1'b0} ^ (lfsr[7] ? 8'h71 : 8'h00);
    end
    return constants;
  endfunction

  localparam lane_t [Rounds-1:0] RoundConstants = round_constants();

  // Section 3.3. The addend is XORed into the result: iota's constant, and whatever a mode absorbs.
  // It goes in beside chi's AND gates, not after them.
  function automatic lanes_t round(lanes_t a, lanes_t addend);
    a = pi(rho(theta(a)));
    return (a ^ addend) ^ chi_effect(a);
  endfunction

endpackage
