// Replays single cycles on a netlist whose gates have delays, and counts every net's toggles.
//
// usage: delayed CIRCUIT SAMPLE FIRST COUNT RESULT
//
// delayed.py writes CIRCUIT and reads RESULT. SAMPLE is that of simulation/cpp/sample.h.
// The timing is that of Verilog's path delays in Icarus: when a gate's function changes, its output
// is updated one delay later, to the value that the function has then. Of inputs that change
// together, the fastest gives the delay.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <iomanip>
#include <string>
#include <vector>

namespace {

// An entry of a gate's table, whose index is its inputs and then its own value.
constexpr uint8_t kValue = 1;    // Its value, if it is forced.
constexpr uint8_t kForced = 2;   // Logic always is; a latch while it is open; either by a reset.
constexpr uint8_t kClocked = 4;  // A flip-flop's clock is at its active level, or a latch is shut.
constexpr uint8_t kNext = 8;     // What it will store on becoming clocked.
// A latch that logic opens. No timer checks its data against its enable, so it is taken to store
// what it does without delays.
constexpr uint8_t kUntimed = 16;

struct Sink {
  uint32_t gate, mask;
  uint32_t delay_ps[2];  // To a low and to a high output.
};

struct Gate {
  uint32_t table, output, value_mask;
  uint32_t row = 0;
  uint32_t delay_ps[2] = {};
  bool touched = false, clocked = false, next = false;
};

struct Net {
  double weight = 0;
  uint64_t settled_toggles = 0, toggles = 0, high_half_cycles = 0;
};

struct Outcome {
  double settled_weight = 0, weight = 0;
  uint32_t last_event_ps = 0;
  int64_t wrong_net = -1;
};

class Circuit {
 public:
  explicit Circuit(std::istream& text) {
    const auto number = [&text] {
      uint32_t value = 0;
      text >> value;
      return value;
    };
    state_bytes = number(), clock_ = number(), latency_ps_ = number();
    nets.resize(number());
    for (Net& net : nets) text >> net.weight;
    inputs_.resize(number());
    for (uint32_t& net : inputs_) net = number();
    tables_.resize(number());
    for (uint8_t& entry : tables_) entry = number();

    std::vector<std::vector<Sink>> sinks(nets.size());
    uint32_t longest_ps = 0;
    for (uint32_t gate = 0, count = number(); gate < count; ++gate) {
      const uint32_t table = number(), output = number(), pins = number();
      gates_.push_back({table, output, 1u << pins});
      for (uint32_t pin = 0; pin < pins; ++pin) {
        const uint32_t net = number(), rise_ps = number(), fall_ps = number();
        sinks[net].push_back({gate, 1u << pin, {fall_ps, rise_ps}});
        longest_ps = std::max({longest_ps, rise_ps, fall_ps});
      }
    }
    for (const std::vector<Sink>& of_net : sinks) {
      first_sink_.push_back(sinks_.size());
      sinks_.insert(sinks_.end(), of_net.begin(), of_net.end());
    }
    first_sink_.push_back(sinks_.size());
    values_.resize(nets.size()), settled_.resize(nets.size()), toggles_.resize(nets.size());
    wheel_.resize(size_t{2} << (31 - __builtin_clz(longest_ps | 1)));
  }

  Outcome play(const char* before, const char* after) {
    Outcome outcome;
    load(before);
    outcome.last_event_ps = half_cycle(after, true, outcome);
    outcome.last_event_ps = std::max(outcome.last_event_ps, half_cycle(after, false, outcome));
    for (uint32_t net = nets.size(); net--;) {
      if (values_[net] != bit(after, net)) outcome.wrong_net = net;
    }
    return outcome;
  }

  size_t state_bytes;
  std::vector<Net> nets;

 private:
  static bool bit(const char* state, uint32_t net) { return state[net / 8] >> net % 8 & 1; }

  void load(const char* state) {
    for (uint32_t net = 0; net < nets.size(); ++net) values_[net] = settled_[net] = bit(state, net);
    for (Gate& gate : gates_) gate.row = gate.value_mask * values_[gate.output];
    for (uint32_t net = 0; net < nets.size(); ++net) {
      if (!values_[net]) continue;
      for (uint32_t i = first_sink_[net]; i < first_sink_[net + 1]; ++i) {
        gates_[sinks_[i].gate].row |= sinks_[i].mask;
      }
    }
  }

