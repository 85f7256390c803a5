// Counts, for each net, its toggles and the samples at which it is high.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <vector>

class Activity {
 public:
  // `nets` holds a 0 or a 1 in each byte. Its present values are the state before the first sample.
  Activity(const uint8_t* nets, size_t count)
      : nets_(nets), lanes_((count + kLanes - 1) / kLanes), toggles(count), highs(count) {
    for (size_t i = 0; i < lanes_.size(); ++i) lanes_[i].previous = load(i);
  }

  void sample() {
    for (size_t i = 0; i < lanes_.size(); ++i) {
      const Bytes now = load(i);
      lanes_[i].toggles += now ^ lanes_[i].previous;
      lanes_[i].highs += now;
      lanes_[i].previous = now;
    }
    if (++pending_ == UINT8_MAX) flush();
  }

  // Moves the one-byte counters into `toggles` and `highs`.
  void flush() {
    for (size_t net = 0; net < toggles.size(); ++net) {
      toggles[net] += lanes_[net / kLanes].toggles[net % kLanes];
      highs[net] += lanes_[net / kLanes].highs[net % kLanes];
    }
    for (Lanes& lanes : lanes_) lanes.toggles = lanes.highs = Bytes{};
    pending_ = 0;
  }

 private:
  static constexpr size_t kLanes = 16;
  using Bytes = uint8_t __attribute__((vector_size(kLanes)));
  struct Lanes {
    Bytes previous, toggles, highs;
  };

  Bytes load(size_t index) const {
    Bytes bytes;
    std::memcpy(&bytes, nets_ + index * kLanes, kLanes);
    return bytes;
  }

  const uint8_t* nets_;
  std::vector<Lanes> lanes_;
  unsigned pending_ = 0;

 public:
  std::vector<uint64_t> toggles, highs;
};
