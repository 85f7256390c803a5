// Rebuilds a gate and the logic just before it from other cells, reusing gates that are there.
#pragma once

#include "sizing.h"
#include "structures.h"

class Remapping {
 public:
  Remapping(Circuit& circuit, Timing& timing, Contest& contest)
      : circuit_(circuit),
        library_(circuit.library),
        timing_(timing),
        contest_(contest),
        structures_(library_) {}

  void remap(int root) {
    if (circuit_.cell(root).kind != Kind::kLogic || circuit_.cell(root).inputs == 0) return;
    if (circuit_.gate(root).kept) return;
    root_ = root;
    weight_ = timing_.weight(root);
    Shortlist<Plan, kTimedExactly> plans;
    find_cuts();
    for (const Cut& cut : cuts_) propose(cut, plans);
    for (const auto& [estimate, plan] : plans) {
      contest_.enter([this, plan = plan] { build(plan); });
    }
    contest_.settle();
  }

 private:
  static constexpr size_t kCuts = 20, kTimedExactly = 4;

  // Nets that together decide the root.
  struct Cut {
    int size = 0;
    std::array<int, kMaxInputs> leaves;
    bool has(int net) const { return std::count(leaves.begin(), leaves.begin() + size, net); }
  };

  struct Plan {
    Cut cut;
    Match root;                               // With no cell, the root's sinks move to reused[0].
    const Structure* structure;               // Null for one cell on the leaves.
    std::array<int, 2> reused{kNone, kNone};  // Gates that already compute the branches.
  };

  void find_cuts() {
    Cut whole{1, {root_}};
    cuts_.clear();
    expand(whole, 0);
    for (size_t i = 0; i < cuts_.size(); ++i) {
      for (int leaf = 0; leaf < cuts_[i].size && cuts_.size() < kCuts; ++leaf)
        expand(cuts_[i], leaf);
    }
  }

  void expand(Cut cut, int leaf) {
    const int g = cut.leaves[leaf];
    const Cell& cell = circuit_.cell(g);
    if (cell.kind != Kind::kLogic || cell.inputs == 0 || circuit_.gate(g).kept) return;
    cut.leaves[leaf] = cut.leaves[--cut.size];
    for (int pin = 0; pin < cell.inputs; ++pin) {
      if (cut.has(circuit_.input({g, pin}))) continue;
      if (cut.size == kMaxInputs) return;
      cut.leaves[cut.size++] = circuit_.input({g, pin});
    }
    // A wide cut can only become one cell, which pays only if it replaces the gates in it.
    if (cut.size > kLeaves && g != root_ && circuit_.sinks(g).size() > 1) return;
    // The size is within the bound already, but GCC cannot tell and warns.
    std::sort(cut.leaves.begin(), cut.leaves.begin() + std::min(cut.size, kMaxInputs));
    for (const Cut& other : cuts_) {
      if (other.size == cut.size &&
          std::equal(cut.leaves.begin(), cut.leaves.begin() + cut.size, other.leaves.begin())) {
        return;
      }
    }
    cuts_.push_back(cut);
  }

  Truth function(int net, const Cut& cut) const {
    for (int leaf = 0; leaf < cut.size; ++leaf) {
      if (cut.leaves[leaf] == net) return kVariable[leaf];
    }
    const Cell& cell = circuit_.cell(net);
    Truth inputs[kMaxInputs];
    for (int pin = 0; pin < cell.inputs; ++pin)
      inputs[pin] = function(circuit_.input({net, pin}), cut);
    return compose(cell.truth, cell.inputs, inputs);
  }

  // Lists in `freed_` the gates that only the root needs, and returns what they cost.
  double release(int g, const Cut& cut) {
    const Cell& cell = circuit_.cell(g);
    double cost = cell.area;
    freed_.push_back(g);
    for (int pin = 0; pin < cell.inputs; ++pin) {
      const int net = circuit_.input({g, pin});
      released_.push_back(net);
      if (!cut.has(net) && size_t(std::count(released_.begin(), released_.end(), net)) ==
                               circuit_.sinks(net).size()) {
        cost += release(net, cut);
      } else if (cut.has(net)) {
        cost += timing_.load_price(net) * cell.pin_load(pin);
      }
    }
    return cost;
  }

  // The gates outside the freed logic whose inputs are all leaves.
  void find_divisors(const Cut& cut) {
    divisors_.clear();
    for (int leaf = 0; leaf < cut.size; ++leaf) {
      const int net = cut.leaves[leaf];
      if (circuit_.gate(net).twin != kNone)
        divisors_.push_back({circuit_.gate(net).twin, ~kVariable[leaf]});
      for (Pin sink : circuit_.sinks(net)) {
        const Cell& cell = circuit_.cell(sink.gate);
        if (sink.index != 0 || cell.kind != Kind::kLogic || circuit_.gate(sink.gate).kept) continue;
        const int* inputs = circuit_.gate(sink.gate).inputs.data();
        if (std::all_of(inputs, inputs + cell.inputs, [&](int in) { return cut.has(in); }) &&
            !std::count(freed_.begin(), freed_.end(), sink.gate)) {
          divisors_.push_back({sink.gate, function(sink.gate, cut)});
        }
      }
    }
  }

  double lateness_cost(double arrival) const {
    // The linear model is rough, so it may not punish as steeply as exact timing does.
    const double softness = std::max(timing_.softness(), library_.typical_slew / 4);
    return weight_ * softness *
           exponential((arrival - timing_.signal(root_).mean_arrival()) / softness);
  }

