// Edits of fan-out trees: the nets that carry one signal through buffers and inverters.
#pragma once

#include "sizing.h"

class Buffering {
 public:
  Buffering(Circuit& circuit, Timing& timing, Contest& contest, Sizing& sizing)
      : circuit_(circuit), timing_(timing), contest_(contest), sizing_(sizing) {}

  // Gives every large net a balanced tree, of neighbours if there is a placement.
  void plant_trees() {
    const int buffer = medium_buffer();
    for (int net = 0, count = circuit_.size(); net < count; ++net) {
      while (circuit_.alive(net) && circuit_.sinks(net).size() > kLeafSinks) {
        plant(net, circuit_.sinks(net), buffer);
        circuit_.keep();
      }
    }
  }

  // Moves part of a net's sinks behind a new buffer, inverter or copy of the driver.
  void split(int net) {
    std::vector<Pin> sinks = circuit_.sinks(net);
    const Signal signal = timing_.signal(net);
    if (sinks.empty() ||
        (sinks.size() == 1 && signal.mean_load() < 3 * circuit_.library.typical_load))
      return;
    sort_by(sinks, [&](Pin pin) { return timing_.weight(pin, signal); });
    size_t previous = 0;
    for (size_t count : {sinks.size() / 2, sinks.size() * 3 / 4, sinks.size() - 1, sinks.size()}) {
      if (count > previous) offer_branch(net, {sinks.begin(), sinks.begin() + count});
      previous = std::max(previous, count);
    }
    if (timing_.wires.placed() && sinks.size() > 2) {
      sort_along_longer_side(sinks);
      const auto middle = sinks.begin() + sinks.size() / 2;
      offer_branch(net, {sinks.begin(), middle});
      offer_branch(net, {middle, sinks.end()});
    }
    contest_.settle();
  }

  // Moves all of a repeater's sinks to another net of its tree, so that it can go.
  void merge(int g) {
    if (!circuit_.is_free_repeater(g)) return;
    const std::vector<Pin> sinks = circuit_.sinks(g);
    for (const auto& [estimate, net] : alternatives(g, sinks, g)) {
      contest_.enter([this, sinks, net = net] {
        for (Pin sink : sinks) circuit_.reconnect(sink, net);
      });
    }
    contest_.settle();
  }

  // Moves one input to another net of its tree.
  void reassign(Pin pin) {
    for (const auto& [estimate, net] : alternatives(circuit_.input(pin), {pin}, pin.gate)) {
      contest_.enter([this, pin, net = net] { circuit_.reconnect(pin, net); });
    }
    contest_.settle();
  }

 private:
  static constexpr size_t kLeafSinks = 12;

  template <typename Key>
  static void sort_by(std::vector<Pin>& pins, Key key) {
    std::vector<std::tuple<double, int, int>> keyed;
    for (Pin pin : pins) keyed.push_back({key(pin), pin.gate, pin.index});
    std::sort(keyed.begin(), keyed.end());
    for (size_t i = 0; i < pins.size(); ++i)
      pins[i] = {std::get<1>(keyed[i]), std::get<2>(keyed[i])};
  }

  void sort_along_longer_side(std::vector<Pin>& pins) const {
    Box box(circuit_.gate(pins[0].gate).at);
    for (Pin pin : pins) box.add(circuit_.gate(pin.gate).at);
    const bool wide = box.width() > box.height();
    sort_by(pins, [&](Pin pin) {
      return wide ? circuit_.gate(pin.gate).at.x : circuit_.gate(pin.gate).at.y;
    });
  }

  // The best buffer for a full leaf, by area times delay.
  int medium_buffer() const {
    const Library& library = circuit_.library;
    const auto merit = [&](const Match& match) {
      const Cell& cell = library.cells[match.cell];
      return cell.area * (cell.intrinsic[0] + cell.resistance * kLeafSinks * library.typical_load);
    };
    const std::vector<Match>& buffers = library.matches(kVariable[0]);
    return std::min_element(buffers.begin(), buffers.end(),
                            [&](auto& a, auto& b) { return merit(a) < merit(b); })
        ->cell;
  }

