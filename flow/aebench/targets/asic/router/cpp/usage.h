// What the nets use, and what that makes each edge and access cost.
//
// Edges and accesses are parts, numbered in that order. A net claims the parts that are too close
// to its own. It is in conflict where another net claims a part that it uses.
#pragma once

#include <span>

#include "access.h"

class Usage {
 public:
  static constexpr uint16_t kBlocked = 0xffff;

  struct Part {
    uint16_t claims = 0;
    uint16_t history = 0;  // Of conflicts, or kBlocked.
  };

  // Of the edge along its metal at a node: the fF that the wires beside it would add, and the sum
  // of these, each times its net's weight.
  struct Coupling {
    float own = 0, others = 0;
  };

  explicit Usage(const Grid& grid) : grid(grid), parts(grid.edges()), couplings(grid.nodes()) {
    block();
    const AccessFinder finder(grid);
    for (size_t pin = 0; pin < grid.problem.pins.size(); ++pin) {
      first_access_.push_back(accesses_.size());
      std::ranges::copy(finder.find(pin), std::back_inserter(accesses_));
    }
    first_access_.push_back(accesses_.size());
    parts.resize(grid.edges() + accesses_.size());
    find_clashes();
  }

  const Grid& grid;
  std::vector<Part> parts;
  std::vector<Coupling> couplings;

  bool is_edge(int part) const { return part < grid.edges(); }
  const Access& access(int part) const { return accesses_[part - grid.edges()]; }
  int node_of(int part) const { return is_edge(part) ? Grid::start(part) : access(part).node; }
  bool is_along(int part) const {
    return is_edge(part) && Grid::axis(part) == grid.along(grid.metal(Grid::start(part)));
  }

  // The first of a pin's accesses, and the one after its last.
  std::pair<int, int> accesses_of(int pin) const {
    return {grid.edges() + first_access_[pin], grid.edges() + first_access_[pin + 1]};
  }

  // Adds a net with a `sign` of 1, and removes it with -1. It claims no part twice.
  void take(const std::vector<int>& used, float weight, int sign) {
    const auto claim = [&](int part) {
      uint16_t& claims = parts[part].claims;
      if (claims & kSeen) return;
      claims = (claims + sign) | kSeen;
      seen_.push_back(part);
    };
    for (int part : used) {
      if (is_edge(part)) {
        for (int offset : grid.clashes(part)) claim(part + offset);
      }
      for (int i = first_clash_[part]; i < first_clash_[part + 1]; ++i) claim(clashes_[i]);
      if (is_along(part)) couple(Grid::start(part), weight, sign);
    }
    for (int part : seen_) parts[part].claims &= ~kSeen;
    seen_.clear();
  }

  void blame(int part) {
    if (parts[part].history < kBlocked - 1) ++parts[part].history;
  }

  // In fF, with the wires that are now beside it.
  float capacitance(int part) const {
    if (!is_edge(part) || Grid::axis(part) == kUp) return grid.problem.via_capacitance;
    const int node = Grid::start(part);
    const Metal& metal = grid.problem.metals[grid.metal(node)];
    return metal.ground * grid.length_um(Grid::axis(part)) +
           (is_along(part) ? couplings[node].own : 0);
  }

 private:
  static constexpr uint16_t kSeen = 0x8000;

  void couple(int node, float weight, int sign) {
    const int m = grid.metal(node);
    for (int tracks : {1, 2}) {
      const float added =
          sign * grid.problem.metals[m].coupling[tracks - 1] * grid.length_um(grid.along(m));
      for (int side : {-tracks, tracks}) {
        Coupling& other = couplings[node + side * grid.across[m]];
        other.own += added, other.others += weight * added;
      }
    }
  }

  void block() {
    for (int edge = 0; edge < grid.edges(); ++edge)
      parts[edge].history = grid.usable(edge) ? 0 : kBlocked;
    const auto close = [this](int edge) {
      if (parts[edge].history != kBlocked && is_along(edge)) couple(Grid::start(edge), 0, 1);
      parts[edge].history = kBlocked;
    };
    for (const Shape& shape : grid.problem.obstacles) grid.edges_near(shape, close);
    for (const Pin& pin : grid.problem.pins) {
      for (const Shape& shape : pin.shapes) grid.edges_near(shape, close);
    }
  }

  // Lists the clashes that an access has part in, both ways round.
  void find_clashes() {
    const Problem& problem = grid.problem;
    ShapeIndex index(problem.die, problem.layers.size(), problem.per_um);
    for (size_t part = grid.edges(); part < parts.size(); ++part) {
      for (const Shape& shape : access(part).shapes(grid)) index.add(shape, part);
    }
    std::vector<std::pair<int, int>> pairs;
    std::vector<int> found;
    for (size_t part = grid.edges(); part < parts.size(); ++part) {
      found.clear();
      for (const Shape& shape : access(part).shapes(grid)) {
        grid.edges_near(shape, [&](int edge) {
          if (parts[edge].history != kBlocked) found.push_back(edge);
        });
        index.near(shape, problem.layers[shape.layer].spacing,
                   [&](const Rect&, int other) { found.push_back(other); });
      }
      std::ranges::sort(found);
      for (int other : std::span(found.begin(), std::unique(found.begin(), found.end()))) {
        pairs.push_back({part, other});
        if (is_edge(other)) pairs.push_back({other, part});
      }
    }
    first_clash_.assign(parts.size() + 1, 0);
    for (const auto& [part, other] : pairs) ++first_clash_[part];
    for (size_t part = 0; part < parts.size(); ++part) first_clash_[part + 1] += first_clash_[part];
    clashes_.resize(pairs.size());
    for (const auto& [part, other] : pairs) clashes_[--first_clash_[part]] = other;
  }

  std::vector<Access> accesses_;
  std::vector<int> first_access_, first_clash_, clashes_, seen_;
};
