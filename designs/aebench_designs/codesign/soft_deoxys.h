// Deoxys-BC-256 of version 1.41 in software. The key's terms of the 15 subkeys are stored.
#pragma once

#include "soft_round.h"

static block key_terms[15], tweak;

// The permutation h: byte i comes from the byte that digit i names.
INLINE block permute(block b) {
  const uint64_t order = 0x70dab41ef8523c96;
  block moved = {{0}};
#pragma unroll
  for (int i = 0; i < 16; i++) {
    int source = order >> (60 - 4 * i) & 15;
    moved.w[i / 4] |= byte_of(b.w[source / 4], source % 4) << (24 - 8 * (i % 4));
  }
  return moved;
}

static void set_key(block k) {
  uint32_t constant = 0x2f2f2f2f;  // In all four bytes.
  for (int round = 0; round < 15; round++) {
    key_terms[round] = add(k, (block){{0x01020408, constant, 0, 0}});
    k = permute(k);
    for (int i = 0; i < 4; i++) {
      k.w[i] = (k.w[i] << 1 & 0xfefefefe) | ((k.w[i] >> 7 ^ k.w[i] >> 5) & 0x01010101);
    }
    constant = (constant << 1 & 0xfefefefe) ^ (constant >> 31 ? 0x1b1b1b1b : 0);
  }
}

INLINE void set_tweak(block t) { tweak = t; }

// The permutation has the period 8, so the later tweaks are the earlier ones again.
static void start(block state) {
  static block tweaks[8];
  block t = tweaks[0] = tweak;
  for (int round = 1; round < 8; round++) tweaks[round] = t = permute(t);
  state = add(state, add(key_terms[0], tweak));
  for (int round = 1; round < 15; round++) {
    state = aes_round(state, add(key_terms[round], tweaks[round % 8]));
  }
  last_result = state;
}
