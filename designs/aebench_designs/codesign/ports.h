// The stream interface, through codesign_ports.sv.
#pragma once

#include "block.h"

#define PORTS ((volatile uint32_t *)0xffffff00)

enum { kData = 0, kHeader = 4, kTakeBeat = 5, kTakeKey = 6, kKey = 8 };

// The fields of a header.
enum { kBytes = 0x1f, kType = 7 << 5, kLast = 1 << 8, kDecrypt = 1 << 9, kNewKey = 1 << 10 };
enum { kNonce = 0 << 5, kAd = 1 << 5, kText = 2 << 5, kTag = 3 << 5, kLengths = 4 << 5 };
enum { kVerdict = 7 << 5, kOk = 1 << 9 };

typedef struct {
  uint32_t header;
  block data;  // Zero beyond its bytes.
} beat;

INLINE block read_block(int at) {
  block b;
  for (int i = 0; i < 4; i++) b.w[i] = PORTS[at + i];
  return b;
}

// Waits for a beat or a key, and takes neither.
INLINE uint32_t peek(void) { return PORTS[kHeader]; }

INLINE block key(void) { return read_block(kKey); }

INLINE void take_key(void) { PORTS[kTakeKey] = 0; }

INLINE beat receive(void) {
  uint32_t header = peek();
  block data = read_block(kData);
  PORTS[kTakeBeat] = 0;
  return (beat){header, first_bytes(data, header & kBytes)};
}

INLINE void skip_beat(void) {
  peek();
  PORTS[kTakeBeat] = 0;
}

INLINE void send(uint32_t header, block data) {
  for (int i = 0; i < 4; i++) PORTS[kData + i] = data.w[i];
  PORTS[kHeader] = header;
}

INLINE void send_verdict(bool ok) { PORTS[kHeader] = kVerdict | kLast | (ok ? kOk : 0); }
