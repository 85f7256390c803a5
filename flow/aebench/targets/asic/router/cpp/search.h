// The cheapest path on the grid, by A*. Costs are in um of wire.
#pragma once

#include <limits>

#include "usage.h"

struct Prices {
  float via = 0, wrong_way = 0;  // The second is a factor.
  float claim = 0, history = 0;  // For each other net's claim on a part, and each earlier conflict.
  float greed = 0;               // Above 1, the search is faster and may miss the cheapest path.
  float weight = 0;              // The net's own, for each fF.
  float top_toll = 0;            // For each um on the top metal.
};

class Search {
 public:
  // What a node is to the net: these, or the number of one of its pieces.
  static constexpr int kFree = -1, kClosed = -2;

  struct Goal {
    Point aim;
    int metal;
    Rect window;
    int pin = -1;     // Its accesses end the search, as does any piece of the net.
    int jumper = -1;  // In place of these, a short run on this metal does.
  };

  struct Path {
    std::vector<int> edges;
    int first_access = -1, last_access = -1, end = -1;
  };

  explicit Search(const Usage& usage)
      : pieces(usage.grid.nodes(), kFree),
        usage_(usage),
        grid_(usage.grid),
        states_(2 * grid_.nodes()) {}

  std::vector<int> pieces;
  Prices prices;

  float cost(int part) const {
    const float contest = contest_cost(part);
    if (!usage_.is_edge(part)) return contest + usage_.access(part).cost;
    const int node = Grid::start(part);
    return contest + plain_cost(grid_.metal(node), Grid::axis(part)) +
           (usage_.is_along(part) ? coupling_cost(node) : 0);
  }

  void begin(const Goal& goal) {
    goal_ = goal, heap_.clear(), sources_.clear();
    if (++stamp_ == 1 << kStampBits) std::ranges::fill(states_, State{}), stamp_ = 1;
    lines_ = grid_.lines_in(goal.window);
    const Point corner = grid_.point(0, 0);
    aim_x_ = 1.0f * (goal.aim.x - corner.x) / grid_.pitch.x;
    aim_y_ = 1.0f * (goal.aim.y - corner.y) / grid_.pitch.y;
    plain_.resize(grid_.metals);
    for (int m = 0; m < grid_.metals; ++m)
      plain_[m] = {plain_cost(m, kEast), plain_cost(m, kNorth), plain_cost(m, kUp)};
    // A usual wire has a neighbour on one side.
    float usual = std::numeric_limits<float>::max();
    for (const Metal& metal : grid_.problem.metals)
      usual = std::min<float>(usual, metal.ground + metal.coupling[0] / 2);
    const float per_um = goal.jumper < 0 ? prices.greed * (1 + prices.weight * usual) : 0;
    guess_ = {float(per_um * grid_.length_um(kEast)), float(per_um * grid_.length_um(kNorth)),
              plain_[0][kUp]};
  }

  void start_at(int node) { start(node, 0, kOnNet, 0); }

  void start_from(int pin) {
    for (auto [part, end] = usage_.accesses_of(pin); part < end; ++part) {
      const int node = usage_.access(part).node;
      if (pieces[node] == kClosed || (pieces[node] != kFree && goal_.jumper >= 0)) continue;
      start(node, cost(part), kOnPin, run_owed(grid_.metal(node))), sources_.push_back(part);
    }
  }

  // Nothing if the window holds no path. The path does not touch the piece `own` again.
  std::optional<Path> run(int own) {
    std::vector<int> ends;
    float least = std::numeric_limits<float>::max(), best = least;
    if (goal_.pin >= 0) {
      for (auto [part, end] = usage_.accesses_of(goal_.pin); part < end; ++part)
        ends.push_back(part), least = std::min(least, cost(part));
    }
    Path path;
    int last = -1;
    while (!heap_.empty() && heap_.front().first < best) {
      std::ranges::pop_heap(heap_, std::greater());
      const int id = heap_.back().second, node = id / 2;
      heap_.pop_back();
      State& state = states_[id];
      if (state.done) continue;
      state.done = true;
      const int m = grid_.metal(node);
      if (goal_.jumper < 0 ? pieces[node] >= 0 && pieces[node] != own
                           : m == goal_.jumper && grid_.on_track(node) && !state.owed) {
        last = id, path.last_access = -1;
        break;
      }
      for (int part : ends) {
        if (usage_.access(part).node != node || state.owed) continue;
        const float total = state.cost + cost(part) - least;
        if (total < best) best = total, last = id, path.last_access = part;
      }
      expand(id, m, own);
    }
    if (last < 0) return std::nullopt;
    path.end = last / 2;
    for (; states_[last].move < kOnNet; last = before(last))
      path.edges.push_back(Grid::edge(std::min(last, before(last)) / 2, states_[last].move / 2));
    for (int part : sources_) {
      if (usage_.access(part).node == last / 2) path.first_access = part;
    }
    return path;
  }

