// The boundary between the host, which is compiled once, and each Verilated core.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

// A vector port, least significant word first.
struct Words {
  uint32_t* data;
  size_t size;
};

// One channel of the generated module `aebench_harness`.
struct Channel {
  const char* name;
  uint8_t *valid, *ready;
  Words data;
  const uint8_t* last;  // Null if the channel leads to the core.
};

struct Pins {
  uint8_t *clk, *rst_n;
  std::vector<Channel> channels;
  // Gate level only: one byte for each net, padded to a multiple of 16. Clock nets come first.
  const uint8_t* nets;
  size_t net_count;
};

// Builds the core, with its flip-flops at random values.
Pins core_open(int seed);
void core_eval();
// Appends the present values to the waveform, in a build that traces.
void core_dump(uint64_t time);
void core_close();
