// The routing grid. Each node starts three edges: east, north, and a via to the next metal.
//
// Which edges are too close for two nets follows from their shapes and the layers' spacing.
#pragma once

#include <array>

#include "problem.h"

enum Axis { kEast, kNorth, kUp };

class Grid {
 public:
  explicit Grid(const Problem& problem) : problem(problem), metals(problem.metals.size()) {
    // The lowest metal of each direction gives the grid's lines.
    for (int m = metals - 1; m >= 0; --m) {
      const Metal& metal = problem.metals[m];
      (metal.vertical ? origin_.x : origin_.y) = metal.first_track;
      (metal.vertical ? pitch.x : pitch.y) = metal.pitch;
    }
    if (!pitch.x || !pitch.y) throw std::runtime_error("routing needs metals of both directions");
    origin_ = point(-kBorder, -kBorder);
    columns = (problem.die.right - origin_.x) / pitch.x + 1 + kBorder;
    rows = (problem.die.top - origin_.y) / pitch.y + 1 + kBorder;
    step = {1, columns, columns * rows};
    for (int m = 0; m < metals; ++m) {
      const Metal& metal = problem.metals[m];
      const int line = metal.vertical ? pitch.x : pitch.y;
      if (metal.pitch % line ||
          (metal.first_track - (metal.vertical ? origin_.x : origin_.y)) % line)
        throw std::runtime_error(
            "the tracks of every metal must lie on those of the lowest metal of its direction: "
            "set `tracks` in the technology file");
      if (2 * metal.pitch > kBorder * line)
        throw std::runtime_error(
            "a metal's pitch may be at most four times that of the lowest in its direction");
      across.push_back(metal.pitch / line * step[metal.vertical ? kEast : kNorth]);
      if (m) vias.push_back(slimmest_via(metal.layer - 1));
    }
    for (int m = 0; m < metals; ++m) least_run.push_back(steps_for_least_area(m));
    find_clashes();
  }

  const Problem& problem;
  const int metals;
  int columns, rows;
  Point pitch{0, 0};
  std::array<int, 3> step;     // From a node to the next, by axis.
  std::vector<int> across;     // From a node to the next track, by metal.
  std::vector<int> vias;       // From each metal up.
  std::vector<int> least_run;  // The steps between two vias that give a metal its least area.

  int nodes() const { return metals * step[kUp]; }
  int edges() const { return 3 * nodes(); }
  int metal(int node) const { return node / step[kUp]; }
  int node(int metal, int column, int row) const { return (metal * rows + row) * columns + column; }
  Point point(int node) const { return point(node % columns, node / columns % rows); }
  Point point(int column, int row) const {
    return {origin_.x + column * pitch.x, origin_.y + row * pitch.y};
  }
  Axis along(int metal) const { return problem.metals[metal].vertical ? kNorth : kEast; }
  double length_um(int axis) const { return 1.0 * (axis ? pitch.y : pitch.x) / problem.per_um; }

  static int edge(int node, int axis) { return 3 * node + axis; }
  static int start(int edge) { return edge / 3; }
  static int axis(int edge) { return edge % 3; }
  int end(int edge) const { return start(edge) + step[axis(edge)]; }

  bool on_track(int node) const {
    const Metal& m = problem.metals[metal(node)];
    return ((m.vertical ? point(node).x : point(node).y) - m.first_track) % m.pitch == 0;
  }

  // Wires along a metal and vias keep to its tracks, and all keep inside the die.
  bool usable(int edge) const {
    const int from = start(edge), m = metal(from);
    if (!problem.die.grown(-3 * std::max(pitch.x, pitch.y) / 2).contains(point(from))) return false;
    if (axis(edge) == kUp) return m + 1 < metals && on_track(from) && on_track(end(edge));
    return axis(edge) != along(m) || on_track(from);
  }

  // What to add to an edge to get those that another net cannot use with it, and itself.
  const std::vector<int>& clashes(int edge) const {
    return clashes_[metal(start(edge))][axis(edge)];
  }

  // Calls `found` with each node of the metal that lies in the rectangle.
  template <typename Found>
  void nodes_in(int metal, const Rect& rect, Found found) const {
    const Rect lines = lines_in(rect);
    for (int row = lines.bottom; row <= lines.top; ++row) {
      for (int column = lines.left; column <= lines.right; ++column)
        found(node(metal, column, row));
    }
  }

