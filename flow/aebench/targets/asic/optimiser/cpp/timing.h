// Static timing, and a price in area for lateness at every pin.
//
// The price of the period is shared among the end points, and then at each gate among its inputs,
// by a soft maximum of their arrivals. A pin that becomes later by d costs its share times
// softness * exp(d / softness), so slack is nearly free until it runs out. That lets an edit be
// judged from the few nets that it touches.
#pragma once

#include <cmath>
#include <cstring>
#include <vector>

#include "circuit.h"

// Paths that start at the clock's rising edge and at its falling edge are timed apart, each from
// its own edge. That costs time, so only a build for designs with both edges does it.
#ifndef BOTH_EDGES
#define BOTH_EDGES 0
#endif
// Lane l is the signal's edge l % 2, on the paths from the clock's edge l / 2.
constexpr int kLanes = BOTH_EDGES ? 4 : 2;

// The C library's exp may round differently from one processor to the next; this cannot.
inline double exponential(double x) {
  const double power = std::clamp(x, -640.0, 640.0) * 1.4426950408889634;
  const int64_t whole = int64_t(power + 1024.5) - 1024;
  const double r = (power - whole) * 0.6931471805599453;
  const uint64_t bits = uint64_t(whole + 1023) << 52;
  double scale;
  std::memcpy(&scale, &bits, sizeof scale);
  return scale *
         (1 + r * (1 + r * (1 / 2. + r * (1 / 6. + r * (1 / 24. + r * (1 / 120. + r / 720))))));
}

// Without a placement all of these are zero, and the library's wire-load model applies.
struct Wires {
  double capacitance_per_um = 0, capacitance_per_pin = 0;
  double cost_per_um = 0;  // In area, to keep the routing short.
  double resistance_per_um = 0, clock_slew = 0;
  bool placed() const { return capacitance_per_um > 0; }
};

// What is kept free of each cell's limits on slew and load, since real wires differ from these.
struct Margins {
  double share = 1;   // Of a limit, that may be used.
  double detour = 0;  // In um of wire.
};

struct Signal {
  double arrival[kLanes], slew[2], load[2];  // Arrival and slew are those at the sinks.
  double length, wire_delay = 0;
  double driver_slew[2] = {}, wire_slew = 0;
  double mean_arrival() const {
    return std::max(arrival[0] + arrival[1], arrival[kLanes - 2] + arrival[kLanes - 1]) / 2;
  }
  double mean_load() const { return (load[0] + load[1]) / 2; }
};

// What one lane at one pin costs.
struct Price {
  double weight = 0;  // Area per ns, at the reference time.
  double reference = 0;
  double delay_per_slew = 0;  // Of the gate behind the pin.
  double slew_weight = 0;     // Area per ns of slew, through that gate's own output slew.
};

class Timing {
 public:
  Timing(Circuit& circuit, Wires wires, Margins margins)
      : wires(wires), margins(margins), circuit_(circuit) {
    for (const Match& match : circuit.library.matches(kVariable[0])) {
      buffer_area_ = std::min(buffer_area_, circuit.library.cells[match.cell].area);
    }
  }

  const Wires wires;
  const Margins margins;
  double strictness = 1;  // Multiplies the cost of passing a limit.

  const Signal& signal(int net) const { return signals_[net]; }
  double softness() const { return softness_; }

  // Times the whole circuit, and returns its period.
  double analyse() {
    grow();
    order_ = circuit_.topological_order();
    period_ = 0;
    for (int g : order_) {
      refresh(g);
      if (circuit_.cell(g).kind != Kind::kCapture) continue;
      for (int lane = 0; lane < kLanes; ++lane)
        period_ = std::max(period_, signals_[g].arrival[lane] / cycles(g, lane));
    }
    return period_;
  }

  const std::vector<int>& order() const { return order_; }

