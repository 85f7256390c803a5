// Draws cycles at random from a run of unknown length, and keeps every net's value around each.
#pragma once

#include <cstdint>
#include <cstring>
#include <ostream>
#include <random>
#include <vector>

class Sample {
 public:
  // `nets` holds a 0 or a 1 in each byte, and `count` is a multiple of 8.
  Sample(const uint8_t* nets, size_t count, size_t cycles, uint64_t seed)
      : nets_(nets), count_(count), cycles_(cycles), random_(seed) {}

  // A reservoir that is shuffled as it fills, so that its first n cycles are a fair sample too.
  void before_cycle(uint64_t operation) {
    slot_ = random_() % ++seen_;
    if (drawn_.size() < cycles_) {
      drawn_.emplace_back();
      std::swap(drawn_[slot_], drawn_.back());
    }
    if (slot_ >= cycles_) return;
    drawn_[slot_].operation = operation;
    drawn_[slot_].bits.clear();
    append();
  }

  void after_cycle() {
    if (slot_ < cycles_) append();
  }

  // For each cycle its operation in 8 bytes, then a bit for each net before it, and after it.
  void write(std::ostream& file) const {
    for (const Cycle& cycle : drawn_) {
      file.write(reinterpret_cast<const char*>(&cycle.operation), sizeof cycle.operation);
      file.write(cycle.bits.data(), cycle.bits.size());
    }
  }

 private:
  struct Cycle {
    uint64_t operation;
    std::vector<char> bits;
  };

  void append() {
    for (size_t net = 0; net < count_; net += 8) {
      uint64_t bytes;
      std::memcpy(&bytes, nets_ + net, sizeof bytes);
      // The product gathers the low bit of each byte in its top byte.
      drawn_[slot_].bits.push_back(char(bytes * 0x0102040810204080 >> 56));
    }
  }

  const uint8_t* nets_;
  size_t count_, cycles_;
  std::mt19937_64 random_;
  uint64_t seen_ = 0, slot_ = 0;
  std::vector<Cycle> drawn_;
};
