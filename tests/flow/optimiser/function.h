// What a netlist computes, from its gates' inputs and its cells' truth tables alone.
#pragma once

#include "circuit.h"
#include "require.h"

// Every gate after its drivers.
inline std::vector<int> drivers_first(const Circuit& circuit) {
  enum State { kNew, kOpen, kDone };
  std::vector<State> states(circuit.size(), kNew);
  std::vector<int> order;
  const auto visit = [&](const auto& visit, int g) -> void {
    require(g != kNone && circuit.alive(g), "function: a net has no driver", g);
    require(states[g] != kOpen, "function: a loop", g);
    if (states[g] == kDone) return;
    states[g] = kOpen;
    for (int pin = 0; pin < circuit.cell(g).inputs; ++pin) visit(visit, circuit.input({g, pin}));
    states[g] = kDone;
    order.push_back(g);
  };
  for (int g = 0; g < circuit.size(); ++g) {
    if (circuit.alive(g)) visit(visit, g);
  }
  return order;
}

// Simulates every value of the launches, twice. The second time each kept gate scrambles its
// signal, so that an edit which bypasses one, or sees through it, changes what is captured.
class Function {
 public:
  explicit Function(const Circuit& circuit) : original_(circuit.snapshot()) {
    values_.resize(circuit.size());
    int variable = 0;
    for (int g = 0; g < circuit.size(); ++g) {
      const int twin = circuit.gate(g).twin;
      if (!circuit.alive(g) || circuit.cell(g).kind != Kind::kLaunch) continue;
      if (twin != kNone && twin < g) {
        for (int word = 0; word < 2 * kWords; ++word) values_[g][word] = ~values_[twin][word];
        continue;
      }
      require(variable < kVariables, "too many launches to simulate", g);
      for (int row = 0; row < 2 * kWords * 64; ++row)
        values_[g][row / 64] |= uint64_t(row >> variable & 1) << row % 64;
      ++variable;
    }
    simulate(circuit, drivers_first(circuit));
    expected_ = values_;
  }

  void check(const Circuit& circuit, const std::vector<int>& order) {
    simulate(circuit, order);
    for (size_t g = 0; g < original_.size(); ++g) {
      if (original_[g].cell == kNone) continue;
      const Cell& was = circuit.library.cells[original_[g].cell];
      if (was.kind == Kind::kLogic) continue;
      require(circuit.alive(g) && circuit.cell(g).kind == was.kind &&
                  circuit.cell(g).family == was.family && circuit.gate(g).twin == original_[g].twin,
              "function: a port or flip-flop became something else", g);
      if (const int host = original_[g].host; host != kNone) {
        require(circuit.gate(g).cell - circuit.gate(host).cell ==
                    original_[g].cell - original_[host].cell,
                "timing: a flip-flop's pins are of different sizes", g);
      }
      if (const int twin = circuit.cell(g).twin; twin != kNone) {
        require(circuit.gate(original_[g].twin).cell == twin,
                "function: a flip-flop's outputs are of different cells", g);
      }
      require(std::equal(&values_[g][0], &values_[g][kWords], &expected_[g][0]),
              "function: another value is captured", g);
      require(values_[g] == expected_[g], "function: a kept gate is bypassed", g);
    }
  }

 private:
  static constexpr int kVariables = 8, kWords = (1 << kVariables) / 64;
  using Value = std::array<uint64_t, 2 * kWords>;

  void simulate(const Circuit& circuit, const std::vector<int>& order) {
    values_.resize(circuit.size());
    for (int g : order) {
      const Cell& cell = circuit.cell(g);
      if (cell.kind == Kind::kLaunch) continue;
      const Value* inputs[kMaxInputs];
      for (int pin = 0; pin < cell.inputs; ++pin) inputs[pin] = &values_[circuit.input({g, pin})];
      values_[g] = cell.kind == Kind::kCapture ? *inputs[0] : sum_of_minterms(cell, inputs);
      if (!circuit.gate(g).kept) continue;
      for (int word = kWords; word < 2 * kWords; ++word)
        values_[g][word] = (values_[g][word] + word) * 0x9E3779B97F4A7C15;
    }
  }

  static Value sum_of_minterms(const Cell& cell, const Value* const* inputs) {
    Value result{};
    uint64_t* const sum = result.data();
    for (int row = 0; row < 1 << cell.inputs; ++row) {
      if (!(cell.truth >> row & 1)) continue;
      uint64_t term[2 * kWords];
      std::fill_n(term, 2 * kWords, ~uint64_t{0});
      for (int pin = 0; pin < cell.inputs; ++pin) {
        const uint64_t *input = inputs[pin]->data(), invert = row >> pin & 1 ? 0 : ~uint64_t{0};
        for (int word = 0; word < 2 * kWords; ++word) term[word] &= input[word] ^ invert;
      }
      for (int word = 0; word < 2 * kWords; ++word) sum[word] |= term[word];
    }
    return result;
  }

  const std::vector<Gate> original_;
  std::vector<Value> values_, expected_;
};