  // Shares out `area_per_ns`. Must follow `analyse`.
  void set_prices(double area_per_ns, double softness) {
    softness_ = softness;
    double total = 0;
    for (int g : order_) {
      if (circuit_.cell(g).kind != Kind::kCapture) continue;
      for (int lane = 0; lane < kLanes; ++lane) total += criticality(g, lane);
    }
    end_weight_ = area_per_ns / total;
    for (auto g = order_.rbegin(); g != order_.rend(); ++g) price_inputs(*g);
  }

  void refresh(int g) {
    signals_[g] = propagate(g, [this](int net) -> const Signal& { return signals_[net]; });
  }

  // The present price of delay at a pin, were it driven by `signal`.
  double weight(Pin pin, const Signal& signal) const {
    double sum = 0;
    for (int lane = 0; lane < kLanes; ++lane) sum += weight(price(pin, lane), signal, lane);
    return sum;
  }

  double weight(int net) const {
    double sum = 0;
    for (Pin sink : circuit_.sinks(net)) sum += weight(sink, signals_[net]);
    return sum;
  }

  // Area per pF on the net, when it was last priced.
  double load_price(int net) const { return load_prices_[net]; }

  // The cost of the given nets as the circuit now stands: their wires, and their sinks elsewhere.
  double cost(const std::vector<int>& nets) {
    grow();
    stamp_ += 2;
    window_.clear();
    for (int net : nets) marks_[net] = stamp_;
    for (int net : nets) {
      if (circuit_.alive(net)) time_in_window(net);
    }
    double sum = 0;
    for (int net : window_) sum += net_cost(net, trial_[net]);
    return sum;
  }

  // Takes over the timing that the last call of `cost` found.
  void adopt() {
    for (int net : window_) signals_[net] = trial_[net];
    for (auto net = window_.rbegin(); net != window_.rend(); ++net) price_inputs(*net);
  }

  double total_length() const {
    double sum = 0;
    for (int g : order_) sum += signals_[g].length;
    return sum;
  }

  // By what share a net passes its limits on load and slew, less the margins; 0 if within them.
  double excess(int net) const { return excess(net, signals_[net]); }

  double worst_excess() const {
    double worst = 0;
    for (int g : order_) worst = std::max(worst, excess(g));
    return worst;
  }

 private:
  static constexpr double kHalfSwing = 0.69;  // An RC stage's delay, in time constants.
  static constexpr double kNever = -1e3;
  // In buffers: for passing a limit at all, and for passing it by as much again.
  static constexpr double kExcessToll = 4, kExcessCost = 100;
  static constexpr double kForbidden = 1e200;

  void grow() {
    const size_t size = circuit_.size();
    if (signals_.size() >= size) return;
    signals_.resize(size), trial_.resize(size), prices_.resize(size);
    load_prices_.resize(size), marks_.resize(size);
  }

  const Price& price(Pin pin, int lane) const {
    return prices_[pin.gate][kLanes * pin.index + lane];
  }

  // Whether a launch or a capture acts at the clock's edge from which the lane's paths start.
  bool has_edge_of(int g, int lane) const {
    return !BOTH_EDGES || circuit_.gate(g).falling == lane / 2;
  }
  double cycles(int capture, int lane) const { return has_edge_of(capture, lane) ? 1 : 0.5; }
  double criticality(int capture, int lane) const {
    const double due = cycles(capture, lane) * period_;
    return exponential((signals_[capture].arrival[lane] - due) / softness_);
  }

  double weight(const Price& price, const Signal& signal, int lane) const {
    const double time = signal.arrival[lane] + price.delay_per_slew * signal.slew[lane % 2];
    return price.weight * exponential((time - price.reference) / softness_);
  }

  double wire_length(int net) const {
    Box box(circuit_.gate(net).at);
    for (Pin sink : circuit_.sinks(net)) box.add(circuit_.gate(sink.gate).at);
    return box.wire_length(circuit_.sinks(net).size() + 1);
  }

