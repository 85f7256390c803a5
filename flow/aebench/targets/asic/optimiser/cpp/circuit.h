// The netlist, with edits that can be taken back. A gate's number is also that of its output net.
#pragma once

#include <cmath>
#include <istream>
#include <ostream>
#include <vector>

#include "library.h"

struct Point {
  double x = 0, y = 0;
};

struct Box {
  Point low, high;

  explicit Box(Point point) : low(point), high(point) {}
  void add(Point point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  double width() const { return high.x - low.x; }
  double height() const { return high.y - low.y; }

  // Half the perimeter, or for many pins the expected length of a Steiner tree.
  double wire_length(size_t pins) const {
    const double detour =
        pins <= 3 ? 0 : 0.7 * (std::sqrt(pins) - std::sqrt(3)) * std::sqrt(width() * height());
    return width() + height() + detour;
  }
};

struct Pin {
  int gate, index;
};

struct Gate {
  int cell = kNone;  // kNone once removed.
  int twin = kNone;  // The other output of the same flip-flop.
  Point at{};
  std::array<int, kMaxInputs> inputs = {kNone, kNone, kNone, kNone, kNone, kNone};
  int host = kNone;  // For a flip-flop's other pins, the launch that carries its area and place.
  bool kept = false;  // It may be resized, but no edit removes it or sees through it.
  bool falling = false;  // A launch or a capture at the falling edge of the design's clock.
};

class Circuit {
 public:
  Circuit(const Library& library, std::istream& in) : library(library) {
    for (Gate gate;
         in >> gate.cell >> gate.twin >> gate.host >> gate.kept >> gate.falling >> gate.at.x >> gate.at.y;
         gate = {}) {
      for (int pin = 0; pin < library.cells[gate.cell].inputs; ++pin) in >> gate.inputs[pin];
      gates_.push_back(gate);
    }
    restore(gates_);
    // Synthesis leaves the kept buffers that drive nothing. No edit expects a gate without a sink.
    for (int g = 0; g < size(); ++g) touched_.push_back(g);
    sweep();
    keep();
  }

  void write(std::ostream& out) const {
    for (int g = 0; g < size(); ++g) {
      if (!alive(g)) continue;
      out << g << ' ' << gates_[g].cell << ' ' << gates_[g].kept;
      out << ' ' << gates_[g].at.x << ' ' << gates_[g].at.y;
      for (int pin = 0; pin < cell(g).inputs; ++pin) out << ' ' << gates_[g].inputs[pin];
      out << '\n';
    }
  }

  const Library& library;
  int size() const { return gates_.size(); }
  bool alive(int g) const { return g < size() && gates_[g].cell != kNone; }
  const Gate& gate(int g) const { return gates_[g]; }
  const Cell& cell(int g) const { return library.cells[gates_[g].cell]; }
  bool is_free_repeater(int g) const { return cell(g).is_repeater() && !gates_[g].kept; }
  int input(Pin pin) const { return gates_[pin.gate].inputs[pin.index]; }
  const std::vector<Pin>& sinks(int g) const { return sinks_[g]; }
  double area() const { return area_; }
  const std::vector<Gate>& snapshot() const { return gates_; }

  void move(int g, Point to) { gates_[g].at = to; }

  void restore(std::vector<Gate> gates) {
    gates_ = std::move(gates);
    sinks_.assign(size(), {});
    area_ = 0;
    free_.clear();
    for (int g = 0; g < size(); ++g) {
      alive(g) ? attach(g) : free_.push_back(g);
    }
    keep();
  }

  // Launches first, and every gate after those that drive it.
  std::vector<int> topological_order() const {
    std::vector<int> order, waiting(size());
    for (int g = 0; g < size(); ++g) {
      if (alive(g) && (waiting[g] = cell(g).inputs) == 0) order.push_back(g);
    }
    for (size_t i = 0; i < order.size(); ++i) {
      for (Pin sink : sinks_[order[i]]) {
        if (--waiting[sink.gate] == 0) order.push_back(sink.gate);
      }
    }
    return order;
  }

  // Edits. They last until `keep` or `undo`.

  int add(const Gate& gate) {
    if (free_.empty()) {
      free_.push_back(size());
      gates_.emplace_back();
      sinks_.emplace_back();
    }
    const int g = free_.back();
    free_.pop_back();
    replace(g, gate);
    return g;
  }

  void replace(int g, const Gate& gate) {
    const Gate old = gates_[g];
    journal_.push_back({g, old, kNone});
    touched_.push_back(g);
    for (int pin = 0; pin < kMaxInputs; ++pin) {
      if (old.inputs[pin] != kNone) touched_.push_back(old.inputs[pin]);
      if (gate.inputs[pin] != kNone) touched_.push_back(gate.inputs[pin]);
    }
    assign(g, gate);
  }

  // The sink keeps its place in time, so its own output does not count as touched.
  void reconnect(Pin pin, int net) {
    journal_.push_back({pin.gate, gates_[pin.gate], pin.index});
    touched_.push_back(input(pin));
    touched_.push_back(net);
    rewire(pin, net);
  }

  // Removes the logic that the edits have left without a sink.
  void sweep() {
    for (size_t i = 0; i < touched_.size(); ++i) {
      const int g = touched_[i];
      if (alive(g) && sinks_[g].empty() && cell(g).kind == Kind::kLogic) replace(g, {});
    }
  }

  // The nets whose driver or load the edits changed; some may be listed twice.
  const std::vector<int>& touched() const { return touched_; }

  void keep() { finish(); }

  void undo() {
    for (auto edit = journal_.rbegin(); edit != journal_.rend(); ++edit) {
      if (edit->pin == kNone) {
        assign(edit->gate, edit->before);
      } else {
        rewire({edit->gate, edit->pin}, edit->before.inputs[edit->pin]);
      }
    }
    finish();
  }

 private:
  struct Edit {
    int gate;
    Gate before;
    int pin;  // The one input that changed, or kNone for the whole gate.
  };

  void finish() {
    const size_t known = free_.size();
    for (const Edit& edit : journal_) {
      if (!alive(edit.gate) &&
          std::find(free_.begin() + known, free_.end(), edit.gate) == free_.end()) {
        free_.push_back(edit.gate);
      }
    }
    journal_.clear();
    touched_.clear();
  }

  void attach(int g) {
    area_ += cell(g).area;
    for (int pin = 0; pin < cell(g).inputs; ++pin)
      sinks_[gates_[g].inputs[pin]].push_back({g, pin});
  }

  void assign(int g, const Gate& gate) {
    if (alive(g)) {
      area_ -= cell(g).area;
      for (int pin = 0; pin < cell(g).inputs; ++pin) unlink({g, pin});
    }
    gates_[g] = gate;
    if (alive(g)) attach(g);
  }

  void rewire(Pin pin, int net) {
    unlink(pin);
    gates_[pin.gate].inputs[pin.index] = net;
    sinks_[net].push_back(pin);
  }

  void unlink(Pin pin) {
    std::vector<Pin>& list = sinks_[input(pin)];
    const auto is_it = [pin](Pin other) {
      return other.gate == pin.gate && other.index == pin.index;
    };
    *std::find_if(list.rbegin(), list.rend(), is_it) = list.back();
    list.pop_back();
  }

  std::vector<Gate> gates_;
  std::vector<std::vector<Pin>> sinks_;
  std::vector<int> free_, touched_;
  std::vector<Edit> journal_;
  double area_ = 0;
};
