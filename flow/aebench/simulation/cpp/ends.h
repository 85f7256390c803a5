// The host's ends of the channels, and the values on their ports.
#pragma once

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <deque>
#include <string>
#include <vector>

#include "bench.h"

// A channel that leads to the core.
struct Source : Channel {
  enum Supply { kSent, kQueued, kRandom, kFifo } supply = kSent;
  bool steady = false, lenient = false, taken = false;
  std::deque<std::string> queue{};
  uint64_t pause = 0, transfers = 0;
};

// A channel that comes from the core.
struct Sink : Channel {
  Source* fifo = nullptr;  // Where its beats go back to the core.
  uint64_t responses_due = 0, beats_allowed = 0, ready_for = 0;
  bool lenient = false, willing = false, waiting = false, withdrew = false;
  bool coaxed = false, needs_coaxing = false;  // Ready rose without valid: now, and ever with effect.
  int changes = 0;
  std::vector<uint32_t> held{};
};

inline void from_hex(Words port, const std::string& hex) {
  std::fill_n(port.data, port.size, 0);
  for (size_t i = 0; i < hex.size(); ++i) {
    const char digit = hex[hex.size() - 1 - i];
    port.data[i / 8] |= uint32_t(digit <= '9' ? digit - '0' : digit - 'a' + 10) << i % 8 * 4;
  }
}

inline std::string to_hex(const uint32_t* words, size_t size) {
  std::string hex;
  for (char digits[9]; size--; hex += digits) {
    std::snprintf(digits, sizeof digits, "%08" PRIx32, words[size]);
  }
  return hex;
}