  template <typename Inputs>
  Signal propagate(int g, Inputs input) const {
    const Library& library = circuit_.library;
    const Cell& cell = circuit_.cell(g);
    const std::vector<Pin>& sinks = circuit_.sinks(g);
    Signal out{{}, {0, 0}, {0, 0}, wires.placed() ? wire_length(g) : 0};
    std::fill_n(out.arrival, kLanes, kNever);
    out.load[0] = out.load[1] = wires.placed() ? wires.capacitance_per_um * out.length +
                                                     wires.capacitance_per_pin * sinks.size()
                                               : library.wire_load(sinks.size());
    for (Pin sink : sinks) {
      for (int edge : {0, 1})
        out.load[edge] += circuit_.cell(sink.gate).capacitance[sink.index][edge];
    }
    const Position load[2] = {locate(cell.loads, out.load[0]), locate(cell.loads, out.load[1])};
    const double clock_slew = cell.is_port ? 0 : wires.clock_slew;
    Signal clock_edge{{}, {clock_slew, clock_slew}, {0, 0}, 0};
    for (int lane = 0; lane < kLanes; ++lane)
      clock_edge.arrival[lane] = has_edge_of(g, lane) ? 0 : kNever;
    for (const Arc& arc : cell.arcs) {
      const Signal& in = cell.inputs ? input(circuit_.gate(g).inputs[arc.pin]) : clock_edge;
      const Entry entry = arc.at(locate(library.slews, in.slew[arc.from]), load[arc.to]);
      for (int base = 0; base < kLanes; base += 2) {
        double& arrival = out.arrival[base + arc.to];
        arrival = std::max(arrival, in.arrival[base + arc.from] + entry.delay);
      }
      out.driver_slew[arc.to] = std::max(out.driver_slew[arc.to], entry.slew);
    }
    if (!sinks.empty()) {
      // The wire-load model is a star of equal branches. A placed net is something like a chain.
      const double branches = sinks.size();
      const double resistance =
          wires.placed() ? wires.resistance_per_um * out.length / std::sqrt(1 + 2 * branches)
                         : library.wire_resistance(sinks.size()) / (branches * branches);
      out.wire_delay = kHalfSwing * resistance * out.mean_load();
      for (double& arrival : out.arrival) arrival += out.wire_delay;
      // The slew is that of the farthest sink, which at worst is at the end of one long chain.
      const double farthest =
          wires.placed() ? wires.resistance_per_um * out.length / 2 : resistance;
      out.wire_slew = library.slew_per_time_constant * farthest * out.mean_load();
    }
    for (int edge : {0, 1}) {
      const double own = out.driver_slew[edge];
      out.slew[edge] = std::sqrt(own * own + out.wire_slew * out.wire_slew);
    }
    return out;
  }

  void price_inputs(int g) {
    load_prices_[g] = 0;
    for (int base = 0; base < kLanes; base += 2) price_inputs(g, base);
  }

