// The antenna rule. While a metal is etched, each of its wires charges the gates that it reaches
// through the metals below. So its outline is limited, and more so if it reaches no diffusion yet.
#pragma once

#include "net.h"

struct Antenna {
  int metal;
  std::vector<Terminal*> gates;
};

// One on the lowest metal that has any.
inline std::optional<Antenna> find_antenna(const Usage& usage, Route& route,
                                           std::vector<int>& numbers) {
  const Grid& grid = usage.grid;
  const Problem& problem = grid.problem;
  const std::vector<int> edges = route.edges();
  struct Sums {
    double outline = 0, gate_area = 0;
    bool has_diffusion = false;
  };
  Nodes nodes(numbers);
  for (int edge : edges) nodes.number(Grid::start(edge)), nodes.number(grid.end(edge));
  const auto node_of = [&](const Terminal& t) { return usage.access(t.access).node; };
  for (const Terminal& terminal : route.terminals) nodes.number(node_of(terminal));
  for (int m = 0; m < grid.metals; ++m) {
    for (int edge : edges) {
      if (grid.metal(grid.end(edge)) == m) nodes.join(Grid::start(edge), grid.end(edge));
    }
    // What a pad or the end of a wire adds at most.
    const double pad_um = 8.0 * problem.layers[problem.metals[m].layer].width / problem.per_um;
    std::vector<Sums> sums(nodes.all.size());
    for (int edge : edges) {
      const int axis = Grid::axis(edge),
                node = grid.metal(Grid::start(edge)) == m ? Grid::start(edge) : grid.end(edge);
      if (grid.metal(node) == m)
        sums[nodes.root(node)].outline += axis == kUp ? pad_um : 2 * grid.length_um(axis);
    }
    for (const Terminal& terminal : route.terminals) {
      const Pin& pin = problem.pins[terminal.pin];
      const Access& access = usage.access(terminal.access);
      Sums& sum = sums[nodes.root(access.node)];
      sum.gate_area += pin.gate_area, sum.has_diffusion |= pin.has_diffusion;
      if (grid.metal(access.node) == m)
        sum.outline += pad_um + 4.0 * distance(access.at, grid.point(access.node)) / problem.per_um;
    }
    for (size_t root = 0; root < sums.size(); ++root) {
      const auto [outline, gate_area, has_diffusion] = sums[root];
      if (gate_area == 0 || outline <= gate_area * problem.metals[m].antenna[has_diffusion])
        continue;
      Antenna antenna{m, {}};
      for (Terminal& terminal : route.terminals) {
        if (problem.pins[terminal.pin].gate_area > 0 && nodes.root(node_of(terminal)) == int(root))
          antenna.gates.push_back(&terminal);
      }
      return antenna;
    }
  }
  return std::nullopt;
}
