// Finds the harness's ports in a Verilated core. channels.h is generated with the harness.
#pragma once

#include "Vharness.h"
#include "bench.h"

template <typename Wide>
Words words_of(Wide& port) {
  return {port.data(), sizeof port / sizeof(uint32_t)};
}

inline Pins pins_of(Vharness& core) {
#define CHANNEL(name, last) \
  {#name, &core.name##_valid, &core.name##_ready, words_of(core.name##_data), last},
#define SOURCE(name) CHANNEL(name, nullptr)
#define SINK(name) CHANNEL(name, &core.name##_last)
  std::vector<Channel> channels = {
#include "channels.h"
  };
  return {&core.clk, &core.rst_n, channels, &core.nets[0], sizeof core.nets};
}
