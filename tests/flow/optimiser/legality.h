// Whether a placement is legal, from the gates' places alone.
#pragma once

#include "full_timing.h"
#include "rows.h"

// `rows` holds only the blocked sites.
inline void check_placement(const Circuit& circuit, Rows rows) {
  const Point first = rows.centre({0, 0}, 0);
  for (int g = 0; g < circuit.size(); ++g) {
    if (!circuit.alive(g)) continue;
    const Gate& gate = circuit.gate(g);
    if (gate.host != kNone) {
      const Point host = circuit.gate(gate.host).at;
      require(gate.at.x == host.x && gate.at.y == host.y, "placement: a pin left its flip-flop", g);
    }
    const int width = std::lround(circuit.cell(g).area / rows.site_width / rows.row_height);
    if (width == 0) continue;
    const double row = (gate.at.y - first.y) / rows.row_height;
    const double site = (gate.at.x - first.x) / rows.site_width - width / 2.0;
    const Slot slot{int(std::lround(row)), int(std::lround(site))};
    require(is_close(row, slot.row) && is_close(site, slot.site), "placement: off the grid", g);
    require(slot.row >= 0 && slot.row < rows.rows && slot.site >= 0 &&
                slot.site + width <= rows.sites,
            "placement: outside the core", g);
    for (int i = 0; i < width; ++i)
      require(rows.holder({slot.row, slot.site + i}) == Rows::kFree, "placement: an overlap", g);
    rows.put(g, slot, width);
  }
}