  void propose(const Cut& cut, Shortlist<Plan, kTimedExactly>& plans) {
    const Truth truth = function(root_, cut);
    if (cut.size > kLeaves && library_.matches(truth).empty()) return;
    freed_.clear(), released_.clear();
    const double saved = release(root_, cut);
    const double load = timing_.signal(root_).mean_load();
    double arrivals[kMaxInputs], prices[kMaxInputs];
    for (int leaf = 0; leaf < cut.size; ++leaf) {
      arrivals[leaf] = timing_.signal(cut.leaves[leaf]).mean_arrival();
      prices[leaf] = timing_.load_price(cut.leaves[leaf]);
    }
    if (cut.size > kLeaves) {
      const Match& match = library_.matches(truth)[0];
      if (library_.cells[match.cell].inputs == cut.size && freed_.size() > 1) {
        plans.offer(library_.cells[match.cell].area - saved +
                        lateness_cost(timing_.signal(root_).mean_arrival()),
                    {cut, match, nullptr});
      }
      return;
    }

    find_divisors(cut);
    for (const auto& [net, divisor] : divisors_) {
      if (divisor != truth || circuit_.cell(root_).is_repeater()) continue;
      const double arrival =
          timing_.signal(net).mean_arrival() + circuit_.cell(net).resistance * load;
      plans.offer(lateness_cost(arrival) + timing_.load_price(net) * load - saved,
                  {cut, {kNone, {}}, nullptr, {net, kNone}});
    }
    for (const Structure& structure : structures_.of(truth)) {
      Plan plan{cut, structure.root, &structure};
      double cost = structure.area - saved, arrival = 0;
      for (int i = 0; i < structure.branch_count; ++i) {
        for (const auto& [net, divisor] : divisors_) {
          if (uint16_t(divisor) != structure.branches[i].truth || plan.reused[i] != kNone) continue;
          plan.reused[i] = net;
          cost -= library_.cells[structure.branches[i].match.cell].area;
        }
      }
      for (int leaf = 0; leaf < cut.size; ++leaf) {
        if (structure.load[leaf] == 0) continue;
        cost += prices[leaf] * structure.load[leaf];
        arrival = std::max(arrival, arrivals[leaf] + structure.delay[leaf]);
      }
      if (!plans.wants(cost)) continue;
      // A heavy load needs the root in a larger size, which `build` chooses.
      const double resistance =
          std::min<double>(structure.resistance, 2 * circuit_.cell(root_).resistance);
      cost +=
          (structure.resistance / resistance - 1) * library_.cells[structure.root.cell].area / 2;
      if (!is_present(plan)) plans.offer(cost + lateness_cost(arrival + resistance * load), plan);
    }
  }

  // Whether the plan has the same kinds of cell as the logic that it would replace.
  bool is_present(const Plan& plan) const {
    if (library_.cells[plan.root.cell].truth != circuit_.cell(root_).truth) return false;
    for (int pin = 0; pin < circuit_.cell(root_).inputs; ++pin) {
      const Truth wanted = plan.root.order[pin] < kLeaves
                               ? kVariable[plan.root.order[pin]]
                               : plan.structure->branches[plan.root.order[pin] - kLeaves].truth;
      bool found = false;
      for (int other = 0; other < circuit_.cell(root_).inputs; ++other) {
        found |= uint16_t(function(circuit_.input({root_, other}), plan.cut)) == uint16_t(wanted);
      }
      if (!found) return false;
    }
    return size_t(1 + plan.structure->branch_count) >= freed_.size() &&
           plan.reused == std::array{kNone, kNone};
  }

  void build(const Plan& plan) {
    if (plan.root.cell == kNone) {
      for (Pin sink : std::vector(circuit_.sinks(root_))) circuit_.reconnect(sink, plan.reused[0]);
      return;
    }
    const Gate old = circuit_.gate(root_);
    std::array<int, kMaxInputs> nets = plan.cut.leaves;
    for (int i = 0; plan.structure && i < plan.structure->branch_count; ++i) {
      const Gate branch =
          wired(library_, old, plan.structure->branches[i].match, plan.cut.leaves.data());
      nets[kLeaves + i] = plan.reused[i] != kNone ? plan.reused[i] : circuit_.add(branch);
    }
    Gate gate = wired(library_, old, plan.root, nets.data());
    const Match& size = best_size(library_.cells[gate.cell].truth);
    circuit_.replace(root_, wired(library_, old, size, std::array(gate.inputs).data()));
  }

  const Match& best_size(Truth truth) const {
    const double load = timing_.signal(root_).mean_load();
    const auto cost = [&](const Match& match) {
      const Cell& cell = library_.cells[match.cell];
      // The gate before it is assumed to be as critical, and to have this one's drive.
      const double delay = cell.intrinsic[0] + cell.resistance * load +
                           circuit_.cell(root_).resistance * cell.pin_load(0);
      return cell.area * std::max(1.0, 3 * load / cell.max_load) + weight_ * delay;
    };
    const std::vector<Match>& sizes = library_.matches(truth);
    return *std::min_element(sizes.begin(), sizes.end(),
                             [&](auto& a, auto& b) { return cost(a) < cost(b); });
  }

  Circuit& circuit_;
  const Library& library_;
  Timing& timing_;
  Contest& contest_;
  const Structures structures_;
  int root_ = kNone;
  double weight_ = 0;
  std::vector<Cut> cuts_;
  std::vector<int> freed_, released_;
  std::vector<std::pair<int, Truth>> divisors_;
};