  // From an edge of the clock until all is quiet. `state` is that at the cycle's end.
  uint32_t half_cycle(const char* state, bool rising, Outcome& outcome) {
    // Hold is the timer's business: a flip-flop stores what it saw before the clock's root moved.
    for (Gate& gate : gates_) {
      const uint8_t entry = tables_[gate.table + gate.row];
      gate.next = entry & kUntimed ? bit(state, gate.output) : entry & kNext;
      gate.clocked = entry & kClocked;
    }
    toggle(clock_);
    uint32_t last_ps = 0;
    for (uint32_t now = 0; pending_ || now <= latency_ps_; ++now) {
      std::vector<uint32_t>& due = wheel_[now & (wheel_.size() - 1)];
      for (const uint32_t index : due) {
        const Gate& gate = gates_[index];
        if (values_[gate.output] == bool(gate.row & gate.value_mask)) continue;
        toggle(gate.output);
        last_ps = now;
      }
      pending_ -= due.size();
      due.clear();
      if (rising && now == latency_ps_) {
        for (const uint32_t net : inputs_) {
          if (values_[net] != bit(state, net)) toggle(net);
        }
      }
      for (const uint32_t index : touched_) evaluate(index, now);
      touched_.clear();
    }
    count(outcome);
    return last_ps;
  }

  void toggle(uint32_t net) {
    values_[net] ^= 1;
    ++toggles_[net];
    for (uint32_t i = first_sink_[net]; i < first_sink_[net + 1]; ++i) {
      const Sink& sink = sinks_[i];
      Gate& gate = gates_[sink.gate];
      gate.row ^= sink.mask;
      if (!gate.touched) {
        gate.touched = true;
        gate.delay_ps[0] = gate.delay_ps[1] = UINT32_MAX;
        touched_.push_back(sink.gate);
      }
      for (int to : {0, 1}) gate.delay_ps[to] = std::min(gate.delay_ps[to], sink.delay_ps[to]);
    }
  }

  void evaluate(uint32_t index, uint32_t now) {
    Gate& gate = gates_[index];
    const uint8_t entry = tables_[gate.table + gate.row];
    const bool old = gate.row & gate.value_mask, clocked = entry & kClocked;
    const bool stored = clocked && !gate.clocked ? gate.next : old;
    const bool value = entry & kForced ? entry & kValue : stored;
    gate.touched = false, gate.clocked = clocked;
    if (value == old) return;
    gate.row ^= gate.value_mask;
    wheel_[(now + gate.delay_ps[value]) & (wheel_.size() - 1)].push_back(index);
    ++pending_;
  }

  void count(Outcome& outcome) {
    for (uint32_t index = 0; index < nets.size(); ++index) {
      Net& net = nets[index];
      const int moved = values_[index] ^ settled_[index];
      net.settled_toggles += moved, net.toggles += toggles_[index];
      net.high_half_cycles += values_[index];
      outcome.settled_weight += net.weight * moved, outcome.weight += net.weight * toggles_[index];
      settled_[index] = values_[index], toggles_[index] = 0;
    }
  }

  uint32_t clock_, latency_ps_;
  std::vector<uint32_t> inputs_, first_sink_, toggles_, touched_;
  std::vector<uint8_t> tables_, values_, settled_;
  std::vector<Gate> gates_;
  std::vector<Sink> sinks_;
  std::vector<std::vector<uint32_t>> wheel_;  // The gates to update, by picosecond.
  size_t pending_ = 0;
};

int fail(const char* path) {
  std::fprintf(stderr, "%s is incomplete\n", path);
  return 2;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 6) {
    std::fprintf(stderr, "usage: %s CIRCUIT SAMPLE FIRST COUNT RESULT\n", argv[0]);
    return 2;
  }
  std::ifstream text(argv[1]), sample(argv[2], std::ios::binary);
  Circuit circuit(text);
  if (!text) return fail(argv[1]);

  std::ofstream result(argv[5]);
  result << std::setprecision(12);
  uint64_t operation;
  std::vector<char> states(2 * circuit.state_bytes);
  sample.seekg(std::stoull(argv[3]) * (sizeof operation + states.size()));
  for (uint64_t left = std::stoull(argv[4]); left; --left) {
    sample.read(reinterpret_cast<char*>(&operation), sizeof operation);
    if (!sample.read(states.data(), states.size())) return fail(argv[2]);
    const Outcome outcome = circuit.play(states.data(), states.data() + circuit.state_bytes);
    result << operation << ' ' << outcome.settled_weight << ' ' << outcome.weight << ' '
           << outcome.last_event_ps << ' ' << outcome.wrong_net << '\n';
  }
  for (const Net& net : circuit.nets) {
    result << net.settled_toggles << ' ' << net.toggles << ' ' << net.high_half_cycles << '\n';
  }
  return result.flush() ? 0 : fail(argv[5]);
}
