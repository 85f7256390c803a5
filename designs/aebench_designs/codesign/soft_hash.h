// GHASH in software, four bits at a time from a table of the key's multiples. With POLYVAL defined
// it is that hash, which is GHASH of reversed bytes under a key times x: RFC 8452, appendix A.
#pragma once

#include "block.h"

static block multiples[16], hash_sum;

// The reduction of four bits that a shift moves beyond x^127.
#define OVERFLOW(n) \
  ((n) >> 3 & 1) * 0xe1000000u ^ ((n) >> 2 & 1) * 0x70800000u ^ ((n) >> 1 & 1) * 0x38400000u ^ \
      ((n) & 1) * 0x1c200000u
#define FOUR(n) OVERFLOW(n), OVERFLOW(n + 1), OVERFLOW(n + 2), OVERFLOW(n + 3)

static const uint32_t kOverflow[16] = {FOUR(0), FOUR(4), FOUR(8), FOUR(12)};

// Multiplication by x^power, for a power of up to 4.
INLINE block times_x(block b, int power) {
  return (block){{b.w[0] >> power ^ kOverflow[b.w[3] << (4 - power) & 15],
                  b.w[1] >> power | b.w[0] << (32 - power), b.w[2] >> power | b.w[1] << (32 - power),
                  b.w[3] >> power | b.w[2] << (32 - power)}};
}

INLINE block ordered(block b) {
#ifdef POLYVAL
  return (block){{swap_bytes(b.w[3]), swap_bytes(b.w[2]), swap_bytes(b.w[1]), swap_bytes(b.w[0])}};
#else
  return b;
#endif
}

static void set_hash_key(block h) {
#ifdef POLYVAL
  h = times_x(ordered(h), 1);
#endif
  multiples[0] = (block){{0}};
  for (int bit = 8; bit; bit /= 2, h = times_x(h, 1)) {
    for (int others = 0; others < 16; others += 2 * bit) {
      multiples[others + bit] = add(multiples[others], h);
    }
  }
}

INLINE void clear_hash(void) { hash_sum = (block){{0}}; }

static void absorb(block b) {
  block factor = add(hash_sum, ordered(b)), product = {{0}};
  for (int i = 3; i >= 0; i--) {
#pragma unroll
    for (int shift = 0; shift < 32; shift += 4) {
      product = add(times_x(product, 4), multiples[factor.w[i] >> shift & 15]);
    }
  }
  hash_sum = product;
}

INLINE block digest(void) { return ordered(hash_sum); }
