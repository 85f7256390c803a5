// Runs the optimiser's own passes, and checks every edit that they try, take back or keep.
//
// usage: properties LIBRARY CIRCUIT ROWS COUNTS, with lines of NAME VALUE on standard input
//
// The classes that make edits are included under other names, and checking ones take their place.
// COUNTS gets a line for each kept edit, which names its kind.
#include <fstream>
#include <iostream>
#include <optional>
#include <source_location>

#include "full_timing.h"
#include "function.h"
#include "kinds.h"
#include "legality.h"

static std::optional<Function> original;
static std::ofstream counts;
static std::string edit_in_hand;

#define Contest UncheckedContest
#include "contest.h"
#undef Contest

class Contest {
 public:
  Contest(Circuit& circuit, Timing& timing)
      : circuit_(circuit), timing_(timing), contest_(circuit, timing) {}

  template <typename Edit>
  void enter(const Edit& edit, std::source_location caller = std::source_location::current()) {
    enter_from(caller.function_name(), edit);
  }

  // Arrivals behind an edit wait for the pass to reach them, but no load is ever out of date.
  bool settle() {
    if (!contest_.settle()) return false;
    const std::vector<int> order = drivers_first(circuit_);
    const FullTiming full(circuit_, timing_.wires, order);
    for (int g : order) {
      full.check_load(g, timing_.signal(g));
      int ports = circuit_.cell(g).is_port;
      for (Pin sink : circuit_.sinks(g)) ports += circuit_.cell(sink.gate).is_port;
      require(ports <= 1, "function: two ports share a net", g);
    }
    counts << edit_in_hand << '\n';
    return true;
  }

 private:
  void enter_from(const char* proposer, const std::function<void()>& edit) {
    const std::vector<Gate> before = circuit_.snapshot();
    contest_.enter([this, proposer, edit] { make(proposer, edit); });
    for (int g = 0; g < circuit_.size(); ++g) {
      require(is_same(circuit_.gate(g), size_t(g) < before.size() ? before[g] : Gate{}),
              "function: an edit was not taken back", g);
    }
  }

  // The contest calls this for each trial, and again for the winner.
  void make(const char* proposer, const std::function<void()>& edit) {
    const std::vector<Gate> before = circuit_.snapshot();
    Timing timing = timing_;
    timing.analyse();
    edit();
    circuit_.sweep();
    edit_in_hand = kind_of(proposer, before, circuit_);
    const std::vector<int> order = drivers_first(circuit_);
    original->check(circuit_, order);
    check_incremental_timing(timing, order);
  }

  // `timing` was exact before the edit. It times the touched nets at once, and leaves the gates
  // behind them to `refresh`. Every other net must be right as it stands.
  void check_incremental_timing(Timing& timing, const std::vector<int>& order) const {
    timing.cost(circuit_.touched());
    timing.adopt();
    const FullTiming full(circuit_, timing.wires, order);
    std::vector<char> touched(circuit_.size()), behind(circuit_.size());
    for (int net : circuit_.touched()) touched[net] = true;
    for (int g : order) {
      for (int pin = 0; pin < circuit_.cell(g).inputs; ++pin) {
        const int net = circuit_.input({g, pin});
        behind[g] |= behind[net] || (touched[net] && !touched[g]);
      }
      if (behind[g]) timing.refresh(g);
      full.check(g, timing.signal(g));
    }
    require(is_close(circuit_.area(), full.area), "timing: a wrong area", kNone);
  }

  Circuit& circuit_;
  Timing& timing_;
  UncheckedContest contest_;
};

#define Buffering UncheckedBuffering
#include "buffering.h"
#undef Buffering

class Buffering : public UncheckedBuffering {
 public:
  Buffering(Circuit& circuit, Timing& timing, Contest& contest, Sizing& sizing)
      : UncheckedBuffering(circuit, timing, contest, sizing), circuit_(circuit) {}

  void plant_trees() {
    edit_in_hand = "plant trees";
    const int size = circuit_.size();
    UncheckedBuffering::plant_trees();
    original->check(circuit_, drivers_first(circuit_));
    if (circuit_.size() > size) counts << edit_in_hand << '\n';
  }

 private:
  Circuit& circuit_;
};

#define Placing UncheckedPlacing
#include "placing.h"
#undef Placing

class Placing {
 public:
  Placing(Circuit& circuit, Timing& timing, const Rows& rows, uint64_t seed)
      : circuit_(circuit), rows_(rows), placing_(circuit, timing, rows, seed) {}

  bool legalise() {
    const std::vector<Gate> before = circuit_.snapshot();
    if (!placing_.legalise()) return false;
    check("legalise", before);
    return true;
  }

  void anneal(int steps_per_cell, double heat) {
    const std::vector<Gate> before = circuit_.snapshot();
    placing_.anneal(steps_per_cell, heat);
    check("anneal", before);
  }

 private:
  void check(const char* kind, const std::vector<Gate>& before) const {
    edit_in_hand = kind;
    check_placement(circuit_, rows_);
    for (int g = 0; g < circuit_.size(); ++g) {
      Gate gate = circuit_.gate(g);
      if (is_same(gate, before[g])) continue;
      require(!circuit_.cell(g).is_port, "placement: a port moved", g);
      gate.at = before[g].at;
      require(is_same(gate, before[g]), "function: placing changed more than a place", g);
      counts << kind << '\n';
    }
  }

  Circuit& circuit_;
  const Rows rows_;
  UncheckedPlacing placing_;
};

#include "passes.h"

int main(int, char** argv) try {
  Options options;
  for (std::string name; std::cin >> name;) std::cin >> options[name];
  const Wires wires{options.at("capacitance_per_um"), options.at("capacitance_per_pin"),
                    options.at("cost_per_um"), options.at("resistance_per_um"),
                    options.at("clock_slew")};
  std::ifstream library_file(argv[1]), circuit_file(argv[2]), rows_file(argv[3]);
  counts.open(argv[4]);
  const Library library(library_file);
  Circuit circuit(library, circuit_file);
  std::optional<Rows> rows;
  if (wires.placed()) rows.emplace(rows_file);
  original.emplace(circuit);

  const Outcome outcome = optimise(circuit, options, rows);
  edit_in_hand = "the result";
  const std::vector<int> order = drivers_first(circuit);
  original->check(circuit, order);
  if (rows) check_placement(circuit, *rows);
  const FullTiming full(circuit, wires, order);
  require(is_close(outcome.period, full.period), "timing: a wrong period", kNone);
  require(is_close(outcome.area, full.area), "timing: a wrong area", kNone);
  // Half of the margin may be used up.
  for (int g : order) full.check_limits(g, (1 + options.at("limit_share")) / 2);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << ", in: " << edit_in_hand << '\n';
  return 1;
}
