// The custom instructions of accelerator.sv.
#pragma once

#include "block.h"

enum { kFirstHalf, kSetKey, kSetSecond, kEncrypt, kAbsorb, kClearHash, kReadBlock, kReadDigest };

#define GIVE(operation, a, b) \
  __asm__ volatile(".insn r CUSTOM_0, %0, 0, zero, %1, %2" : : "i"(operation), "r"(a), "r"(b))
#define GIVE_BLOCK(operation, b)    \
  GIVE(kFirstHalf, b.w[0], b.w[1]); \
  GIVE(operation, b.w[2], b.w[3])
#define READ(operation, b, index)                               \
  __asm__ volatile(".insn r CUSTOM_0, %1, %2, %0, zero, zero" \
                   : "=r"(b.w[index])                           \
                   : "i"(operation), "i"(index))
#define READ_BLOCK(operation, b) \
  READ(operation, b, 0);         \
  READ(operation, b, 1);         \
  READ(operation, b, 2);         \
  READ(operation, b, 3)

INLINE void set_key(block k) { GIVE_BLOCK(kSetKey, k); }
INLINE void set_tweak(block t) { GIVE_BLOCK(kSetSecond, t); }
INLINE void start(block b) { GIVE_BLOCK(kEncrypt, b); }

INLINE block result(void) {
  block b;
  READ_BLOCK(kReadBlock, b);
  return b;
}

INLINE void set_hash_key(block h) { GIVE_BLOCK(kSetSecond, h); }
INLINE void clear_hash(void) { GIVE(kClearHash, 0, 0); }
INLINE void absorb(block b) { GIVE_BLOCK(kAbsorb, b); }

INLINE block digest(void) {
  block b;
  READ_BLOCK(kReadDigest, b);
  return b;
}
