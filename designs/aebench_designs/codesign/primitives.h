// The cipher and the hash, in the accelerator or in software. A mode first defines TWEAKABLE, or
// POLYVAL, if it needs those.
//
//   set_key(k)  set_tweak(t)  start(b)  result()
//   set_hash_key(h)  clear_hash()  absorb(b)  digest()
#pragma once

#if !defined(SOFTWARE_ONLY)
#include "accelerator.h"
#elif defined(TWEAKABLE)
#include "soft_deoxys.h"
#else
#include "soft_aes.h"
#include "soft_hash.h"
#endif

INLINE block encrypt(block b) {
  start(b);
  return result();
}
