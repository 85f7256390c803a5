// The cells that the optimiser may use, as optimiser/library_files.py writes them. Units: ns, pF,
// um.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <istream>
#include <numeric>
#include <string>
#include <unordered_map>
#include <vector>

constexpr int kMaxInputs = 6;
constexpr int kNone = -1;

// A function of up to six variables. Bit i is its value where the variables spell i.
using Truth = uint64_t;
constexpr Truth kVariable[kMaxInputs] = {0xAAAAAAAAAAAAAAAA, 0xCCCCCCCCCCCCCCCC,
                                         0xF0F0F0F0F0F0F0F0, 0xFF00FF00FF00FF00,
                                         0xFFFF0000FFFF0000, 0xFFFFFFFF00000000};

inline Truth with_inverted(Truth f, int variable) {
  const int shift = 1 << variable;
  return (f & kVariable[variable]) >> shift | (f & ~kVariable[variable]) << shift;
}

// f of the given functions of its first `count` variables.
inline Truth compose(Truth f, int count, const Truth* inputs) {
  if (count == 0) return f & 1 ? ~Truth{0} : 0;
  const Truth low = compose(f, count - 1, inputs);
  const Truth high = compose(f >> (1 << (count - 1)), count - 1, inputs);
  return (low & ~inputs[count - 1]) | (high & inputs[count - 1]);
}

// Where a value lies on a table's axis. Beyond the ends, tables are extrapolated.
struct Position {
  int index;
  double fraction, step;
};

inline Position locate(const std::vector<double>& axis, double value) {
  size_t i = 0;
  while (i + 2 < axis.size() && value > axis[i + 1]) ++i;
  const double step = axis[i + 1] - axis[i];
  return {int(i), (value - axis[i]) / step, step};
}

struct Entry {
  double delay, slew;
};

// Edge 0 rises, and edge 1 falls.
struct Arc {
  int pin, from, to;
  int columns;
  std::vector<Entry> table;  // A row for each input slew, a column for each load.

  Entry in_row(int row, const Position& load) const {
    const Entry* e = &table[row * columns + load.index];
    return {e[0].delay + load.fraction * (e[1].delay - e[0].delay),
            e[0].slew + load.fraction * (e[1].slew - e[0].slew)};
  }
  Entry at(const Position& slew, const Position& load) const {
    const Entry a = in_row(slew.index, load), b = in_row(slew.index + 1, load);
    return {a.delay + slew.fraction * (b.delay - a.delay),
            a.slew + slew.fraction * (b.slew - a.slew)};
  }
  Entry per_input_slew(const Position& slew, const Position& load) const {
    const Entry a = in_row(slew.index, load), b = in_row(slew.index + 1, load);
    return {(b.delay - a.delay) / slew.step, (b.slew - a.slew) / slew.step};
  }
};

// Paths begin at launches (input ports and flip-flop outputs) and end at captures, whose "delay"
// is the set-up time.
enum class Kind { kLogic, kLaunch, kCapture };

struct Cell {
  std::string name, family;  // Launches of one family differ only in size.
  Kind kind;
  bool is_port;
  double area, max_load, max_slew;
  int inputs;
  Truth truth;
  int twin;  // The launch for the inverted output of the same flip-flop.
  std::array<std::array<double, 2>, kMaxInputs> capacitance;
  bool is_asynchronous;
  std::vector<double> loads;
  std::vector<Arc> arcs;

  // A linear model at a typical slew, to choose which moves deserve exact timing.
  std::array<double, kMaxInputs> intrinsic{};
  double resistance = 0;

  bool is_buffer() const { return kind == Kind::kLogic && inputs == 1 && truth == kVariable[0]; }
  bool is_inverter() const { return kind == Kind::kLogic && inputs == 1 && truth == ~kVariable[0]; }
  // A latch that is timed like a gate has no function, so that no edit can choose it.
  bool is_gate() const { return kind == Kind::kLogic && inputs > 0 && truth != 0; }
  bool is_repeater() const { return kind == Kind::kLogic && inputs == 1; }
  double pin_load(int pin) const { return (capacitance[pin][0] + capacitance[pin][1]) / 2; }
};

// A cell whose pin p is wired to variable order[p].
struct Match {
  int cell;
  std::array<int8_t, kMaxInputs> order;
};

struct Library {
  std::vector<double> slews;
  std::vector<double> wire_loads, wire_resistances;  // By fan-out; the last step repeats.
  double max_slew;  // The technology's own aim, beside each cell's limit.
  double typical_slew, typical_load, slew_per_time_constant;
  std::vector<Cell> cells;

