// Makes a tree of what is left of a net's route, by joining the nearest piece or pin each time.
#pragma once

#include <utility>

#include "net.h"
#include "search.h"

// Fixed shapes leave no way to a pin near this point.
struct ShutIn {
  Point at;
};

class Joining {
 public:
  Joining(const Usage& usage, Search& search, std::vector<int>& numbers)
      : usage_(usage), grid_(usage.grid), search_(search), numbers_(numbers) {}

  // A path may leave the box around its ends by `margin`.
  void complete(Route& route, int margin) {
    margin_ = margin;
    for (const Terminal& terminal : route.terminals) {
      if (const auto [first, end] = usage_.accesses_of(terminal.pin); first == end)
        throw ShutIn{grid_.problem.pins[terminal.pin].shapes.at(0).rect.centre()};
    }
    mark_pieces(route);
    for (Terminal& terminal : route.terminals) {
      if (terminal.jumper >= 0 && terminal.access < 0) make_lead(terminal);
    }
    for (Terminal& terminal : route.terminals) {
      if (terminal.access >= 0) {
        ends_.push_back({grid_.point(terminal.tip), grid_.metal(terminal.tip),
                         search_.pieces[terminal.tip], nullptr});
      } else {
        const auto [first, end] = usage_.accesses_of(terminal.pin);
        Rect box = Rect::between(usage_.access(first).at, usage_.access(first).at);
        for (int part = first; part < end; ++part) {
          const Point at = usage_.access(part).at;
          box = {std::min(box.left, at.x), std::min(box.bottom, at.y), std::max(box.right, at.x),
                 std::max(box.top, at.y)};
        }
        const int node = usage_.access(first).node;
        ends_.push_back({usage_.access(first).via < 0 ? grid_.point(node) : box.centre(),
                         grid_.metal(node), -1, &terminal});
      }
    }
    grow(route, ends_[ends_.size() - route.terminals.size()]);
    for (int node : marked_) search_.pieces[node] = Search::kFree;
    marked_.clear(), ends_.clear(), members_.clear(), tree_.clear();
    prune(route);
  }

 private:
  // A place at which a piece can be joined, or a pin without an access.
  struct End {
    Point at;
    int metal, piece;
    Terminal* open;
    int distance = std::numeric_limits<int>::max();  // To the tree, and to which point of it.
    Point nearest = {};
  };

  void mark(int node, int piece) {
    search_.pieces[node] = piece, marked_.push_back(node);
    if (piece < 0) return;
    if (members_.size() <= size_t(piece)) members_.resize(piece + 1);
    members_[piece].push_back(node);
  }

  void close_lead(const Terminal& terminal) {
    for (int edge : terminal.lead) {
      for (int node : {Grid::start(edge), grid_.end(edge)}) {
        if (node != terminal.tip) mark(node, Search::kClosed);
      }
    }
  }

  void mark_pieces(const Route& route) {
    Nodes nodes(numbers_);
    for (int edge : route.trunk) nodes.join(Grid::start(edge), grid_.end(edge));
    for (const Terminal& terminal : route.terminals) {
      if (terminal.access >= 0) nodes.number(terminal.tip), close_lead(terminal);
    }
    for (size_t n = 0; n < nodes.all.size(); ++n) {
      const int node = nodes.all[n];
      mark(node, nodes.root(node));
      if (nodes.degrees[n] == 1)
        ends_.push_back({grid_.point(node), grid_.metal(node), nodes.root(node), nullptr});
    }
  }

  template <typename Start>
  Search::Path find(Search::Goal goal, int own, Start start) {
    for (int margin = margin_;; margin *= 4) {
      goal.window = goal.window.grown(margin);
      search_.begin(goal), start();
      if (const auto path = search_.run(own)) return *path;
      if (goal.window.contains(grid_.problem.die)) throw ShutIn{goal.aim};
    }
  }

