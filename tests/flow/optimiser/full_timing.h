// Timing from nothing but the list of gates: no lists of sinks, and no earlier result.
#pragma once

#include "require.h"
#include "timing.h"

inline bool is_close(double a, double b) { return std::abs(a - b) <= 1e-9 * (1 + std::abs(b)); }

class FullTiming {
 public:
  // `order` has every gate after its drivers.
  FullTiming(const Circuit& circuit, const Wires& wires, const std::vector<int>& order)
      : circuit_(circuit), wires_(wires), signals_(circuit.size()), fanouts_(circuit.size()) {
    std::vector<Box> boxes;
    for (const Gate& gate : circuit.snapshot()) boxes.emplace_back(gate.at);
    for (int g : order) {
      area += circuit.cell(g).area;
      for (int pin = 0; pin < circuit.cell(g).inputs; ++pin) {
        const int net = circuit.input({g, pin});
        ++fanouts_[net];
        boxes[net].add(circuit.gate(g).at);
        for (int edge : {0, 1}) signals_[net].load[edge] += circuit.cell(g).capacitance[pin][edge];
      }
    }
    for (int g : order) {
      time(g, wires.placed() ? boxes[g].wire_length(fanouts_[g] + 1) : 0);
      if (circuit.cell(g).kind == Kind::kCapture)
        period = std::max({period, signals_[g].arrival[0], signals_[g].arrival[1]});
    }
  }

  double area = 0, period = 0;

  void check_load(int g, const Signal& signal) const {
    require(circuit_.sinks(g).size() == size_t(fanouts_[g]), "timing: a wrong fan-out", g);
    require(is_close(signal.length, signals_[g].length), "timing: a wrong wire length", g);
    for (int edge : {0, 1})
      require(is_close(signal.load[edge], signals_[g].load[edge]), "timing: a wrong load", g);
  }

  void check(int g, const Signal& signal) const {
    check_load(g, signal);
    for (int edge : {0, 1}) {
      require(is_close(signal.slew[edge], signals_[g].slew[edge]), "timing: a wrong slew", g);
      require(is_close(signal.arrival[edge], signals_[g].arrival[edge]), "timing: a wrong arrival",
              g);
    }
  }

  // With the wire's slew added in full, and at the given share of the cell's limits.
  void check_limits(int g, double share) const {
    const Cell& cell = circuit_.cell(g);
    const Signal& signal = signals_[g];
    for (int edge : {0, 1}) {
      require(signal.load[edge] <= share * cell.max_load, "limits: too much load", g);
      require(signal.driver_slew[edge] + signal.wire_slew <= share * cell.max_slew,
              "limits: too slow an edge", g);
    }
  }

 private:
  void time(int g, double length) {
    const Library& library = circuit_.library;
    const Cell& cell = circuit_.cell(g);
    const int fanout = fanouts_[g];
    Signal& out = signals_[g];
    out.length = length;
    double wire = library.wire_load(fanout), resistance = 0;
    if (wires_.placed()) {
      wire = wires_.capacitance_per_um * length + wires_.capacitance_per_pin * fanout;
      resistance = wires_.resistance_per_um * length / std::sqrt(1 + 2 * fanout);
    } else if (fanout) {
      resistance = library.wire_resistance(fanout) / fanout / fanout;
    }
    for (int edge : {0, 1}) out.load[edge] += wire, out.arrival[edge] = kNever;
    for (const Arc& arc : cell.arcs) {
      double arrival = 0, slew = cell.is_port ? 0 : wires_.clock_slew;
      if (cell.kind != Kind::kLaunch) {
        const Signal& in = signals_[circuit_.input({g, arc.pin})];
        arrival = in.arrival[arc.from], slew = in.slew[arc.from];
      }
      const Entry entry = arc.at(locate(library.slews, slew), locate(cell.loads, out.load[arc.to]));
      out.arrival[arc.to] = std::max(out.arrival[arc.to], arrival + entry.delay);
      out.driver_slew[arc.to] = std::max(out.driver_slew[arc.to], entry.slew);
    }
    for (double& arrival : out.arrival) arrival += 0.69 * resistance * out.mean_load();
    const double farthest = wires_.placed() ? wires_.resistance_per_um * length / 2 : resistance;
    out.wire_slew = library.slew_per_time_constant * farthest * out.mean_load();
    for (int edge : {0, 1}) out.slew[edge] = std::hypot(out.driver_slew[edge], out.wire_slew);
  }

  static constexpr double kNever = -1e3;  // The arrival of a constant.

  const Circuit& circuit_;
  const Wires wires_;
  std::vector<Signal> signals_;
  std::vector<int> fanouts_;
};
