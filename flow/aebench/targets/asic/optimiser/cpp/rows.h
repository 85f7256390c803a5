// The core as rows of sites, and which cell holds each.
#pragma once

#include <istream>
#include <optional>
#include <vector>

#include "circuit.h"

struct Slot {
  int row, site;  // Of a cell's left end.
};

class Rows {
 public:
  static constexpr int kFree = -1, kBlocked = -2;

  // The origin and a site's size in um, the numbers of rows and sites, and then the blocked spans.
  explicit Rows(std::istream& in) {
    in >> origin_.x >> origin_.y >> site_width >> row_height >> rows >> sites;
    empty_.assign(rows * sites, kFree);
    Slot slot;
    for (int width; in >> slot.row >> slot.site >> width;)
      std::fill_n(&empty_[index(slot)], width, kBlocked);
    clear();
  }

  double site_width, row_height;
  int rows, sites;

  void clear() {
    holders_ = empty_;
    fill_.assign(bin({rows - 1, sites - 1}, 0) + 1, 0);
  }

  int holder(Slot slot) const { return holders_[index(slot)]; }
  int width_of(double area) const { return area / (site_width * row_height) + 0.5; }

  Point centre(Slot slot, int width) const {
    return {origin_.x + (slot.site + width / 2.0) * site_width,
            origin_.y + (slot.row + 0.5) * row_height};
  }

  Slot slot_at(Point centre, int width) const {
    return {
        std::clamp(int((centre.y - origin_.y) / row_height), 0, rows - 1),
        std::clamp(int((centre.x - origin_.x) / site_width - width / 2.0 + 0.5), 0, sites - width)};
  }

  void put(int cell, Slot slot, int width) {
    std::fill_n(&holders_[index(slot)], width, cell);
    fill_[bin(slot, width)] += width;
  }

  void lift(Slot slot, int width) {
    std::fill_n(&holders_[index(slot)], width, kFree);
    fill_[bin(slot, width)] -= width;
  }

  bool is_free(Slot slot, int width) const {
    if (slot.site < 0 || slot.site + width > sites) return false;
    const int* first = &holders_[index(slot)];
    return std::all_of(first, first + width, [](int holder) { return holder == kFree; });
  }

  // The free slot of this row that is nearest, within `reach` sites.
  std::optional<Slot> free_near(Slot slot, int width, int reach) const {
    for (int step = 0; step <= reach; ++step) {
      for (int site : {slot.site - step, slot.site + step}) {
        if (is_free({slot.row, site}, width)) return Slot{slot.row, site};
      }
    }
    return std::nullopt;
  }

  std::optional<Slot> nearest_free(Slot slot, int width) const {
    std::optional<Slot> best;
    double least = sites * site_width + rows * row_height;
    for (int step = 0; step < rows && step * row_height < least; ++step) {
      for (int row : {slot.row - step, slot.row + step}) {
        if (row < 0 || row >= rows) continue;
        const int reach = std::min<double>(sites, (least - step * row_height) / site_width);
        const auto found = free_near({row, slot.site}, width, reach);
        const double distance =
            found ? step * row_height + std::abs(found->site - slot.site) * site_width : least;
        if (distance < least) least = distance, best = found;
      }
    }
    return best;
  }

  // Bins keep cells spread out, since the wires need the room above them.
  int bin(Slot slot, int width) const {
    return slot.row / kBinRows * (sites / kBinSites + 1) + (slot.site + width / 2) / kBinSites;
  }

  // How many sites of the bin are filled beyond this share of them.
  double overfill(int bin, double density) const {
    return std::max(0.0, fill_[bin] - density * kBinRows * kBinSites);
  }

 private:
  static constexpr int kBinRows = 5, kBinSites = 32;

  int index(Slot slot) const { return slot.row * sites + slot.site; }

  Point origin_;
  std::vector<int> empty_, holders_, fill_;
};
