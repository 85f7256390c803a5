// AES-128 in software, with stored round keys: FIPS 197.
#pragma once

#include "soft_round.h"

static block round_keys[11];

// The S-box of one row's byte, in that row.
INLINE uint32_t substitute(uint32_t w, int row) {
  return kColumns[(row + 2) % 4][byte_of(w, row)] & 0xff000000u >> 8 * row;
}

static void expand_key(void) {
  uint32_t constant = 1;
  for (int round = 1; round <= 10; round++) {
    block k = round_keys[round - 1];
    uint32_t rotated = k.w[3] << 8 | k.w[3] >> 24, sum = constant << 24;
    for (int row = 0; row < 4; row++) sum ^= substitute(rotated, row);
    for (int i = 0; i < 4; i++) round_keys[round].w[i] = sum ^= k.w[i];
    constant = TWICE(constant);
  }
}

INLINE void set_key(block k) {
  round_keys[0] = k;
  expand_key();
}

static void start(block state) {
  state = add(state, round_keys[0]);
  for (int round = 1; round < 10; round++) state = aes_round(state, round_keys[round]);
  block last = round_keys[10];
#pragma unroll
  for (int i = 0; i < 16; i++) last.w[i / 4] ^= substitute(state.w[(i / 4 + i % 4) % 4], i % 4);
  last_result = last;
}