  void make_lead(Terminal& terminal) {
    const Point at = usage_.access(usage_.accesses_of(terminal.pin).first).at;
    const auto path = find({at, terminal.jumper, Rect::between(at, at), -1, terminal.jumper},
                           Search::kClosed, [&] { search_.start_from(terminal.pin); });
    terminal.access = path.first_access, terminal.lead = path.edges, terminal.tip = path.end;
    close_lead(terminal);
    mark(terminal.tip, members_.size());
  }

  void adopt(int node) {
    mark(node, own_), tree_.push_back(node);
    const Point at = grid_.point(node);
    for (End& end : ends_) {
      if (const int d = distance(at, end.at); d < end.distance) end.distance = d, end.nearest = at;
    }
  }

  void adopt_piece(int piece) {
    std::erase_if(ends_, [piece](const End& end) { return end.piece == piece; });
    for (int node : std::vector(members_[piece])) adopt(node);
  }

  void attach(Terminal& terminal, int access) {
    terminal.access = access, terminal.tip = usage_.access(access).node;
    std::erase_if(ends_, [&](const End& end) { return end.open == &terminal; });
    if (search_.pieces[terminal.tip] != own_) adopt(terminal.tip);
  }

  void grow(Route& route, const End root) {
    own_ = members_.size();
    if (root.open) {
      std::erase_if(ends_, [&](const End& end) { return end.open == root.open; });
      for (End& end : ends_) end.distance = distance(root.at, end.at), end.nearest = root.at;
    } else {
      adopt_piece(root.piece);
    }
    while (!ends_.empty()) {
      const End end = std::ranges::min(ends_, {}, &End::distance);
      const Search::Goal goal{end.at, end.metal, Rect::between(end.at, end.nearest),
                              end.open ? end.open->pin : -1};
      const auto path = find(goal, own_, [&] {
        if (tree_.empty()) search_.start_from(root.open->pin);
        for (int node : tree_) {
          if (distance(grid_.point(node), end.at) <= end.distance + margin_) search_.start_at(node);
        }
      });
      if (path.last_access < 0) adopt_piece(search_.pieces[path.end]);
      if (path.first_access >= 0) attach(*root.open, path.first_access);
      if (path.last_access >= 0) attach(*end.open, path.last_access);
      for (int edge : path.edges) {
        route.trunk.push_back(edge);
        for (int node : {Grid::start(edge), grid_.end(edge)}) {
          if (search_.pieces[node] != own_) adopt(node);
        }
      }
    }
  }

  // Removes the branches that lead to no terminal.
  void prune(Route& route) {
    Nodes nodes(numbers_);
    for (int edge : route.trunk) nodes.join(Grid::start(edge), grid_.end(edge));
    for (const Terminal& terminal : route.terminals) nodes.join(terminal.tip, terminal.tip);
    // With one edge left at a node, the XOR of its edges' places is that edge's place.
    std::vector<int> places(nodes.all.size());
    for (size_t i = 0; i < route.trunk.size(); ++i) {
      places[nodes.number(Grid::start(route.trunk[i]))] ^= i;
      places[nodes.number(grid_.end(route.trunk[i]))] ^= i;
    }
    for (size_t leaf = 0; leaf < nodes.all.size(); ++leaf) {
      for (int n = leaf; nodes.degrees[n] == 1;) {
        const int i = places[n], edge = std::exchange(route.trunk[i], -1);
        nodes.degrees[n] = 0;
        n = nodes.number(Grid::start(edge) + grid_.end(edge) - nodes.all[n]);
        --nodes.degrees[n], places[n] ^= i;
      }
    }
    std::erase(route.trunk, -1);
  }

  const Usage& usage_;
  const Grid& grid_;
  Search& search_;
  std::vector<int>& numbers_;
  std::vector<End> ends_;
  std::vector<std::vector<int>> members_;  // The nodes of each piece.
  std::vector<int> marked_, tree_;
  int own_ = 0, margin_ = 0;
};
