// Names an edit, from the function that proposed it and from what it did to the gates.
#pragma once

#include <stdexcept>
#include <string>

#include "circuit.h"

inline bool is_same(const Gate& a, const Gate& b) {
  return a.cell == b.cell && a.twin == b.twin && a.host == b.host && a.kept == b.kept &&
         a.inputs == b.inputs && a.at.x == b.at.x && a.at.y == b.at.y;
}

inline std::string kind_of(const std::string& proposer, std::vector<Gate> before,
                           const Circuit& circuit) {
  before.resize(circuit.size());
  int added = kNone, recast = kNone;
  for (int g = 0; g < circuit.size(); ++g) {
    if (!circuit.alive(g) || before[g].cell == circuit.gate(g).cell) continue;
    (before[g].cell == kNone ? added : recast) = g;
  }
  const auto is = [&](const char* name) { return proposer.find(name) != proposer.npos; };
  if (is("::resize(")) return recast == kNone ? "swap pins" : "resize";
  if (is("::resize_flip_flop(")) {
    const bool has_twin = circuit.gate(circuit.gate(recast).host).twin != kNone;
    return has_twin ? "resize twins" : "resize flip-flop";
  }
  if (is("::flip_polarity(")) return added == kNone ? "flip polarity" : "flip polarity and invert";
  if (is("::merge(")) return "merge";
  if (is("::reassign(")) return "reassign";
  if (is("::offer_branch(")) {
    const Cell& cell = circuit.cell(added);
    if (!cell.is_repeater()) return "copy driver";
    const bool is_on_twin = circuit.gate(circuit.input({added, 0})).twin != kNone;
    return cell.is_inverter() && is_on_twin ? "invert twin" : "add repeater";
  }
  if (is("::remap(")) {
    if (added != kNone) return "remap to several cells";
    if (recast == kNone) return "remap to present gates";
    return circuit.cell(recast).inputs > 4 ? "remap to a wide cell" : "remap to one cell";
  }
  throw std::logic_error("an edit of unknown kind, from " + proposer);
}
