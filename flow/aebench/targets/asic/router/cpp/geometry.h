// Rectangles on layers, in database units.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <istream>
#include <optional>
#include <vector>

struct Point {
  int x, y;
  bool operator==(const Point&) const = default;
};

inline int distance(Point a, Point b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

struct Rect {
  int left, bottom, right, top;

  static Rect between(Point a, Point b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x), std::max(a.y, b.y)};
  }
  int width() const { return right - left; }
  int height() const { return top - bottom; }
  int64_t area() const { return int64_t(width()) * height(); }
  Point centre() const { return {(left + right) / 2, (bottom + top) / 2}; }
  Rect moved(Point by) const { return {left + by.x, bottom + by.y, right + by.x, top + by.y}; }
  Rect grown(int by) const { return {left - by, bottom - by, right + by, top + by}; }
  bool contains(Point p) const {
    return left <= p.x && p.x <= right && bottom <= p.y && p.y <= top;
  }
  bool contains(const Rect& r) const {
    return contains(Point{r.left, r.bottom}) && contains(Point{r.right, r.top});
  }

  // The overlap. Along an axis on which the two are apart, its size is minus their gap.
  Rect meet(const Rect& r) const {
    return {std::max(left, r.left), std::max(bottom, r.bottom), std::min(right, r.right),
            std::min(top, r.top)};
  }
  Rect upright() const { return between({left, bottom}, {right, top}); }
  // Closer than `spacing` along both axes, which is stricter than a rule's Euclidean distance.
  bool near(const Rect& r, int spacing) const {
    const Rect both = meet(r);
    return both.width() > -spacing && both.height() > -spacing;
  }
};

inline std::istream& operator>>(std::istream& in, Rect& r) {
  return in >> r.left >> r.bottom >> r.right >> r.top;
}

// Whether the union of the rectangles from `first` on covers `rect`.
inline bool covered(const Rect& rect, const std::vector<Rect>& by, size_t first = 0) {
  if (rect.width() <= 0 || rect.height() <= 0) return true;
  for (size_t i = first; i < by.size(); ++i) {
    if (!rect.near(by[i], 0)) continue;
    const Rect in = rect.meet(by[i]);
    return covered({rect.left, rect.bottom, in.left, rect.top}, by, i + 1) &&
           covered({in.right, rect.bottom, rect.right, rect.top}, by, i + 1) &&
           covered({in.left, rect.bottom, in.right, in.bottom}, by, i + 1) &&
           covered({in.left, in.top, in.right, rect.top}, by, i + 1);
  }
  return false;
}

// A rectangle that closes a ring in the union of these, if that has a hole.
inline std::optional<Rect> ring_in(const std::vector<Rect>& rects) {
  // The Euler number is that of the islands minus that of the holes. A rectangle changes it by one
  // minus the Euler number of its overlap with those before it.
  const auto change = [](auto& self, const std::vector<Rect>& all, size_t last) -> int {
    std::vector<Rect> overlaps;
    for (size_t i = 0; i < last; ++i) {
      if (all[i].near(all[last], 1)) overlaps.push_back(all[i].meet(all[last]));
    }
    int sum = 1;
    for (size_t i = 0; i < overlaps.size(); ++i) sum -= self(self, overlaps, i);
    return sum;
  };
  std::optional<Rect> ring;
  std::vector<size_t> island;
  int holes = 0;
  for (size_t last = 0; last < rects.size(); ++last) {
    island.push_back(last);
    holes += 1 - change(change, rects, last);
    for (size_t i = 0; i < last; ++i) {
      if (island[i] != last && rects[i].near(rects[last], 1))
        std::ranges::replace(island, size_t(island[i]), last), --holes;
    }
    ring = holes ? ring.value_or(rects[last]) : std::optional<Rect>();
  }
  return ring;
}

struct Shape {
  int layer;
  Rect rect;
};

// Finds the shapes near a shape. Each has a number, which need not be unique.
class ShapeIndex {
 public:
  ShapeIndex(Rect die, int layers, int bin)
      : die_(die),
        bin_(bin),
        columns_(die.width() / bin + 1),
        rows_(die.height() / bin + 1),
        bins_(layers * rows_ * columns_) {}

  void add(const Shape& shape, int number) {
    visit(shape.layer, shape.rect, [&](int bin) { bins_[bin].push_back({shape.rect, number}); });
  }

  // `found(rect, number)` may be called more than once for a shape.
  template <typename Found>
  void near(const Shape& shape, int spacing, Found found) const {
    visit(shape.layer, shape.rect.grown(spacing), [&](int bin) {
      for (const auto& [rect, number] : bins_[bin]) {
        if (rect.near(shape.rect, spacing)) found(rect, number);
      }
    });
  }

 private:
  template <typename Visit>
  void visit(int layer, const Rect& rect, Visit each) const {
    const auto column = [&](int x) { return std::clamp((x - die_.left) / bin_, 0, columns_ - 1); };
    const auto row = [&](int y) { return std::clamp((y - die_.bottom) / bin_, 0, rows_ - 1); };
    for (int y = row(rect.bottom); y <= row(rect.top); ++y) {
      for (int x = column(rect.left); x <= column(rect.right); ++x)
        each((layer * rows_ + y) * columns_ + x);
    }
  }

  Rect die_;
  int bin_, columns_, rows_;
  std::vector<std::vector<std::pair<Rect, int>>> bins_;
};