  explicit Library(std::istream& in) {
    slews = read_list(in);
    wire_loads = read_list(in);
    wire_resistances = read_list(in);
    in >> max_slew >> typical_slew >> typical_load >> slew_per_time_constant;
    for (Cell cell; read_cell(in, cell); cell = {}) cells.push_back(cell);
    for (size_t index = 0; index < cells.size(); ++index) {
      fit_linear_model(cells[index]);
      if (cells[index].is_gate()) index_matches(index);
    }
  }

  // Makes the release of reset due earlier, by a share of its slew.
  void add_reset_margin(double share) {
    for (Cell& cell : cells) {
      if (!cell.is_asynchronous) continue;
      for (Arc& arc : cell.arcs) {
        for (size_t i = 0; i < arc.table.size(); ++i)
          arc.table[i].delay += share * slews[i / arc.columns];
      }
    }
  }

  double wire_load(size_t fanout) const { return by_fanout(wire_loads, fanout); }
  double wire_resistance(size_t fanout) const { return by_fanout(wire_resistances, fanout); }

  // Every way to make the function from one cell, using all of its first variables.
  const std::vector<Match>& matches(Truth truth) const {
    static const std::vector<Match> none;
    const auto found = matches_.find(truth);
    return found == matches_.end() ? none : found->second;
  }

 private:
  static double by_fanout(const std::vector<double>& values, size_t fanout) {
    const size_t last = values.size() - 1;
    return fanout <= last ? values[fanout]
                          : values[last] + (fanout - last) * (values[last] - values[last - 1]);
  }

  static std::vector<double> read_list(std::istream& in) {
    size_t count = 0;
    in >> count;
    std::vector<double> values(count);
    for (double& value : values) in >> value;
    return values;
  }

  bool read_cell(std::istream& in, Cell& cell) const {
    std::string kind;
    size_t arcs;
    if (!(in >> cell.name >> cell.family >> kind >> cell.is_port >> cell.area >> cell.max_load >>
          cell.max_slew >> cell.inputs >> cell.truth >> cell.twin >> cell.is_asynchronous >>
          arcs)) {
      return false;
    }
    cell.kind = kind == "logic" ? Kind::kLogic : kind == "launch" ? Kind::kLaunch : Kind::kCapture;
    cell.truth = compose(cell.truth, cell.inputs, kVariable);
    for (int pin = 0; pin < cell.inputs; ++pin)
      in >> cell.capacitance[pin][0] >> cell.capacitance[pin][1];
    cell.loads = read_list(in);
    cell.arcs.resize(arcs);
    for (Arc& arc : cell.arcs) {
      in >> arc.pin >> arc.from >> arc.to;
      arc.columns = cell.loads.size();
      arc.table.resize(slews.size() * arc.columns);
      for (Entry& entry : arc.table) in >> entry.delay >> entry.slew;
    }
    return true;
  }

  // A slow output edge delays the next gate too, by about this share of its transition time.
  static constexpr double kSlewShare = 0.3;

  void fit_linear_model(Cell& cell) const {
    const Position slew = locate(slews, typical_slew);
    const double light = typical_load, heavy = 4 * typical_load;
    std::array<int, kMaxInputs> count{};
    for (const Arc& arc : cell.arcs) {
      const auto effect = [&](double load) {
        const Entry e = arc.at(slew, locate(cell.loads, load));
        return e.delay + kSlewShare * (e.slew - typical_slew);
      };
      const double slope = (effect(heavy) - effect(light)) / (heavy - light);
      cell.resistance += slope / cell.arcs.size();
      cell.intrinsic[arc.pin] += effect(light) - slope * light;
      ++count[arc.pin];
    }
    for (int pin = 0; pin < kMaxInputs; ++pin) cell.intrinsic[pin] /= std::max(1, count[pin]);
  }

  void index_matches(int index) {
    const Cell& cell = cells[index];
    Match match{index, {}};
    std::iota(match.order.begin(), match.order.end(), 0);
    do {
      Truth inputs[kMaxInputs];
      for (int pin = 0; pin < cell.inputs; ++pin) inputs[pin] = kVariable[match.order[pin]];
      matches_[compose(cell.truth, cell.inputs, inputs)].push_back(match);
    } while (std::next_permutation(match.order.begin(), match.order.begin() + cell.inputs));
  }

  std::unordered_map<Truth, std::vector<Match>> matches_;
};
