// A block of 16 bytes, as four words that each have their first byte at the top.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define INLINE static inline __attribute__((always_inline))

typedef struct {
  uint32_t w[4];
} block;

INLINE block add(block a, block b) {
  return (block){{a.w[0] ^ b.w[0], a.w[1] ^ b.w[1], a.w[2] ^ b.w[2], a.w[3] ^ b.w[3]}};
}

INLINE bool same(block a, block b) {
  block d = add(a, b);
  return !(d.w[0] | d.w[1] | d.w[2] | d.w[3]);
}

INLINE uint32_t swap_bytes(uint32_t w) { return __builtin_bswap32(w); }

// The bits of a word that lie in a block's first `bytes`, counted from that word.
INLINE uint32_t leading(int bytes) {
  return bytes >= 4 ? ~0u : bytes <= 0 ? 0 : ~(~0u >> 8 * bytes);
}

INLINE block first_bytes(block b, int bytes) {
  if (__builtin_expect(bytes == 16, true)) return b;
  return (block){{b.w[0] & leading(bytes), b.w[1] & leading(bytes - 4),
                  b.w[2] & leading(bytes - 8), b.w[3] & leading(bytes - 12)}};
}
