// Sizes, buffers and remaps a netlist for the least area x period, or the least area at a period.
//
// usage: optimiser LIBRARY CIRCUIT RESULT NAME=VALUE...
//
// Each pass prices every pin (timing.h) and then visits the gates in order, keeping each edit that
// pays. The softness of the prices shrinks from pass to pass, so that the bulk of the logic settles
// first and the last critical paths last. The best circuit of any pass is the result.
#include <cstdio>
#include <fstream>
#include <map>
#include <string>

#include "buffering.h"
#include "remapping.h"

namespace {

struct Outcome {
  double area, period, excess;
};

// Lower is better. With a target, any circuit that meets it beats all that do not.
std::pair<bool, double> rank(const Outcome& outcome, double target) {
  const double penalty = 1 + outcome.excess / 100;
  if (target == 0) return {false, outcome.area * outcome.period * penalty};
  const bool late = outcome.period > target;
  return {late, (late ? outcome.period : outcome.area) * penalty};
}

class Optimiser {
 public:
  Optimiser(Circuit& circuit, Wires wires)
      : timing(circuit, wires),
        circuit_(circuit),
        contest_(circuit, timing),
        sizing_(circuit, timing, contest_),
        buffering(circuit, timing, contest_, sizing_),
        remapping_(circuit, timing, contest_) {}

  void pass(bool remap) {
    for (int g : std::vector(timing.order())) {
      if (!circuit_.alive(g)) continue;
      for (int pin = 0; pin < circuit_.cell(g).inputs; ++pin) buffering.reassign({g, pin});
      timing.refresh(g);
      if (circuit_.cell(g).kind == Kind::kCapture) continue;
      buffering.merge(g);
      if (remap && circuit_.alive(g)) remapping_.remap(g);
      if (!circuit_.alive(g)) continue;
      sizing_.resize(g);
      buffering.split(g);
      if (remap) sizing_.flip_polarity(g);
    }
  }

  Timing timing;

 private:
  Circuit& circuit_;
  Contest contest_;
  Sizing sizing_;

 public:
  Buffering buffering;

 private:
  Remapping remapping_;
};

}  // namespace

int main(int argc, char** argv) {
  if (argc < 4) return std::fprintf(stderr, "usage: %s LIBRARY CIRCUIT RESULT NAME=VALUE...\n", argv[0]), 2;
  std::map<std::string, double> options;
  for (int i = 4; i < argc; ++i) {
    const std::string word = argv[i];
    options[word.substr(0, word.find('='))] = std::stod(word.substr(word.find('=') + 1));
  }
  std::ifstream library_file(argv[1]), circuit_file(argv[2]);
  const Library library(library_file);
  Circuit circuit(library, circuit_file);
  Optimiser optimiser(circuit, {options.at("capacitance_per_um"), options.at("capacitance_per_pin"),
                                options.at("cost_per_um")});
  if (options.at("plant_trees")) optimiser.buffering.plant_trees();

  const int passes = options.at("passes");
  const double target = options.at("period");
  double softness = options.at("softness");  // As a share of the period.
  double urgency = 1;                        // The price of time, over that for the least product.
  std::vector<Gate> best;
  Outcome best_outcome{};
  for (int pass = 0;; ++pass) {
    const double period = optimiser.timing.analyse();
    const Outcome now{circuit.area(), period, optimiser.timing.total_excess()};
    std::printf("pass %3d  area %10.1f  period %8.4f  product %12.1f  excess %6.2f\n", pass, now.area, period,
                now.area * period, now.excess);
    if (pass == 0 || rank(now, target) < rank(best_outcome, target)) {
      best = circuit.snapshot(), best_outcome = now;
    }
    if (pass == passes) break;
    if (target > 0) {
      // Aim a little early, since the period wavers by about the softness.
      const double miss = (period / target - 1 + softness / 4) / std::max(softness, 0.02);
      urgency = std::clamp(urgency * exponential(std::clamp(miss, -1.0, 0.5)), 1e-9, 30.0);
    }
    optimiser.timing.set_prices(urgency * now.area / period, softness * period);
    optimiser.pass(options.at("remap"));
    softness *= options.at("cooling");
  }

  circuit.restore(best);
  std::ofstream result(argv[3]);
  result.precision(10);
  result << best_outcome.area << ' ' << best_outcome.period << '\n';
  circuit.write(result);
  return !result.flush();
}