  // For the two lanes from `base` on.
  void price_inputs(int g, int base) {
    const Cell& cell = circuit_.cell(g);
    const Signal& out = signals_[g];
    double weights[2] = {}, slew_weights[2] = {};
    for (int edge : {0, 1}) {
      const int lane = base + edge;
      if (cell.kind == Kind::kCapture)
        weights[edge] = end_weight_ * criticality(g, lane) / cycles(g, lane);
      for (Pin sink : circuit_.sinks(g)) {
        const Price& p = price(sink, lane);
        const double w = weight(p, out, lane);
        weights[edge] += w;
        slew_weights[edge] += w * p.delay_per_slew + p.slew_weight;
      }
    }
    load_prices_[g] += (weights[0] + weights[1]) * cell.resistance;
    if (cell.inputs == 0) return;

    struct Share {
      double size;
      Entry slope;
      bool sets_slew;
    } shares[4 * kMaxInputs];
    double totals[2] = {};
    const auto source = [&](int pin) -> const Signal& {
      return signals_[circuit_.gate(g).inputs[pin]];
    };
    for (size_t i = 0; i < cell.arcs.size(); ++i) {
      const Arc& arc = cell.arcs[i];
      const Signal& in = source(arc.pin);
      const Position slew = locate(circuit_.library.slews, in.slew[arc.from]);
      const Position load = locate(cell.loads, out.load[arc.to]);
      const Entry entry = arc.at(slew, load);
      const double lead = in.arrival[base + arc.from] + entry.delay + out.wire_delay - out.arrival[base + arc.to];
      shares[i] = {exponential(lead / softness_), arc.per_input_slew(slew, load),
                   entry.slew >= out.driver_slew[arc.to]};
      totals[arc.to] += shares[i].size;
    }
    const auto prices = [&](int pin, int edge) -> Price& {
      return prices_[g][kLanes * pin + base + edge];
    };
    for (int i = 0; i < 2 * kMaxInputs; ++i) prices(i / 2, i % 2) = {};
    for (size_t i = 0; i < cell.arcs.size(); ++i) {
      const Arc& arc = cell.arcs[i];
      Price& p = prices(arc.pin, arc.from);
      const double w = std::max(1e-250, weights[arc.to] * shares[i].size / totals[arc.to]);
      p.weight += w;
      p.delay_per_slew += w * shares[i].slope.delay;
      if (shares[i].sets_slew) p.slew_weight += slew_weights[arc.to] * shares[i].slope.slew;
    }
    for (int i = 0; i < 2 * cell.inputs; ++i) {
      Price& p = prices(i / 2, i % 2);
      if (p.weight > 0) p.delay_per_slew /= p.weight;
      p.reference = source(i / 2).arrival[base + i % 2] + p.delay_per_slew * source(i / 2).slew[i % 2];
    }
  }

  bool in_window(int net) const { return marks_[net] >= stamp_; }

  const Signal& time_in_window(int net) {
    if (!in_window(net)) return signals_[net];
    if (marks_[net] == stamp_) {
      ++marks_[net];
      for (int pin = 0; pin < circuit_.cell(net).inputs; ++pin)
        time_in_window(circuit_.input({net, pin}));
      trial_[net] = propagate(net, [this](int in) -> const Signal& {
        return in_window(in) ? trial_[in] : signals_[in];
      });
      window_.push_back(net);
    }
    return trial_[net];
  }

  // The two slews add as squares on average; for a limit, their plain sum is the safe side.
  double excess(int net, const Signal& signal) const {
    const Cell& cell = circuit_.cell(net);
    if (circuit_.sinks(net).empty()) return 0;
    const double slew = std::max(signal.driver_slew[0], signal.driver_slew[1]) + signal.wire_slew;
    const double load = std::max(signal.load[0], signal.load[1]) / margins.share +
                        margins.detour * wires.capacitance_per_um;
    const double max_slew = std::min(circuit_.library.max_slew, margins.share * cell.max_slew);
    return std::max({slew / max_slew, load / cell.max_load, 1.0}) - 1;
  }

  double net_cost(int net, const Signal& signal) const {
    double sum = wires.cost_per_um * signal.length;
    if (const double over = excess(net, signal))
      sum += strictness * buffer_area_ * (kExcessToll + kExcessCost * over);
    int ports = circuit_.cell(net).is_port;
    for (Pin sink : circuit_.sinks(net)) {
      ports += circuit_.cell(sink.gate).is_port;
      if (in_window(sink.gate)) continue;
      for (int lane = 0; lane < kLanes; ++lane) {
        const Price& p = price(sink, lane);
        sum += softness_ * weight(p, signal, lane) + p.slew_weight * signal.slew[lane % 2];
      }
    }
    return ports > 1 ? kForbidden : sum;  // Two ports on one net are a short to LVS.
  }

  Circuit& circuit_;
  std::vector<Signal> signals_, trial_;
  std::vector<std::array<Price, kLanes * kMaxInputs>> prices_;
  std::vector<double> load_prices_;
  std::vector<int> order_, window_;
  std::vector<uint64_t> marks_;
  uint64_t stamp_ = 0;
  double period_ = 0, softness_ = 1, end_weight_ = 0, buffer_area_ = 1e300;
};
