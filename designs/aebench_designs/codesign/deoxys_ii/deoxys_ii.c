// Deoxys-II, version 1.41. The beats are those of `plan` in modes/deoxys_ii/model.py.
#define TWEAKABLE
#include "ports.h"
#include "primitives.h"

// The top four bits of a tweak.
enum { kOfText = 0, kOfTag = 1, kOfAd = 2, kPartial = 4 };

// A block's term of the sum. A short block is padded with the byte 80.
INLINE block term(uint32_t prefix, uint32_t index, block data, int bytes) {
  if (bytes < 16) {
    const block top_bits = {{0x80808080, 0x80808080, 0x80808080, 0x80808080}};
    data = add(data, add(first_bytes(top_bits, bytes), first_bytes(top_bits, bytes + 1)));
    prefix += kPartial;
  }
  set_tweak((block){{prefix << 28, 0, 0, index}});
  return encrypt(data);
}

INLINE block add_segment(block sum, uint32_t prefix) {
  for (uint32_t index = 0;; index++) {
    const beat in = receive();
    if (in.header & kBytes) sum = add(sum, term(prefix, index, in.data, in.header & kBytes));
    if (in.header & kLast) return sum;
  }
}

// The nonce has 15 bytes, and is used as a number.
INLINE block receive_nonce(void) {
  const block n = receive().data;
  return (block){{n.w[0] >> 8, n.w[0] << 24 | n.w[1] >> 8, n.w[1] << 24 | n.w[2] >> 8,
                  n.w[2] << 24 | n.w[3] >> 8}};
}

INLINE block tag_of(block sum, block nonce) {
  nonce.w[0] |= kOfTag << 28;
  set_tweak(nonce);
  return encrypt(sum);
}

INLINE void start_key_stream(block tag, uint32_t index, block nonce) {
  set_tweak((block){{tag.w[0] | 1u << 31, tag.w[1], tag.w[2], tag.w[3] ^ index}});
  start(nonce);
}

INLINE void seal(block sum) {
  sum = add_segment(sum, kOfText);
  const block nonce = receive_nonce(), tag = tag_of(sum, nonce);
  send(kTag | 16, tag);
  for (uint32_t index = 0;; index++) {
    start_key_stream(tag, index, nonce);
    const beat in = receive();
    send(kText | (in.header & (kLast | kBytes)), add(in.data, result()));
    if (in.header & kLast) return;
  }
}

INLINE void open(block sum) {
  if ((peek() & kType) == kTag) {
    const block tag = receive().data, nonce = receive_nonce();
    for (uint32_t index = 0;; index++) {
      start_key_stream(tag, index, nonce);
      const beat in = receive();
      const int bytes = in.header & kBytes;
      const block plain = first_bytes(add(in.data, result()), bytes);
      send(kText | bytes, plain);
      sum = add(sum, term(kOfText, index, plain, bytes));
      if (in.header & kLast) break;
      skip_beat();  // The nonce comes before every block, for a core that does not keep it.
    }
  }
  const block tag = tag_of(sum, receive_nonce());
  send_verdict(same(tag, receive().data));
}

void run(void) {
  for (;;) {
    const uint32_t header = peek();
    if (header & kNewKey) {
      set_key(key());
      take_key();
      continue;
    }
    const block sum = add_segment((block){{0}}, kOfAd);
    if (header & kDecrypt) open(sum);
    else seal(sum);
  }
}
