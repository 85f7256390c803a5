// Edits that keep the wiring: another size, another order of pins, the other polarity of a net.
#pragma once

#include <optional>

#include "contest.h"

// `gate` rebuilt from `match`, whose variables are the nets in `variables`.
inline Gate wired(const Library& library, Gate gate, const Match& match, const int* variables) {
  gate.cell = match.cell;
  gate.inputs.fill(kNone);
  for (int pin = 0; pin < library.cells[match.cell].inputs; ++pin)
    gate.inputs[pin] = variables[match.order[pin]];
  return gate;
}

class Sizing {
 public:
  Sizing(Circuit& circuit, Timing& timing, Contest& contest)
      : circuit_(circuit), library_(circuit.library), timing_(timing), contest_(contest) {}

  void resize(int g) {
    const Gate gate = circuit_.gate(g);
    const Cell& cell = circuit_.cell(g);
    if (cell.kind == Kind::kLaunch) return resize_flip_flop(g);
    int previous = kNone;
    for (const Match& match : library_.matches(cell.truth)) {
      const bool first_of_size = match.cell != previous;
      previous = match.cell;
      const double ratio = library_.cells[match.cell].resistance / cell.resistance;
      if (match.cell == gate.cell ? !is_swap(match, cell.inputs)
                                  : !first_of_size || ratio > 2.6 || ratio < 1 / 2.6) {
        continue;
      }
      const Gate changed = wired(library_, gate, match, gate.inputs.data());
      contest_.enter([this, g, changed] { circuit_.replace(g, changed); });
    }
    contest_.settle();
  }

  // Inverts a net's driver, and mends each sink with another cell or with one shared inverter.
  void flip_polarity(int g) {
    const Cell& cell = circuit_.cell(g);
    if (cell.kind != Kind::kLogic || cell.inputs < 2 || circuit_.sinks(g).size() > kFlippedSinks)
      return;
    if (circuit_.gate(g).kept) return;
    const auto driver = nearest(circuit_.gate(g), ~cell.truth);
    if (!driver) return;
    std::vector<std::pair<int, Gate>> rebuilt;
    std::vector<Pin> bypassed, inverted;
    for (Pin sink : circuit_.sinks(g)) {
      const Gate& gate = circuit_.gate(sink.gate);
      const Cell& user = circuit_.cell(sink.gate);
      if (std::count(gate.inputs.begin(), gate.inputs.end(), g) > 1) return;
      if (user.is_inverter() && !gate.kept) {
        bypassed.insert(bypassed.end(), circuit_.sinks(sink.gate).begin(),
                        circuit_.sinks(sink.gate).end());
      } else if (auto other = user.kind == Kind::kLogic && !gate.kept
                                  ? nearest(gate, with_inverted(user.truth, sink.index))
                                  : std::nullopt) {
        rebuilt.push_back({sink.gate, *other});
      } else {
        inverted.push_back(sink);
      }
    }
    for (Pin pin : bypassed) {  // A gate that takes both polarities is left alone.
      const auto& inputs = circuit_.gate(pin.gate).inputs;
      if (std::count(inputs.begin(), inputs.end(), g)) return;
    }
    const Gate inverter = repeater(~kVariable[0], g, inverted);
    contest_.enter([=, this] {
      circuit_.replace(g, *driver);
      for (const auto& [sink, gate] : rebuilt) circuit_.replace(sink, gate);
      for (Pin pin : bypassed) circuit_.reconnect(pin, g);
      const int mended = inverted.empty() ? kNone : circuit_.add(inverter);
      for (Pin pin : inverted) circuit_.reconnect(pin, mended);
    });
    contest_.settle();
  }

  // The buffer or inverter on `net` that the linear model finds best for driving `sinks`.
  Gate repeater(Truth function, int net, const std::vector<Pin>& sinks) const {
    const Signal& signal = timing_.signal(net);
    double load = 0, weight = 0;
    Gate gate{kNone, kNone, circuit_.gate(net).at};
    for (Pin sink : sinks) {
      load += circuit_.cell(sink.gate).pin_load(sink.index);
      weight += timing_.weight(sink, timing_.signal(circuit_.input(sink)));
      gate.at.x += circuit_.gate(sink.gate).at.x, gate.at.y += circuit_.gate(sink.gate).at.y;
    }
    gate.at.x /= sinks.size() + 1, gate.at.y /= sinks.size() + 1;
    load += library_.wire_load(sinks.size()) + timing_.wires.capacitance_per_um * signal.length / 2;
    double best = 1e300;
    for (const Match& match : library_.matches(function)) {
      const Cell& cell = library_.cells[match.cell];
      const double cost = cell.area * std::max(1.0, 3 * load / cell.max_load) +
                          weight * (cell.intrinsic[0] + cell.resistance * load) +
                          timing_.load_price(net) * cell.pin_load(0);
      if (cost < best) best = cost, gate.cell = match.cell;
    }
    gate.inputs[0] = net;
    return gate;
  }

 private:
  static constexpr size_t kFlippedSinks = 6;

  // One exchange of pins, or of two pairs of pins.
  static bool is_swap(const Match& match, int inputs) {
    int moved = 0;
    for (int pin = 0; pin < inputs; ++pin) {
      if (match.order[match.order[pin]] != pin) return false;
      moved += match.order[pin] != pin;
    }
    return moved > 0 && moved <= 4;
  }

  // The gate of that function of the same inputs whose drive is most like the present one.
  std::optional<Gate> nearest(const Gate& gate, Truth function) const {
    const Cell& now = library_.cells[gate.cell];
    const Match* best = nullptr;
    double least = 1e300;
    for (const Match& match : library_.matches(function)) {
      const Cell& cell = library_.cells[match.cell];
      const double distance = std::max(1.0, cell.resistance / now.resistance) * cell.area;
      if (distance < least) least = distance, best = &match;
    }
    if (!best) return std::nullopt;
    return wired(library_, gate, *best, gate.inputs.data());
  }

  // The library lists the elements of each flip-flop together, in one order for a whole family.
  void resize_flip_flop(int g) {
    const Gate gate = circuit_.gate(g);
    if (circuit_.cell(g).area == 0) return;  // A port, or the twin that follows its flip-flop.
    std::vector<int> parts{g};
    for (int other = 0; other < circuit_.size(); ++other) {
      if (circuit_.alive(other) && circuit_.gate(other).host == g) parts.push_back(other);
    }
    for (size_t index = 0; index < library_.cells.size(); ++index) {
      if (int(index) == gate.cell || library_.cells[index].family != circuit_.cell(g).family)
        continue;
      contest_.enter([this, parts, step = int(index) - gate.cell] {
        for (int part : parts) {
          Gate changed = circuit_.gate(part);
          changed.cell += step;
          circuit_.replace(part, changed);
        }
      });
    }
    contest_.settle();
  }

  Circuit& circuit_;
  const Library& library_;
  Timing& timing_;
  Contest& contest_;
};
