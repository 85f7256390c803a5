// The ways from each pin to the grid.
#pragma once

#include <optional>

#include "grid.h"

// A via up from a cell's pin, or none at a port, and then a wire to a node.
struct Access {
  int node, via;
  Point at;
  float cost;  // In um of wire.

  // The wire runs along its metal last, so that only the jog at the via can be off the track.
  Point corner(const Grid& grid) const {
    const Point end = grid.point(node);
    return grid.along(grid.metal(node)) == kEast ? Point{at.x, end.y} : Point{end.x, at.y};
  }

  std::vector<Shape> shapes(const Grid& grid) const {
    const Problem& problem = grid.problem;
    const int layer = problem.metals[grid.metal(node)].layer;
    std::vector<Shape> all = via < 0 ? std::vector<Shape>() : problem.shapes_of(via, at);
    const Point bend = corner(grid), end = grid.point(node);
    if (at != bend) all.push_back(problem.wire(layer, at, bend));
    if (bend != end) all.push_back(problem.wire(layer, bend, end));
    return all;
  }
};

class AccessFinder {
 public:
  explicit AccessFinder(const Grid& grid)
      : grid_(grid),
        problem_(grid.problem),
        fixed_(problem_.die, problem_.layers.size(), 2 * problem_.per_um) {
    for (const Shape& shape : problem_.obstacles) fixed_.add(shape, -1);
    for (size_t pin = 0; pin < problem_.pins.size(); ++pin) {
      for (const Shape& shape : problem_.pins[pin].shapes) fixed_.add(shape, pin);
    }
  }

  // The cheapest first, and one for each node.
  std::vector<Access> find(int pin) const {
    std::vector<Access> all, kept;
    for (const Shape& shape : problem_.pins[pin].shapes)
      problem_.pins[pin].is_port ? from_port(shape, all) : from_cell(pin, shape, all);
    std::ranges::stable_sort(all, {}, &Access::cost);
    for (const Access& access : all) {
      if (kept.size() == kMost || (kept.size() >= kEnough && access.cost > kept[0].cost + 1)) break;
      if (!std::ranges::count(kept, access.node, &Access::node) && legal(pin, access))
        kept.push_back(access);
    }
    return kept;
  }

 private:
  static constexpr size_t kEnough = 6, kMost = 16;
  static constexpr int kPortReachUm = 8;
  // In um of wire: for each um beside the track, or of a wider pad, and for a pad that sticks out.
  static constexpr float kSidewaysCost = 6, kProtrusionCost = 0.5;

  // Straight on into the die, to the first node at which a via has room.
  void from_port(const Shape& shape, std::vector<Access>& found) const {
    const int metal = problem_.metal_of(shape.layer);
    if (metal < 0) return;
    const Layer& layer = problem_.layers[shape.layer];
    const Rect zone =
        shape.rect.grown(layer.spacing + layer.width + std::max(grid_.pitch.x, grid_.pitch.y));
    const Point centre{middle(shape.rect.left, shape.rect.right),
                       middle(shape.rect.bottom, shape.rect.top)};
    std::optional<Access> nearest;
    grid_.nodes_in(metal, zone.grown(kPortReachUm * problem_.per_um), [&](int node) {
      const Point at = grid_.point(node);
      const bool in_line = grid_.along(metal) == kEast ? at.y == centre.y : at.x == centre.x;
      if (!in_line || zone.contains(at) || !grid_.usable(Grid::edge(node, grid_.along(metal))))
        return;
      const float cost = um(distance(at, centre));
      if (!nearest || cost < nearest->cost) nearest = {node, -1, centre, cost};
    });
    if (nearest) found.push_back(*nearest);
  }

  void from_cell(int pin, const Shape& shape, std::vector<Access>& found) const {
    const int metal = problem_.metal_of(shape.layer + 2);
    if (metal < 0) return;
    const std::vector<Rect> own = rects_of(pin, shape.layer);
    const bool vertical = grid_.along(metal) == kNorth;
    // A pin between two nodes may need the next track, to get past the pins beside it.
    const Point reach{grid_.pitch.x * (vertical ? 4 : 2) / 3,
                      grid_.pitch.y * (vertical ? 2 : 4) / 3};
    grid_.nodes_in(metal, shape.rect.grown(std::max(reach.x, reach.y)), [&](int node) {
      if (!grid_.on_track(node)) return;
      const Point end = grid_.point(node);
      for (size_t via = 0; via < problem_.vias.size(); ++via) {
        if (problem_.vias[via].cut != shape.layer + 1) continue;
        const Rect& pad = problem_.vias[via].rects[0];
        const Point in{within(end.x, shape.rect.left - pad.left, shape.rect.right - pad.right),
                       within(end.y, shape.rect.bottom - pad.bottom, shape.rect.top - pad.top)};
        for (Point at : {end, Point{in.x, end.y}, Point{end.x, in.y}, in}) {
          const int dx = std::abs(at.x - end.x), dy = std::abs(at.y - end.y);
          if (dx > reach.x || dy > reach.y || !shape.rect.contains(at)) continue;
          const int sideways = (vertical ? dx : dy) + grid_.girth(via) / 2;
          found.push_back({node, int(via), at,
                           um(dx + dy) + kSidewaysCost * um(sideways) +
                               kProtrusionCost * !covered(pad.moved(at), own)});
        }
      }
    });
  }

  // Nothing fixed is too close, and a pad that sticks out of the pin makes no notch or neck with
  // it.
  bool legal(int pin, const Access& access) const {
    for (const Shape& shape : access.shapes(grid_)) {
      const std::vector<Rect> own = rects_of(pin, shape.layer);
      if (covered(shape.rect, own)) continue;
      const Layer& layer = problem_.layers[shape.layer];
      const bool is_pad = access.via >= 0 && shape.layer < problem_.vias[access.via].cut;
      bool clear = true, held = false;
      fixed_.near(shape, layer.spacing, [&](const Rect& rect, int owner) {
        const Rect both = rect.meet(shape.rect);
        clear &= owner == pin && std::min(both.width(), both.height()) >= 0;
        held |= std::max(both.width(), both.height()) >= layer.width;
      });
      // The cell beside it may be a filler, which is not there yet.
      const bool inside = problem_.pins[pin].cell.contains(shape.rect.grown(layer.spacing / 2));
      if (!clear || (is_pad && !(held && inside))) return false;
    }
    return true;
  }

  std::vector<Rect> rects_of(int pin, int layer) const {
    std::vector<Rect> rects;
    for (const Shape& shape : problem_.pins[pin].shapes) {
      if (shape.layer == layer) rects.push_back(shape.rect);
    }
    return rects;
  }

  // The nearest value in a range, or the middle of an empty one.
  int within(int value, int least, int most) const {
    return least <= most ? std::clamp(value, least, most) : middle(least, most);
  }

  int middle(int a, int b) const {
    return (a + b) / 2 / problem_.manufacturing_grid * problem_.manufacturing_grid;
  }

  float um(int length) const { return 1.0f * length / problem_.per_um; }

  const Grid& grid_;
  const Problem& problem_;
  ShapeIndex fixed_;
};
