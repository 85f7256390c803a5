// Routing by negotiation (McMurchie and Ebeling, "PathFinder", FPGA 1995). Nets may overlap at a
// price. Each conflict makes its place dearer, and the nets there are routed again, until none is
// left.
//
// A net also pays for its capacitance, times its weight, and for what it adds to its neighbours'.
// So critical nets go straight, and others keep away from them.
#pragma once

#include <cstdio>
#include <random>

#include "antenna.h"
#include "drawing.h"
#include "joining.h"

class Router {
 public:
  struct Net {
    Route route;
    std::vector<int> parts;     // Those that it has taken.
    std::vector<Point> faults;  // Against the rules within one net.
    float weight = 0;           // In um of wire for each fF.
    int failures = 0;
  };

  Router(const Problem& problem, uint64_t seed)
      : nets(problem.nets),
        grid_(problem),
        usage_(grid_),
        search_(usage_),
        numbers_(grid_.nodes(), -1),
        joining_(usage_, search_, numbers_),
        random_(seed) {
    search_.prices = {.via = 1.2, .wrong_way = 3, .history = 0.4, .greed = 1.15};
    for (size_t pin = 0; pin < problem.pins.size(); ++pin)
      nets[problem.pins[pin].net].route.terminals.push_back({int(pin)});
    for (int n = 0; n < problem.nets; ++n) order_.push_back(n);
  }

  std::vector<Net> nets;

  void weigh(int n, float weight) {
    Net& net = nets[n];
    usage_.take(net.parts, net.weight, -1);
    usage_.take(net.parts, net.weight = weight, 1);
  }

  // Routes the nets from the start, the heaviest first, with this price for a claim. A net keeps
  // its route if that is cheaper.
  void sweep(float claim) {
    search_.prices.claim = claim;
    std::ranges::stable_sort(order_, std::greater(), [this](int n) { return nets[n].weight; });
    for (int n : order_) {
      Net& net = nets[n];
      lift(net);
      const Net before = net;
      const float cost_before = cost(net);
      net.route.clear(), net.route.top_toll = 0;
      for (Terminal& terminal : net.route.terminals) terminal.jumper = -1;
      complete(net, kMarginUm);
      if (!before.parts.empty() && cost(net) >= cost_before) net = before;
      usage_.take(net.parts, net.weight, 1);
    }
  }

  // Returns the number of nets that are still in conflict.
  int negotiate(float claim) {
    const int patience = std::max<int>(kPatience, nets.size());
    int least = nets.size() + 1, stalled = 0;
    for (int round = 0;; ++round) {
      const int left = conflicts();
      if (round % 10 == 0 || !left)
        std::fprintf(stderr, "Round %d: %d nets in conflict\n", round, left);
      stalled = left < 0.9 * least ? 0 : stalled + 1;
      if (!stalled) least = left;
      if (!left || round == kRounds || stalled * left > patience) return left;
      // Where there is no room to keep wires apart, a legal route matters more than a fast one.
      if (stalled * left > patience / 8) {
        for (int n : order_) weigh(n, nets[n].weight * kWeightDecay);
      }
      search_.prices.claim = claim = std::min(claim * kClaimGrowth, kMostClaim);
      for (size_t i = 1; i < order_.size(); ++i) std::swap(order_[i], order_[random_() % (i + 1)]);
      for (int n : order_) mend(nets[n]);
    }
  }

  double capacitance(const Net& net) const {
    double sum = 0;
    for (int part : net.parts) sum += usage_.capacitance(part);
    return sum;
  }

  Drawing drawing(const Net& net) { return Drawing(usage_, net.route, numbers_); }

 private:
  static constexpr int kMarginUm = 8, kRipUpUm = 3, kRipUpDoublings = 5, kAntennaTries = 8;
  // Negotiation also ends when so many nets, and as many as the design has, have been routed again
  // without a tenth fewer conflicts.
  static constexpr int kRounds = 1000, kPatience = 4000;
  static constexpr float kFaultCost = 5, kClaimGrowth = 1.15, kMostClaim = 12, kWeightDecay = 0.8;

  bool in_conflict(int part) const { return usage_.parts[part].claims > 1; }

  // Where a net is in conflict with another, or with itself.
  std::vector<Point> trouble(const Net& net) const {
    std::vector<Point> points = net.faults;
    for (int part : net.parts) {
      if (in_conflict(part)) points.push_back(grid_.point(usage_.node_of(part)));
    }
    return points;
  }

  int conflicts() const {
    return std::ranges::count_if(nets, [this](const Net& net) { return !trouble(net).empty(); });
  }

  void lift(const Net& net) {
    usage_.take(net.parts, net.weight, -1);
    search_.prices.weight = net.weight, search_.prices.top_toll = 0;
  }

  // Of a net that is lifted.
  float cost(const Net& net) {
    search_.prices.top_toll = 0;
    float sum = kFaultCost * net.faults.size();
    for (int part : net.parts) sum += search_.cost(part);
    return sum;
  }

  bool within(int part, const std::vector<Point>& points, int radius) const {
    const Point at = grid_.point(usage_.node_of(part));
    return std::ranges::any_of(points, [&](Point p) {
      return std::max(std::abs(p.x - at.x), std::abs(p.y - at.y)) <= radius;
    });
  }

  // Routes a net again around its trouble. The more often that fails, the further it may reach.
  void mend(Net& net) {
    const std::vector<Point> points = trouble(net);
    if (points.empty()) return;
    for (int part : net.parts) {
      if (in_conflict(part) ||
          within(part, net.faults, 3 * std::max(grid_.pitch.x, grid_.pitch.y) / 2))
        usage_.blame(part);
    }
    lift(net);
    const int radius_um = kRipUpUm << random_() % std::min(kRipUpDoublings, 1 + ++net.failures / 2);
    const auto ripped = [&](int part) {
      return within(part, points, radius_um * grid_.problem.per_um);
    };
    std::erase_if(net.route.trunk, ripped);
    for (Terminal& terminal : net.route.terminals) {
      if (ripped(terminal.access) || std::ranges::any_of(terminal.lead, ripped)) terminal.release();
    }
    complete(net, 3 + radius_um / 2);
    usage_.take(net.parts, net.weight, 1);
  }

  void complete(Net& net, int margin_um) {
    Route& route = net.route;
    std::optional<Antenna> antenna;
    for (int tries = 1;; ++tries) {
      search_.prices.top_toll = route.top_toll;
      joining_.complete(route, margin_um * grid_.problem.per_um);
      antenna = find_antenna(usage_, route, numbers_);
      if (!antenna || tries == kAntennaTries) break;
      if (antenna->metal + 1 == grid_.metals) {
        route.clear(), route.top_toll = 2 * route.top_toll + 1 + net.weight / 8;
        continue;
      }
      for (Terminal* gate : antenna->gates) {
        const Point at = usage_.access(gate->access).at;
        std::erase_if(route.trunk,
                      [&](int edge) { return within(edge, {at}, 2 * grid_.problem.per_um); });
        gate->release(), gate->jumper = antenna->metal + 1;
      }
    }
    net.parts = route.parts();
    net.faults = drawing(net).faults;
    if (antenna) net.faults.push_back(usage_.access(antenna->gates[0]->access).at);
  }

  Grid grid_;
  Usage usage_;
  Search search_;
  std::vector<int> numbers_, order_;
  Joining joining_;
  std::mt19937_64 random_;
};