  void plant(int net, std::vector<Pin> sinks, int buffer) {
    sort_along_longer_side(sinks);
    const size_t leaves = (sinks.size() + kLeafSinks - 1) / kLeafSinks;
    if (leaves > 1) {
      const auto middle = sinks.begin() + sinks.size() * (leaves / 2) / leaves;
      plant(net, {sinks.begin(), middle}, buffer);
      plant(net, {middle, sinks.end()}, buffer);
      return;
    }
    Gate gate{buffer};
    gate.inputs[0] = net;
    for (Pin sink : sinks) {
      gate.at.x += circuit_.gate(sink.gate).at.x / sinks.size();
      gate.at.y += circuit_.gate(sink.gate).at.y / sinks.size();
    }
    const int leaf = circuit_.add(gate);
    for (Pin sink : sinks) circuit_.reconnect(sink, leaf);
  }

  void offer_branch(int net, const std::vector<Pin>& sinks) {
    const auto offer = [&](const Gate& gate) {
      contest_.enter([this, gate, sinks] {
        const int branch = circuit_.add(gate);
        for (Pin sink : sinks) circuit_.reconnect(sink, branch);
      });
    };
    const Gate buffer = sizing_.repeater(kVariable[0], net, sinks);
    offer(buffer);
    const Gate driver = circuit_.gate(net);
    if (circuit_.cell(net).kind == Kind::kLogic && !driver.kept && sinks.size() < circuit_.sinks(net).size()) {
      Gate copy = driver;
      copy.at = buffer.at;
      offer(copy);
    }
    if (driver.twin != kNone) offer(sizing_.repeater(~kVariable[0], driver.twin, sinks));
  }

  // The most promising nets for `sinks` that carry the same value as `net`, not behind `barrier`.
  Shortlist<int, 2> alternatives(int net, const std::vector<Pin>& sinks, int barrier) {
    int root = net;
    bool inverted = false;
    for (; circuit_.is_free_repeater(root); root = circuit_.input({root, 0})) {
      inverted ^= circuit_.cell(root).is_inverter();
    }
    stack_ = {{root, inverted}};
    if (circuit_.gate(root).twin != kNone) stack_.push_back({circuit_.gate(root).twin, !inverted});
    Shortlist<int, 2> best;
    while (!stack_.empty()) {
      const auto [other, opposite] = stack_.back();
      stack_.pop_back();
      if (!opposite && other != net) best.offer(estimate_move(sinks, other), other);
      for (Pin sink : circuit_.sinks(other)) {
        const Cell& cell = circuit_.cell(sink.gate);
        if (circuit_.is_free_repeater(sink.gate) && sink.gate != barrier)
          stack_.push_back({sink.gate, opposite ^ cell.is_inverter()});
      }
    }
    return best;
  }

  double estimate_move(const std::vector<Pin>& sinks, int net) const {
    const Wires& wires = timing_.wires;
    const Point& from = circuit_.gate(net).at;
    double cost = 0, distance = 0;
    for (Pin sink : sinks) {
      const Point& to = circuit_.gate(sink.gate).at;
      distance += (std::abs(from.x - to.x) + std::abs(from.y - to.y)) / sinks.size();
      cost += timing_.softness() * timing_.weight(sink, timing_.signal(net)) +
              timing_.load_price(net) * circuit_.cell(sink.gate).pin_load(sink.index);
    }
    return cost +
           distance * (wires.cost_per_um + wires.capacitance_per_um * timing_.load_price(net));
  }

  Circuit& circuit_;
  Timing& timing_;
  Contest& contest_;
  Sizing& sizing_;
  std::vector<std::pair<int, bool>> stack_;
};
