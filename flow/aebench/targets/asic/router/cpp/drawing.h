// A route as wires, vias and patches, and where it breaks a rule with itself.
#pragma once

#include "lines.h"
#include "net.h"

struct Drawing {
  std::vector<Wire> wires;
  std::vector<PlacedVia> vias;
  std::vector<Shape> patches;  // They fill the gaps between two shapes of the net.
  std::vector<Point> faults;   // Gaps that no patch can fill, necks, loops, and too small islands.

  Drawing(const Usage& usage, const Route& route, std::vector<int>& numbers)
      : usage_(usage), grid_(usage.grid), problem_(grid_.problem) {
    draw(route.trunk, {});
    for (const Terminal& terminal : route.terminals) {
      const Owner owner{terminal.pin,
                        terminal.jumper < 0 ? 0 : problem_.metals[terminal.jumper].layer};
      draw(terminal.lead, owner);
      const Access& access = usage.access(terminal.access);
      const int layer = problem_.metals[grid_.metal(access.node)].layer;
      if (access.via >= 0) add_via(access.via, access.at, owner);
      add_wire({layer, access.at, access.corner(grid_)}, owner);
      add_wire({layer, access.corner(grid_), grid_.point(access.node)}, owner);
    }
    for (size_t layer = 0; layer < pieces_.size(); ++layer) check(layer);
    check_areas(route, numbers);
    wires = merged(wires);
    if (const auto loop = loop_in(problem_, wires, vias)) faults.push_back(*loop);
  }

 private:
  // Below its jumper, a lead must stay apart from the rest of the net.
  struct Owner {
    int pin = -1, below = 0;
  };
  struct Piece {
    Rect rect;
    int lead;
  };

  void add(const Shape& shape, Owner owner) {
    pieces_.resize(problem_.layers.size());
    pieces_[shape.layer].push_back({shape.rect, shape.layer < owner.below ? owner.pin : -1});
  }

  void add_wire(const Wire& wire, Owner owner) {
    if (wire.from == wire.to) return;
    wires.push_back(wire), add(problem_.wire(wire.layer, wire.from, wire.to), owner);
  }

  void add_via(int via, Point at, Owner owner) {
    vias.push_back({via, at});
    for (const Shape& shape : problem_.shapes_of(via, at)) add(shape, owner);
  }

  void draw(std::vector<int> edges, Owner owner) {
    std::ranges::sort(edges);
    const auto has = [&](int node, int axis) {
      return std::ranges::binary_search(edges, Grid::edge(node, axis));
    };
    for (int edge : edges) {
      const int node = Grid::start(edge), axis = Grid::axis(edge), m = grid_.metal(node);
      if (axis == kUp) {
        add_via(grid_.vias[m], grid_.point(node), owner);
      } else if (!has(node - grid_.step[axis], axis)) {
        int last = node;
        while (has(last, axis)) last += grid_.step[axis];
        add_wire({problem_.metals[m].layer, grid_.point(node), grid_.point(last)}, owner);
      }
    }
  }

  // Gaps between two long edges are filled first, since their patches may close the other gaps.
  void check(int layer) {
    std::vector<Piece>& pieces = pieces_[layer];
    const auto [width, spacing] = problem_.layers[layer];
    std::vector<Rect> doubts;
    for (size_t i = 0; i < pieces.size(); ++i) {
      for (size_t j = 0; j < i; ++j) {
        if (!pieces[i].rect.near(pieces[j].rect, spacing)) continue;
        const Rect both = pieces[i].rect.meet(pieces[j].rect), gap = both.upright();
        if (pieces[i].lead != pieces[j].lead || problem_.metal_of(layer) < 0) {
          faults.push_back(gap.centre());
        } else if (std::max(both.width(), both.height()) < width) {
          doubts.push_back(both);
        } else if (std::min(both.width(), both.height()) < 0 && !covered(gap, around(layer, gap))) {
          patches.push_back({layer, gap}), pieces.push_back({gap, pieces[i].lead});
        }
      }
    }
    for (const Rect& both : doubts) {
      if (!settle(layer, both)) faults.push_back(both.centre());
    }
    std::vector<Rect> rects;
    for (const Piece& piece : pieces) rects.push_back(piece.rect);
    if (const auto ring = ring_in(rects)) faults.push_back(ring->centre());
  }

  // For two shapes that meet, or nearly, at their corners. False if they break a rule.
  bool settle(int layer, const Rect& both) {
    const Rect gap = both.upright();
    std::vector<Rect> close = around(layer, gap);
    const bool faces =
        std::min(both.width(), both.height()) < 0 && std::max(both.width(), both.height()) > 0;
    if (!faces) {
      // With a third shape along the gap, one of the two corners is not on the outline.
      const auto borders = [&](const Rect& r) {
        const Rect shared = r.meet(gap);
        return std::min(shared.width(), shared.height()) >= 0 &&
               std::max(shared.width(), shared.height()) > 0;
      };
      return std::ranges::count_if(close, borders) >
             (std::min(both.width(), both.height()) < 0 ? 0 : 2);
    }
    if (covered(gap, close)) return true;
    close.push_back(gap), patches.push_back({layer, gap});
    pieces_[layer].push_back({gap, -1});
    return is_wide(gap, both.width() > 0, problem_.layers[layer].width, close);
  }

  std::vector<Rect> around(int layer, const Rect& rect) const {
    std::vector<Rect> close;
    for (const Piece& piece : pieces_[layer]) {
      if (piece.rect.near(rect, problem_.layers[layer].width)) close.push_back(piece.rect);
    }
    return close;
  }

  // Whether a patch has the least width, alone or with a shape on one side of it.
  static bool is_wide(const Rect& patch, bool in_x, int width, const std::vector<Rect>& shapes) {
    const auto [left, bottom, right, top] = patch;
    if (in_x)
      return covered({left, bottom, left + width, top}, shapes) ||
             covered({right - width, bottom, right, top}, shapes);
    return covered({left, bottom, right, bottom + width}, shapes) ||
           covered({left, top - width, right, top}, shapes);
  }

  // Between two vias, a metal needs some steps of wire for its least area.
  void check_areas(const Route& route, std::vector<int>& numbers) {
    Nodes nodes(numbers);
    std::vector<int> pads;
    for (int edge : route.edges()) {
      if (Grid::axis(edge) == kUp) {
        pads.insert(pads.end(), {Grid::start(edge), grid_.end(edge)});
      } else {
        nodes.join(Grid::start(edge), grid_.end(edge));
      }
    }
    for (const Terminal& terminal : route.terminals) {
      if (usage_.access(terminal.access).via >= 0)
        pads.push_back(usage_.access(terminal.access).node);
    }
    for (int pad : pads) nodes.number(pad);
    std::vector<int> sizes(nodes.all.size());
    for (int node : nodes.all) ++sizes[nodes.root(node)];
    for (int pad : pads) {
      if (sizes[nodes.root(pad)] <= grid_.least_run[grid_.metal(pad)])
        faults.push_back(grid_.point(pad));
    }
  }

  const Usage& usage_;
  const Grid& grid_;
  const Problem& problem_;
  std::vector<std::vector<Piece>> pieces_;  // By layer.
};
