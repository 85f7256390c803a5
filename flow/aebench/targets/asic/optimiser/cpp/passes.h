// Each pass prices every pin (timing.h) and then visits the gates in order, keeping each edit that
// pays. The softness of the prices shrinks from pass to pass, so that the bulk of the logic settles
// first and the last critical paths last. With rows the gates have places, which are kept legal and
// annealed after each pass. Nets that then pass a limit on slew or load are repaired, whatever that
// costs. The best circuit of any pass is the result.
#pragma once

#include <cstdio>
#include <map>
#include <stdexcept>
#include <string>
#include <tuple>

#include "buffering.h"
#include "placing.h"
#include "remapping.h"

constexpr int kStepsPerRound = 10;  // For each cell, before the prices are set again.

constexpr int kRepairRounds = 6;

struct Outcome {
  double area, period, excess;
};

// Lower is better. A circuit that has used up half of its margin to a limit loses to all that have
// not. Then, with a target, any circuit that meets it beats all that do not.
inline std::tuple<double, bool, double> rank(const Outcome& outcome, double target, double share) {
  const double unsafe = std::max(0.0, outcome.excess - (1 / share - 1) / 2);
  if (target == 0) return {unsafe, false, outcome.area * outcome.period};
  const bool late = outcome.period > target;
  return {unsafe, late, late ? outcome.period : outcome.area};
}

class Edits {
 public:
  Edits(Circuit& circuit, Timing& timing)
      : circuit_(circuit),
        timing_(timing),
        contest_(circuit, timing),
        sizing_(circuit, timing, contest_),
        buffering_(circuit, timing, contest_, sizing_),
        remapping_(circuit, timing, contest_) {}

  void plant_trees() { buffering_.plant_trees(); }

  void visit_all() {
    for (int g : std::vector(timing_.order())) {
      if (!circuit_.alive(g)) continue;
      for (int pin = 0; pin < circuit_.cell(g).inputs; ++pin) buffering_.reassign({g, pin});
      timing_.refresh(g);
      if (circuit_.cell(g).kind == Kind::kCapture) continue;
      buffering_.merge(g);
      if (circuit_.alive(g)) remapping_.remap(g);
      if (!circuit_.alive(g)) continue;
      sizing_.resize(g);
      buffering_.split(g);
      sizing_.flip_polarity(g);
    }
  }

  void visit_excessive() {
    for (int g : std::vector(timing_.order())) {
      if (!circuit_.alive(g)) continue;
      timing_.refresh(g);
      if (timing_.excess(g)) sizing_.resize(g);
      if (timing_.excess(g)) buffering_.split(g);
    }
  }

 private:
  Circuit& circuit_;
  Timing& timing_;
  Contest contest_;
  Sizing sizing_;
  Buffering buffering_;
  Remapping remapping_;
};

using Options = std::map<std::string, double>;

inline Outcome optimise(Circuit& circuit, const Options& options, std::optional<Rows> rows) {
  Timing timing(circuit, {options.at("capacitance_per_um"), options.at("capacitance_per_pin"),
                          options.at("cost_per_um"), options.at("resistance_per_um"),
                          options.at("clock_slew")},
                {options.at("limit_share"), options.at("detour")});
  Edits edits(circuit, timing);
  if (options.at("plant_trees")) edits.plant_trees();
  std::optional<Placing> placing;
  if (rows) placing.emplace(circuit, timing, *rows, options.at("seed"));
  if (placing && !placing->legalise()) throw std::runtime_error("the cells do not fit in the core");

  const double target = options.at("period");
  double softness = options.at("softness"), heat = options.at("heat");
  double urgency = 1;  // The price of time, over that for the least product.
  const auto set_prices = [&] {
    const double period = timing.analyse();
    timing.set_prices(urgency * circuit.area() / period, softness * period);
  };
  // False if the cells no longer fit.
  const auto repair = [&] {
    bool fits = true;
    for (int round = 0; fits && round < kRepairRounds; ++round) {
      set_prices();
      if (timing.worst_excess() == 0) break;
      edits.visit_excessive();
      fits = !placing || placing->legalise();
      timing.strictness *= 10;
    }
    timing.strictness = 1;
    return fits;
  };
  const double share = timing.margins.share;
  std::vector<Gate> best;
  Outcome best_outcome{};
  for (int pass = 0;; ++pass) {
    const double period = timing.analyse();
    const Outcome now{circuit.area(), period, timing.worst_excess()};
    std::printf("pass %3d  area %10.1f  period %8.4f  product %12.1f  wire %9.0f  excess %6.2f\n",
                pass, now.area, period, now.area * period, timing.total_length(), now.excess);
    if (pass == 0 || rank(now, target, share) < rank(best_outcome, target, share))
      best = circuit.snapshot(), best_outcome = now;
    if (pass == options.at("passes")) break;
    if (target > 0) {
      // Aim a little early, since the period wavers by about the softness.
      const double miss = (period / target - 1 + softness / 4) / std::max(softness, 0.02);
      urgency = std::clamp(urgency * exponential(std::clamp(miss, -1.0, 0.5)), 1e-9, 30.0);
    }
    set_prices();
    edits.visit_all();
    if (placing && !placing->legalise()) break;  // A hard target has outgrown the core.
    for (int round = 0; placing && round < options.at("annealing_rounds"); ++round) {
      set_prices();
      placing->anneal(kStepsPerRound, heat);
    }
    if (!repair()) break;
    softness *= options.at("softness_factor"), heat *= options.at("heat_factor");
  }
  circuit.restore(best);
  return best_outcome;
}