 private:
  // Lower moves are twice their axis, plus one if they go backwards.
  static constexpr int kOnNet = 6, kOnPin = 7;

  static constexpr int kStampBits = 23;

  // A node has two: the second for a path that still owes its metal some steps, for the least area.
  struct State {
    float cost;
    uint32_t stamp : kStampBits, move : 3, owed : 4, owed_before : 1, done : 1;
  };

  float contest_cost(int part) const {
    const auto [claims, history] = usage_.parts[part];
    const float past = prices.history * history;
    return past + claims * (prices.claim + past);
  }

  float plain_cost(int m, int axis) const {
    if (axis == kUp) return prices.via + prices.weight * grid_.problem.via_capacitance;
    const float room = axis == grid_.along(m) ? 1 : prices.wrong_way;
    const float toll = m + 1 == grid_.metals ? prices.top_toll : 0;
    const Metal& metal = grid_.problem.metals[m];
    const float load = metal.ground + (axis == grid_.along(m) ? 0 : 2 * metal.coupling[0]);
    return grid_.length_um(axis) * (room + toll + prices.weight * load);
  }

  float coupling_cost(int node) const {
    const auto [own, others] = usage_.couplings[node];
    return prices.weight * own + others;
  }

  int before(int id) const {
    const int move = states_[id].move;
    return 2 * (id / 2 + (move % 2 ? 1 : -1) * grid_.step[move / 2]) + states_[id].owed_before;
  }

  int run_owed(int m) const { return std::max(grid_.least_run[m], m == goal_.jumper ? 2 : 0); }

  void expand(int id, int m, int own) {
    const State here = states_[id];
    const int node = id / 2, column = node % grid_.columns, row = node / grid_.columns % grid_.rows;
    const int top = goal_.jumper < 0 ? grid_.metals - 1 : goal_.jumper;
    const bool open[6] = {column<lines_.right, column> lines_.left,
                          row<lines_.top, row> lines_.bottom, !here.owed && m < top,
                          !here.owed && m > 0};
    for (uint32_t move = 0; move < 6; ++move) {
      if (!open[move] || (move ^ 1) == here.move) continue;
      const int axis = move / 2, sign = move % 2 ? -1 : 1;
      const int next = node + sign * grid_.step[axis], from = std::min(node, next);
      const int edge = Grid::edge(from, axis);
      if (usage_.parts[edge].history == Usage::kBlocked) continue;
      const int piece = pieces[next];
      if (piece != kFree && (piece == kClosed || piece == own || goal_.jumper >= 0)) continue;
      const float added =
          contest_cost(edge) + plain_[m][axis] + (axis == grid_.along(m) ? coupling_cost(from) : 0);
      const uint32_t owed = axis == kUp ? run_owed(m + sign) : std::max(0, here.owed - 1);
      reach(next, {here.cost + added, stamp_, move, owed, here.owed > 0, false},
            column + sign * (axis == kEast), row + sign * (axis == kNorth),
            m + sign * (axis == kUp));
    }
  }

  void start(int node, float cost, uint32_t move, uint32_t owed) {
    reach(node, {cost, stamp_, move, owed, false, false}, node % grid_.columns,
          node / grid_.columns % grid_.rows, grid_.metal(node));
  }

  void reach(int node, State found, int column, int row, int m) {
    const int id = 2 * node + (found.owed > 0);
    for (const State& known : {states_[id], states_[2 * node]}) {
      if (known.stamp == stamp_ && (known.done || known.cost <= found.cost)) return;
    }
    states_[id] = found;
    const float ahead = guess_[kEast] * std::abs(column - aim_x_) +
                        guess_[kNorth] * std::abs(row - aim_y_) +
                        guess_[kUp] * std::abs(m - goal_.metal);
    heap_.push_back({found.cost + ahead, id});
    std::ranges::push_heap(heap_, std::greater());
  }

  const Usage& usage_;
  const Grid& grid_;
  std::vector<State> states_;
  std::vector<std::pair<float, int>> heap_;
  std::vector<int> sources_;
  std::vector<std::array<float, 3>> plain_;
  std::array<float, 3> guess_;
  Goal goal_;
  Rect lines_;
  float aim_x_ = 0, aim_y_ = 0;
  uint32_t stamp_ = 0;
};
