// GCM-SIV: RFC 8452. The beats are those of `serial_plan` in modes/gcm_siv/model.py.
#define POLYVAL
#include "ports.h"
#include "primitives.h"

// Section 4: the key of the blocks `number` and `number` + 1.
INLINE block derive(block nonce, uint32_t number) {
  const block first = encrypt((block){{number << 24, nonce.w[0], nonce.w[1], nonce.w[2]}});
  const block second = encrypt((block){{(number + 1) << 24, nonce.w[0], nonce.w[1], nonce.w[2]}});
  return (block){{first.w[0], first.w[1], second.w[0], second.w[1]}};
}

// The counter is the tag's first word, little-endian.
INLINE void start_counter(block tag, uint32_t counter) {
  start((block){{swap_bytes(counter), tag.w[1], tag.w[2], tag.w[3] | 0x80}});
}

INLINE block tag_of(block lengths, block nonce) {
  const uint32_t *n = lengths.w;
  absorb((block){{swap_bytes(n[1] << 3), swap_bytes(n[0] << 3 | n[1] >> 29), swap_bytes(n[3] << 3),
                  swap_bytes(n[2] << 3 | n[3] >> 29)}});
  block sum = add(digest(), nonce);
  sum.w[3] &= ~0x80u;
  return encrypt(sum);
}

INLINE void seal(block nonce) {
  beat in;
  while (in = receive(), (in.header & kType) != kLengths) absorb(in.data);
  const block tag = tag_of(in.data, nonce);
  skip_beat();  // The nonce comes twice more, for a core that does not keep it.
  skip_beat();
  send(kTag | 16, tag);
  uint32_t counter = swap_bytes(tag.w[0]);
  do {
    start_counter(tag, counter++);
    in = receive();
    send(kText | (in.header & (kLast | kBytes)), add(in.data, result()));
  } while (!(in.header & kLast));
}

INLINE void open(block nonce) {
  skip_beat();
  const block tag = receive().data;
  uint32_t counter = swap_bytes(tag.w[0]);
  beat in;
  while (in = receive(), (in.header & kType) == kAd) absorb(in.data);
  for (; (in.header & kType) == kText; in = receive()) {
    start_counter(tag, counter++);
    const block plain = first_bytes(add(in.data, result()), in.header & kBytes);
    send(kText | (in.header & kBytes), plain);
    absorb(plain);
  }
  const bool ok = same(tag, tag_of(in.data, nonce));
  skip_beat();  // The nonce and the tag again.
  skip_beat();
  send_verdict(ok);
}

void run(void) {
  for (;;) {
    if (peek() & kNewKey) {
      take_key();
      continue;
    }
    const beat nonce = receive();
    set_key(key());
    set_hash_key(derive(nonce.data, 0));
    set_key(derive(nonce.data, 2));
    clear_hash();
    if (nonce.header & kDecrypt) open(nonce.data);
    else seal(nonce.data);
  }
}
