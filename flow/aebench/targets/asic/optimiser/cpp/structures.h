// The good ways to build each function of four variables from up to three cells.
#pragma once

#include <map>
#include <vector>

#include "library.h"

constexpr int kLeaves = 4;

// One cell on the variables.
struct Branch {
  Match match;
  uint16_t truth;
};

struct Structure {
  Match root;  // In its order, kLeaves + i stands for branches[i].
  int branch_count = 0;
  Branch branches[2] = {};
  float area = 0;
  float delay[kLeaves] = {}, load[kLeaves] = {};  // Of each variable; the root drives nothing.
  float resistance = 0;
};

class Structures {
 public:
  explicit Structures(const Library& library) : library_(library), by_truth_(1 << 16) {
    choose_cells();
    for (int cell : cells_) add_branches(cell, {cell, {}}, 0, 0);
    for (int cell : cells_) {
      Structure structure{{cell, {}}};
      extend(structure, 0, 0);
    }
  }

  const std::vector<Structure>& of(uint16_t truth) const { return by_truth_[truth]; }

 private:
  static constexpr size_t kKept = 40;
  static constexpr float kAreaSpread = 1.8;  // Over the smallest structure of the function.

  // For each function one small and quick cell; sizes come later.
  void choose_cells() {
    std::map<Truth, int> best;
    const auto merit = [this](int index) {
      const Cell& cell = library_.cells[index];
      return cell.area * cell.area * (cell.intrinsic[0] + cell.resistance * library_.typical_load);
    };
    for (size_t index = 0; index < library_.cells.size(); ++index) {
      const Cell& cell = library_.cells[index];
      if (!cell.is_gate() || cell.inputs > kLeaves || cell.is_buffer())
        continue;
      const auto [place, fresh] = best.try_emplace(cell.truth, index);
      if (merit(index) < merit(place->second)) place->second = index;
    }
    for (const auto& [truth, index] : best) cells_.push_back(index);
  }

  // One branch for each function: the pins can be exchanged later.
  void add_branches(int index, Match match, int pin, unsigned used) {
    const Cell& cell = library_.cells[index];
    if (pin == cell.inputs) {
      Truth inputs[kLeaves];
      for (int p = 0; p < pin; ++p) inputs[p] = kVariable[match.order[p]];
      const uint16_t truth = compose(cell.truth, pin, inputs);
      const auto same = [truth](const Branch& branch) { return branch.truth == truth; };
      if (std::none_of(branches_.begin(), branches_.end(), same))
        branches_.push_back({match, truth});
      return;
    }
    for (int variable = 0; variable < kLeaves; ++variable) {
      match.order[pin] = variable;
      if (!(used >> variable & 1)) add_branches(index, match, pin + 1, used | 1 << variable);
    }
  }

  // Fills the root's pins from `pin` on. The bound on all cells' inputs keeps the search short.
  void extend(Structure& structure, int pin, unsigned used, int inputs = 0) {
    const Cell& root = library_.cells[structure.root.cell];
    if (pin == root.inputs) return consider(structure);
    for (int variable = 0; variable < kLeaves; ++variable) {
      structure.root.order[pin] = variable;
      if (!(used >> variable & 1)) extend(structure, pin + 1, used | 1 << variable, inputs);
    }
    if (structure.branch_count == 2) return;
    const int slot = structure.branch_count++;
    structure.root.order[pin] = kLeaves + slot;
    for (const Branch& branch : branches_) {
      const int more = inputs + library_.cells[branch.match.cell].inputs;
      if (root.inputs + more > 7) continue;
      structure.branches[slot] = branch;
      extend(structure, pin + 1, used, more);
    }
    --structure.branch_count;
  }

  void consider(Structure s) {
    const Cell& root = library_.cells[s.root.cell];
    Truth inputs[kLeaves];
    s.area = root.area;
    for (int pin = 0; pin < root.inputs; ++pin) {
      const int source = s.root.order[pin];
      inputs[pin] = source < kLeaves ? kVariable[source] : s.branches[source - kLeaves].truth;
      if (source >= kLeaves) s.area += library_.cells[s.branches[source - kLeaves].match.cell].area;
    }
    const uint16_t truth = compose(root.truth, root.inputs, inputs);
    std::vector<Structure>& kept = by_truth_[truth];
    if (!kept.empty() && s.area > kAreaSpread * kept[0].area && s.branch_count + root.inputs > 2)
      return;
    characterise(s);
    for (int variable = 0; variable < kLeaves; ++variable) {
      if (s.load[variable] > 0 && uint16_t(with_inverted(truth, variable)) == truth) return;
    }
    if (std::any_of(kept.begin(), kept.end(),
                    [&](const Structure& other) { return beats(other, s); }))
      return;
    kept.erase(std::remove_if(kept.begin(), kept.end(),
                              [&](const Structure& other) { return beats(s, other); }),
               kept.end());
    const auto larger = [&](const Structure& other) { return other.area > s.area; };
    kept.insert(std::find_if(kept.begin(), kept.end(), larger), s);
    while (kept.size() > kKept || kept.back().area > kAreaSpread * kept[0].area) kept.pop_back();
  }

  void characterise(Structure& s) const {
    const Cell& root = library_.cells[s.root.cell];
    const auto reach = [&](int variable, double delay, double load) {
      s.delay[variable] = std::max<float>(s.delay[variable], delay);
      s.load[variable] += load;
    };
    s.resistance = root.resistance;
    for (int pin = 0; pin < root.inputs; ++pin) {
      const int source = s.root.order[pin];
      if (source < kLeaves) {
        reach(source, root.intrinsic[pin], root.pin_load(pin));
        continue;
      }
      const Match& match = s.branches[source - kLeaves].match;
      const Cell& cell = library_.cells[match.cell];
      const double rest =
          root.intrinsic[pin] + cell.resistance * (root.pin_load(pin) + library_.wire_load(1));
      for (int p = 0; p < cell.inputs; ++p)
        reach(match.order[p], cell.intrinsic[p] + rest, cell.pin_load(p));
    }
  }

  // An inverter is often there already, so a structure with more of them is never beaten by area
  // alone.
  bool beats(const Structure& a, const Structure& b) const {
    if (a.area > b.area - shared_area(b) + shared_area(a) || a.area > b.area) return false;
    if (a.resistance > 1.1 * b.resistance) return false;
    for (int variable = 0; variable < kLeaves; ++variable) {
      if (a.delay[variable] > 1.08 * b.delay[variable] || a.load[variable] > 1.2 * b.load[variable])
        return false;
    }
    return true;
  }

  float shared_area(const Structure& s) const {
    float area = 0;
    for (int i = 0; i < s.branch_count; ++i) {
      const Cell& cell = library_.cells[s.branches[i].match.cell];
      if (cell.is_inverter()) area += cell.area;
    }
    return area;
  }

  const Library& library_;
  std::vector<int> cells_;
  std::vector<Branch> branches_;
  std::vector<std::vector<Structure>> by_truth_;
};
