// The constants and functions of SHA-256: FIPS 180-4.
package sha256_pkg;

  localparam int Rounds = 64;

  typedef logic [31:0] u32_t;
  typedef u32_t [Rounds-1:0] table_t;

  // The first 32 bits of the fractional parts of the roots of the first primes.
  function automatic table_t root_fractions(int degree);
    table_t result = '0;
    int found = 0;
    for (int n = 2; found < Rounds; n++) begin
      bit prime = 1'b1;
      for (int d = 2; d * d <= n; d++) prime &= n % d != 0;
      if (prime) begin
        logic [127:0] root = '0;
        for (int i = 36; i >= 0; i--) begin
          root[i] = 1'b1;
          root[i] = root * root * (degree == 3 ? root : 128'd1) <= 128'(n) << 32 * degree;
        end
        result[found] = root[31:0];
        found++;
      end
    end
    return result;
  endfunction

  localparam table_t RoundConstants = root_fractions(3);  // Section 4.2.2.
  localparam table_t SquareRoots = root_fractions(2);
  localparam u32_t [7:0] InitialValue = SquareRoots[7:0];  // Section 5.3.3; H0 is word 0.

  // Section 4.1.2.
  function automatic u32_t rotr(u32_t x, int n);
    return x >> n | x << 32 - n;
  endfunction

  function automatic u32_t choose(u32_t x, u32_t y, u32_t z);
    return x & y | ~x & z;
  endfunction

  function automatic u32_t majority(u32_t x, u32_t y, u32_t z);
    return x & y | z & (x | y);
  endfunction

  function automatic u32_t big_sigma0(u32_t x);
    return rotr(x, 2) ^ rotr(x, 13) ^ rotr(x, 22);
  endfunction

  function automatic u32_t big_sigma1(u32_t x);
    return rotr(x, 6) ^ rotr(x, 11) ^ rotr(x, 25);
  endfunction

  function automatic u32_t sigma0(u32_t x);
    return rotr(x, 7) ^ rotr(x, 18) ^ x >> 3;
  endfunction

  function automatic u32_t sigma1(u32_t x);
    return rotr(x, 17) ^ rotr(x, 19) ^ x >> 10;
  endfunction

  // A sum whose carries have not been propagated, so that a long sum needs only one carry chain.
  typedef struct packed {
    u32_t sum;
    u32_t carry;
  } partial_t;

  // The last operand has the shortest path.
  function automatic partial_t add3(u32_t x, u32_t y, u32_t z);
    return '{sum: x ^ y ^ z, carry: (x & y | z & (x ^ y)) << 1};
  endfunction

  function automatic partial_t add(partial_t p, u32_t x);
    return add3(x, p.carry, p.sum);
  endfunction

  function automatic u32_t resolve(partial_t p);
    return p.sum + p.carry;
  endfunction

endpackage
