// The centre lines of a net's wires. The extractor needs them as a tree: it loses a via that lies
// on two overlapping wires, or on a loop.
#pragma once

#include <map>
#include <tuple>
#include <utility>

#include "problem.h"

struct Wire {
  int layer;
  Point from, to;

  Rect line() const { return Rect::between(from, to); }
};

struct PlacedVia {
  int via;
  Point at;
};

// Makes one wire of those that overlap on one line.
inline std::vector<Wire> merged(std::vector<Wire> wires) {
  const auto track = [](const Wire& w) {
    const bool vertical = w.from.x == w.to.x;
    return std::tuple(w.layer, vertical, vertical ? w.from.x : w.from.y);
  };
  const auto along = [](Point p) { return p.x + p.y; };
  for (Wire& wire : wires) {
    if (along(wire.to) < along(wire.from)) std::swap(wire.from, wire.to);
  }
  std::ranges::stable_sort(wires, {},
                           [&](const Wire& w) { return std::pair(track(w), along(w.from)); });
  std::vector<Wire> kept;
  for (const Wire& wire : wires) {
    if (kept.empty() || track(kept.back()) != track(wire) ||
        along(kept.back().to) < along(wire.from)) {
      kept.push_back(wire);
    } else {
      kept.back().to = std::ranges::max(kept.back().to, wire.to, {}, along);
    }
  }
  return kept;
}

// A point on a loop, if merged wires and their vias have one. On the shortest wire of the loop,
// which is likely to be the way from a pin.
inline std::optional<Point> loop_in(const Problem& problem, std::vector<Wire> wires,
                                    const std::vector<PlacedVia>& vias) {
  // Each junction points to another that it is joined to, and one of them to itself.
  using Junction = std::tuple<int, int, int>;
  std::map<Junction, Junction> parents;
  const auto root = [&](Junction j) {
    while (parents.try_emplace(j, j).first->second != j) j = parents[j] = parents[parents[j]];
    return j;
  };
  const auto join = [&](Junction a, Junction b) {
    a = root(a), b = root(b), parents[a] = b;
    return a != b;
  };
  for (const auto& [via, at] : vias) {
    const int cut = problem.vias[via].cut;
    if (!join({cut - 1, at.x, at.y}, {cut + 1, at.x, at.y})) return at;
  }
  for (const Wire& a : wires) {
    for (const Wire& b : wires) {
      if (&a >= &b || a.layer != b.layer || !a.line().near(b.line(), 1)) continue;
      const Point at = a.line().meet(b.line()).centre();
      root({a.layer, at.x, at.y});
    }
  }
  std::ranges::stable_sort(wires, std::greater(),
                           [](const Wire& w) { return distance(w.from, w.to); });
  for (const auto& [layer, from, to] : wires) {
    std::optional<Junction> before;
    const auto end = parents.upper_bound({layer, to.x, to.y});
    for (auto each = parents.lower_bound({layer, from.x, from.y}); each != end; ++each) {
      const Point at{std::get<1>(each->first), std::get<2>(each->first)};
      if (!Rect::between(from, to).contains(at)) continue;
      if (before && !join(*before, each->first)) return at;
      before = each->first;
    }
  }
  return std::nullopt;
}
