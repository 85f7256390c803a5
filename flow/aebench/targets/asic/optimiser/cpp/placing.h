// Keeps the placement legal as gates come and go, and improves it by simulated annealing. A net's
// length costs what the routing and the timing's prices make it cost.
#pragma once

#include <random>
#include <utility>

#include "rows.h"
#include "timing.h"

class Placing {
 public:
  Placing(Circuit& circuit, Timing& timing, Rows rows, uint64_t seed)
      : circuit_(circuit), timing_(timing), rows_(std::move(rows)), random_(seed) {}

  // Cells that still fit stay where they are; the others go to the nearest gap, the widest first.
  // False if one finds no gap.
  bool legalise() {
    collect();
    rows_.clear();
    std::stable_sort(cells_.begin(), cells_.end(),
                     [this](int a, int b) { return widths_[a] > widths_[b]; });
    std::vector<int> displaced;
    double filled = 0;
    for (int g : cells_) {
      filled += widths_[g];
      const Slot slot = rows_.slot_at(places_[g], widths_[g]);
      const bool settled = size_t(g) < settled_.size() && settled_[g] >= widths_[g];
      if ((settled || widths_[g] >= kWideSites) && rows_.is_free(slot, widths_[g])) {
        put(g, slot);
      } else if (widths_[g] >= kWideSites) {
        if (!put_near(g)) return false;
      } else {
        displaced.push_back(g);
      }
    }
    for (int g : displaced) {
      if (!put_near(g)) return false;
    }
    density_ = filled / (rows_.rows * rows_.sites) + kDensitySlack;
    settled_ = widths_;
    publish();
    return true;
  }

  // `heat` is the length in um by which an average net may grow at a step. Must follow
  // `legalise` and the timing's `set_prices`.
  void anneal(int steps_per_cell, double heat) {
    const double mean_price = price_nets();
    const double temperature = heat * mean_price, reach = 8 + 4 * heat;
    overfill_price_ = kOverfillCost * mean_price;
    for (int step = 0; step < steps_per_cell; ++step) {
      for (int g : cells_) {
        const Point around = uniform() < 0.25 ? neighbour(g) : places_[g];
        const Point aim{around.x + reach * (uniform() - uniform()),
                        around.y + reach * (uniform() - uniform())};
        try_move(g, rows_.slot_at(aim, widths_[g]), temperature);
      }
    }
    publish();
  }

 private:
  static constexpr int kWideSites = 14;
  static constexpr double kDensitySlack = 0.06;
  static constexpr double kOverfillCost = 0.15;  // In um of an average net, for each site squared.
  static constexpr double kMemory = 0.7;  // Of earlier prices, or the worst path would wander.

  struct Net {
    std::vector<int> pins;
    double price = 0;                       // For each um.
    double risk = 0, rate = 0, length = 0;  // And risk * exp(rate * growth), for using up slack.
    double cost = 0;
    uint64_t seen = 0;
  };

  int host(int g) const { return circuit_.gate(g).host == kNone ? g : circuit_.gate(g).host; }
  double uniform() { return (random_() >> 11) * 0x1p-53; }

  void collect() {
    const int size = circuit_.size();
    places_.resize(size), slots_.resize(size), nets_.resize(size);
    widths_.assign(size, 0), nets_of_.assign(size, {});
    cells_.clear();
    for (int g = 0; g < size; ++g) {
      nets_[g].pins.clear();
      if (!circuit_.alive(g)) {
        nets_[g].price = 0;
        continue;
      }
      places_[g] = circuit_.gate(g).at;
      if ((widths_[g] = rows_.width_of(circuit_.cell(g).area))) cells_.push_back(g);
      if (circuit_.sinks(g).empty()) continue;
      nets_[g].pins.push_back(host(g));
      for (Pin sink : circuit_.sinks(g)) nets_[g].pins.push_back(host(sink.gate));
      for (int pin : nets_[g].pins) nets_of_[pin].push_back(g);
    }
  }

  void publish() {
    for (int g = 0; g < circuit_.size(); ++g) {
      if (circuit_.alive(g)) circuit_.move(g, places_[host(g)]);
    }
  }

  double length(const Net& net) const {
    Box box(places_[net.pins[0]]);
    for (int pin : net.pins) box.add(places_[pin]);
    return box.wire_length(net.pins.size());
  }