  // The first and last columns and rows in a rectangle.
  Rect lines_in(const Rect& rect) const {
    const Rect r = rect.moved({pitch.x - origin_.x, pitch.y - origin_.y});
    return {std::max(0, (r.left - 1) / pitch.x), std::max(0, (r.bottom - 1) / pitch.y),
            std::min(columns, r.right / pitch.x) - 1, std::min(rows, r.top / pitch.y) - 1};
  }

  // Calls `found` with each edge that is too close to the shape.
  template <typename Found>
  void edges_near(const Shape& shape, Found found) const {
    const Rect zone = shape.rect.grown(problem.layers[shape.layer].spacing - 1);
    for (int m = 0; m < metals; ++m) {
      for (int axis : {kEast, kNorth, kUp}) {
        for (const auto& [layer, r] : shapes_[m][axis]) {
          if (layer != shape.layer) continue;
          nodes_in(
              m,
              {zone.left - r.right, zone.bottom - r.top, zone.right - r.left, zone.top - r.bottom},
              [&](int node) { found(edge(node, axis)); });
        }
      }
    }
  }

  // How far a via's pads reach sideways from the tracks of their metals.
  int girth(int via) const {
    const auto& [cut, rects] = problem.vias[via];
    int sum = 0;
    for (int side : {0, 2}) {
      const int m = problem.metal_of(cut - 1 + side);
      if (m >= 0) sum += problem.metals[m].vertical ? rects[side].width() : rects[side].height();
    }
    return sum;
  }

 private:
  // Lines around the die, so that the neighbours of a usable edge are all in the grid.
  static constexpr int kBorder = 8;

  int slimmest_via(int cut) const {
    int best = -1;
    for (size_t via = 0; via < problem.vias.size(); ++via) {
      if (problem.vias[via].cut == cut && (best < 0 || girth(via) < girth(best))) best = via;
    }
    if (best < 0) throw std::runtime_error("the technology has no via between two of its metals");
    return best;
  }

  int steps_for_least_area(int m) const {
    const Metal& metal = problem.metals[m];
    std::vector<Rect> pads;
    for (size_t via = 0; via < problem.vias.size(); ++via) {
      const auto& [cut, rects] = problem.vias[via];
      if (cut == metal.layer - 1 && (m == 0 || int(via) == vias[m - 1])) pads.push_back(rects[2]);
    }
    if (m + 1 < metals) pads.push_back(problem.vias[vias[m]].rects[0]);
    if (pads.empty() || pads.back().area() >= metal.least_area) return 0;
    const Rect pad = std::ranges::min(pads, {}, &Rect::area);
    const int width = problem.layers[metal.layer].width;
    const int length = metal.vertical ? pad.height() : pad.width();
    int steps = 1;
    while (2 * pad.area() + (steps * (metal.vertical ? pitch.y : pitch.x) - length) * width <
           metal.least_area)
      ++steps;
    return steps;
  }

  void find_clashes() {
    shapes_.resize(metals), clashes_.resize(metals);
    for (int m = 0; m < metals; ++m) {
      const int layer = problem.metals[m].layer;
      shapes_[m][kEast] = {problem.wire(layer, {0, 0}, {pitch.x, 0})};
      shapes_[m][kNorth] = {problem.wire(layer, {0, 0}, {0, pitch.y})};
      if (m + 1 < metals) shapes_[m][kUp] = problem.shapes_of(vias[m], {0, 0});
    }
    for (int m = 0; m < metals; ++m) {
      const int middle = node(m, columns / 2, rows / 2);
      for (int axis : {kEast, kNorth, kUp}) {
        std::vector<int>& list = clashes_[m][axis];
        for (const auto& [layer, rect] : shapes_[m][axis]) {
          edges_near({layer, rect.moved(point(middle))},
                     [&](int other) { list.push_back(other - edge(middle, axis)); });
        }
        std::ranges::sort(list);
        list.erase(std::unique(list.begin(), list.end()), list.end());
      }
    }
  }

  Point origin_{0, 0};
  std::vector<std::array<std::vector<Shape>, 3>> shapes_;  // Of an edge at the origin.
  std::vector<std::array<std::vector<int>, 3>> clashes_;
};
