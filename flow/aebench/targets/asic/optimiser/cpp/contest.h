// Tries several edits of one spot, and keeps the best if it lowers the cost.
#pragma once

#include <functional>

#include "timing.h"

class Contest {
 public:
  Contest(Circuit& circuit, Timing& timing) : circuit_(circuit), timing_(timing) {}

  // `edit` must do the same when it is called again, and own what it needs.
  template <typename Edit>
  void enter(const Edit& edit) {
    const double area = circuit_.area();
    edit();
    circuit_.sweep();
    nets_ = circuit_.touched();
    const double after = circuit_.area() - area + timing_.cost(nets_);
    circuit_.undo();
    // Most edits of one spot touch the same nets.
    nets_.erase(
        std::remove_if(nets_.begin(), nets_.end(), [this](int n) { return !circuit_.alive(n); }),
        nets_.end());
    std::sort(nets_.begin(), nets_.end());
    nets_.erase(std::unique(nets_.begin(), nets_.end()), nets_.end());
    if (nets_ != known_nets_) known_nets_ = nets_, known_cost_ = timing_.cost(nets_);
    if (after - known_cost_ < best_change_) best_change_ = after - known_cost_, best_ = edit;
  }

  // Applies the winner, if there is one, and opens the next contest.
  bool settle() {
    const bool won = bool(best_);
    if (won) {
      best_();
      circuit_.sweep();
      timing_.cost(circuit_.touched());
      timing_.adopt();
      circuit_.keep();
    }
    best_ = nullptr;
    best_change_ = -kWorthwhile;
    known_nets_.clear();
    return won;
  }

 private:
  static constexpr double kWorthwhile = 1e-4;

  Circuit& circuit_;
  Timing& timing_;
  std::function<void()> best_;
  double best_change_ = -kWorthwhile, known_cost_ = 0;
  std::vector<int> nets_, known_nets_;
};

// The few items of lowest estimated cost.
template <typename Item, size_t kCapacity>
class Shortlist {
 public:
  bool wants(double estimate) const {
    return items_.size() < kCapacity || estimate < items_.back().first;
  }

  void offer(double estimate, const Item& item) {
    if (!wants(estimate)) return;
    if (items_.size() == kCapacity) items_.pop_back();
    auto place = items_.end();
    while (place != items_.begin() && estimate < (place - 1)->first) --place;
    items_.insert(place, {estimate, item});
  }

  auto begin() const { return items_.begin(); }
  auto end() const { return items_.end(); }

 private:
  std::vector<std::pair<double, Item>> items_;
};
