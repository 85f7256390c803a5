// GCM: NIST SP 800-38D. The beats are the nonce, AD, text, lengths and, when decrypting, the tag.
#include "ports.h"
#include "primitives.h"

INLINE void process_message(void) {
  beat in = receive();
  const bool decrypt = in.header & kDecrypt;
  block counter = in.data;
  counter.w[3] = 1;
  clear_hash();

  do {
    in = receive();
    if (in.header & kBytes) absorb(in.data);
  } while (!(in.header & kLast));

  do {
    counter.w[3]++;
    start(counter);
    in = receive();
    const int bytes = in.header & kBytes;
    const block out = first_bytes(add(in.data, result()), bytes);
    send(kText | bytes, out);
    if (decrypt && bytes) absorb(in.data);
    if (!decrypt && bytes) absorb(out);
  } while (!(in.header & kLast));

  const block n = receive().data;
  absorb((block){{n.w[0] << 3 | n.w[1] >> 29, n.w[1] << 3, n.w[2] << 3 | n.w[3] >> 29, n.w[3] << 3}});
  counter.w[3] = 1;
  const block tag = add(encrypt(counter), digest());
  if (decrypt) send_verdict(same(tag, receive().data));
  else send(kTag | kLast | 16, tag);
}

void run(void) {
  for (;;) {
    if (peek() & kNewKey) {
      set_key(key());
      set_hash_key(encrypt((block){{0}}));
      take_key();
    } else {
      process_message();
    }
  }
}