  double cost(const Net& net) const {
    const double now = length(net);
    return net.price * now + net.risk * exponential(net.rate * (now - net.length));
  }

  double price_nets() {
    const Wires& wires = timing_.wires;
    double sum = 0;
    int count = 0;
    for (size_t n = 0; n < nets_.size(); ++n) {
      Net& net = nets_[n];
      if (net.pins.empty()) continue;
      // Half of the timing's price is remembered and linear; the other half is today's, and convex.
      const double delay_per_um = circuit_.cell(n).resistance * wires.capacitance_per_um;
      const double weight = timing_.weight(n) / 2,
                   today = wires.cost_per_um + weight * delay_per_um;
      net.price = net.price ? kMemory * net.price + (1 - kMemory) * today : today;
      net.risk = weight * timing_.softness();
      net.rate = delay_per_um / timing_.softness();
      net.length = length(net);
      net.cost = cost(net);
      sum += net.price, ++count;
    }
    return sum / std::max(1, count);
  }

  Point neighbour(int g) {
    if (nets_of_[g].empty()) return places_[g];
    const Net& net = nets_[nets_of_[g][random_() % nets_of_[g].size()]];
    return places_[net.pins[random_() % net.pins.size()]];
  }

  void put(int g, Slot slot) {
    rows_.put(g, slots_[g] = slot, widths_[g]);
    places_[g] = rows_.centre(slot, widths_[g]);
  }

  bool put_near(int g) {
    const auto slot = rows_.nearest_free(rows_.slot_at(places_[g], widths_[g]), widths_[g]);
    if (slot) put(g, *slot);
    return slot.has_value();
  }

  double crowding(int bin_a, int bin_b) const {
    const double a = rows_.overfill(bin_a, density_),
                 b = bin_a == bin_b ? 0 : rows_.overfill(bin_b, density_);
    return overfill_price_ * (a * a + b * b);
  }

  // Moves a cell to `target`, and the cells that were there into the gap that it leaves.
  void try_move(int g, Slot target, double temperature) {
    const Slot source = slots_[g];
    moved_.assign(1, {g, source});
    for (int site = target.site; site < target.site + widths_[g]; ++site) {
      const int other = rows_.holder({target.row, site});
      if (other == Rows::kBlocked) return;
      if (other != Rows::kFree && other != g && other != moved_.back().first)
        moved_.push_back({other, slots_[other]});
    }
    const int from = rows_.bin(source, widths_[g]), to = rows_.bin(target, widths_[g]);
    double change = -crowding(from, to);
    for (const auto& [cell, slot] : moved_) rows_.lift(slot, widths_[cell]);
    put(g, target);
    size_t placed = 1;
    for (; placed < moved_.size(); ++placed) {
      const int cell = moved_[placed].first;
      const auto slot = rows_.free_near(source, widths_[cell], std::max(widths_[g], widths_[cell]));
      if (!slot) break;
      put(cell, *slot);
    }
    if (placed == moved_.size()) {
      change += crowding(from, to) + cost_change();
      if (change <= 0 || uniform() < exponential(-change / temperature)) {
        for (const auto& [net, cost] : new_costs_) nets_[net].cost = cost;
        return;
      }
    }
    for (size_t i = 0; i < placed; ++i)
      rows_.lift(slots_[moved_[i].first], widths_[moved_[i].first]);
    for (const auto& [cell, slot] : moved_) put(cell, slot);
  }

  double cost_change() {
    double change = 0;
    new_costs_.clear();
    ++visit_;
    for (const auto& [cell, slot] : moved_) {
      for (int n : nets_of_[cell]) {
        if (std::exchange(nets_[n].seen, visit_) == visit_) continue;
        new_costs_.push_back({n, cost(nets_[n])});
        change += new_costs_.back().second - nets_[n].cost;
      }
    }
    return change;
  }

  Circuit& circuit_;
  Timing& timing_;
  Rows rows_;
  std::mt19937_64 random_;
  double density_ = 1, overfill_price_ = 0;
  uint64_t visit_ = 0;
  std::vector<int> cells_, widths_, settled_;
  std::vector<Point> places_;
  std::vector<Slot> slots_;
  std::vector<Net> nets_;
  std::vector<std::vector<int>> nets_of_;
  std::vector<std::pair<int, Slot>> moved_;
  std::vector<std::pair<int, double>> new_costs_;
};
