// Plays a script of beats into a core, and logs what comes out. Python judges the log.
//
// usage: simulator SCRIPT LOG SEED [FIRST_TRACED_CYCLE LAST_TRACED_CYCLE]
//
// Script                                      Log
//   manner NAME     as in operations.py         begin CYCLE         the next operation starts
//   begin           an operation starts         out CYCLE CH HEX    an output beat was taken
//   send CH HEX     offer a beat, and wait      held CYCLE CH HEX   a waiting output beat, as it
//   queue CH HEX    offer it in the background                      was before it changed
//   steady CH       its idle data stays         last CYCLE CH       that beat ended a response
//   expect CH R B   R more responses, in at     fault CYCLE TEXT    the core broke the protocol
//                   most B more beats           reset CYCLE
//   drain           await all responses         end CYCLE
//   idle N, pause, reset
//   count N S       start counting activity, and drawing S cycles; the first N nets are clocks
//   report FILE     write the counts so far
//   sample FILE     write the cycles drawn so far
//
// CH is the name of a channel.
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <fstream>
#include <optional>
#include <random>
#include <string>

#include "activity.h"
#include "bench.h"
#include "sample.h"

namespace {

constexpr uint64_t kPatience = 100000;  // Cycles without a transfer before the core counts as hung.
constexpr int kResetCycles = 8;  // Enough for a synchroniser or a registered reset to follow.
constexpr int kChangesLogged = 3;  // For each waiting beat; its ignored bits may change freely.

using Message = std::string;

// A channel that leads to the core.
struct Source : Channel {
  bool steady = false, taken = false, is_queued = false;
  std::deque<std::string> queue{};
  uint64_t pause = 0;
};

// A channel that comes from the core.
struct Sink : Channel {
  uint64_t responses_due = 0, beats_allowed = 0, ready_for = 0;
  bool willing = false, waiting = false;
  int changes = 0;
  std::vector<uint32_t> held{};
};

class Host {
 public:
  Host(const char* log, int seed, uint64_t trace_first, uint64_t trace_last)
      : log_(std::fopen(log, "w")),
        pins_(core_open(seed)),
        random_(seed),
        trace_first_(trace_first),
        trace_last_(trace_last) {
    if (!log_) fail_io(log);
    for (const Channel& channel : pins_.channels) {
      if (channel.last) {
        sinks_.push_back({channel});
        *channel.ready = 0;
      } else {
        sources_.push_back({channel});
        set(channel.data, "");
        *channel.valid = 0;
      }
    }
    *pins_.clk = 0;
    core_eval();
    // A simulated flip-flop whose clock is gated off needs an edge of its asynchronous reset.
    hold_reset(false);
  }

  void play(std::istream& script) {
    std::string command, name, word;
    uint64_t a, b;
    while (script >> command) {
      if (command == "manner" && script >> word) {
        set_manner(word);
      } else if (command == "begin") {
        std::fprintf(log_, "begin %" PRIu64 "\n", cycle_);
        ++begun_;
      } else if (command == "expect" && script >> name >> a >> b) {
        Sink& sink = named(sinks_, name);
        sink.beats_allowed = (sink.responses_due ? sink.beats_allowed : 0) + b;
        sink.responses_due += a;
      } else if (command == "send" && script >> name >> word) {
        offer(named(sources_, name), word);
      } else if (command == "queue" && script >> name >> word) {
        Source& source = named(sources_, name);
        source.queue.push_back(word);
        source.is_queued = true;
      } else if (command == "steady" && script >> name) {
        named(sources_, name).steady = true;
      } else if (command == "drain") {
        for (const Sink& sink : sinks_) {
          wait_until([&sink] { return sink.responses_due == 0; }, Message("finishes its output"));
        }
      } else if (command == "idle" && script >> a) {
        while (a--) tick();
      } else if (command == "pause") {
        pause();
      } else if (command == "reset") {
        reset();
      } else if (command == "count" && script >> a >> b) {
        start_counting(a, b);
      } else if (command == "report" && script >> word) {
        report(word);
      } else if (command == "sample" && script >> word) {
        write_sample(word);
      } else {
        fail_script(command);
      }
    }
    finish();
  }

 private:
  template <typename Kind>
  static Kind& named(std::vector<Kind>& channels, const std::string& name) {
    for (Kind& channel : channels) {
      if (name == channel.name) return channel;
    }
    fail_script(name);
  }

  // The harness registers the inputs, so they change with the rising edge, as their delay is zero.
  // Only the nets counted as clocks change at the falling edge. The handshakes are read after
  // that, as the next rising edge will find them.
  void tick() {
    for (Source& source : sources_) {
      if (source.is_queued) serve_queue(source);
      if (noisy_ && !source.steady && !*source.valid) scramble(source.data);
    }
    for (Sink& sink : sinks_) *sink.ready = resetting_ ? !*pins_.rst_n : choose_ready(sink);
    if (sample_) sample_->before_cycle(begun_ - 1);
    *pins_.clk = 1;
    settle(0);
    if (data_) data_->sample(), clock_->sample();
    *pins_.clk = 0;
    settle(1);
    if (clock_) clock_->sample(), sample_->after_cycle();
    for (Source& source : sources_) source.taken = *source.valid && *source.ready;
    for (Sink& sink : sinks_) {
      if (!resetting_) watch(sink);
    }
    if (cycle_++ == trace_last_) finish();
  }

  void serve_queue(Source& source) {
    if (source.taken) *source.valid = 0;
    if (*source.valid) return;
    if (source.pause) {
      --source.pause;
    } else if (!source.queue.empty()) {
      set(source.data, source.queue.front());
      source.queue.pop_front();
      *source.valid = 1;
      if (stalling_ && random_() % 3 == 0) source.pause = random_duration();
    }
  }

  void scramble(Words port) {
    std::generate_n(port.data, port.size, [this] { return uint32_t(random_()); });
  }

  static void set(Words port, const std::string& hex) {
    std::fill_n(port.data, port.size, 0);
    for (size_t i = 0; i < hex.size(); ++i) {
      const char digit = hex[hex.size() - 1 - i];
      port.data[i / 8] |= uint32_t(digit <= '9' ? digit - '0' : digit - 'a' + 10) << i % 8 * 4;
    }
  }

  void settle(int phase) {
    core_eval();
    if (cycle_ >= trace_first_) core_dump(2 * cycle_ + phase);
  }

  void watch(Sink& sink) {
    if (!*sink.valid) {
      if (sink.waiting) fault(sink.name + Message("_valid fell before its beat was taken"));
      return;
    }
    const uint32_t* beat = sink.data.data;
    if (sink.waiting && sink.changes < kChangesLogged &&
        !std::equal(sink.held.begin(), sink.held.end(), beat)) {
      log_beat("held", sink, sink.held.data());
      ++sink.changes;
    }
    sink.waiting = !*sink.ready;
    if (sink.waiting) return sink.held.assign(beat, beat + sink.data.size);
    if (sink.responses_due == 0) fault(Message("the core gave output when none was due"));
    if (sink.beats_allowed-- == 0) fault(Message("the core's output does not end"));
    log_beat("out", sink, beat);
    if (*sink.last) {
      std::fprintf(log_, "last %" PRIu64 " %s\n", cycle_, sink.name);
      --sink.responses_due;
    }
    sink.changes = 0;
    last_transfer_ = cycle_;
  }

  bool choose_ready(Sink& sink) {
    if (reluctant_) return sink.waiting;
    if (!stalling_) return true;
    if (sink.ready_for == 0) sink.willing = !sink.willing, sink.ready_for = random_duration();
    --sink.ready_for;
    return sink.willing;
  }

  void offer(Source& source, const std::string& hex) {
    if (stalling_ && random_() % 3 == 0) pause();
    set(source.data, hex);
    *source.valid = 1;
    const uint64_t offered = cycle_;
    tick();
    const bool is_key = std::string(source.name) == "key";
    wait_until([&source] { return source.taken; },
               Message(is_key ? "takes the key" : "takes its input"));
    *source.valid = 0;
    if (!stalling_) longest_wait_ = std::max(longest_wait_, cycle_ - offered);
  }

  template <typename Condition>
  void wait_until(Condition done, const Message& what) {
    for (last_transfer_ = cycle_; !done(); tick()) {
      if (cycle_ - last_transfer_ > kPatience + (stalling_ ? 4 * longest_wait_ : 0)) {
        cycle_ = last_transfer_;
        fault(Message("time-out: the core never ") + what + " (waited " +
              std::to_string(kPatience) + " cycles)");
      }
    }
  }

  // From one cycle to longer than the core ever works on a beat, about evenly on a log scale.
  uint64_t random_duration() {
    const int scales = 64 - __builtin_clzll(longest_wait_);
    const uint64_t limit = uint64_t{2} << random_() % (scales + 1);
    return 1 + random_() % limit;
  }

  void pause() {
    for (uint64_t cycles = random_duration(); cycles; --cycles) tick();
  }

  void reset() {
    std::fprintf(log_, "reset %" PRIu64 "\n", cycle_);
    for (Sink& sink : sinks_) sink.responses_due = 0, sink.changes = 0, sink.waiting = false;
    for (Source& source : sources_) source.queue.clear(), *source.valid = 0;
    hold_reset(true);
    hold_reset(false);
  }

  // Outputs are ignored. None is taken after the release, so one that outlives the reset is seen.
  void hold_reset(bool active) {
    *pins_.rst_n = !active;
    resetting_ = true;
    for (int i = 0; i < kResetCycles; ++i) tick();
    resetting_ = false;
  }

  void set_manner(const std::string& name) {
    noisy_ = name != "quiet";
    stalling_ = name == "stalling";
    reluctant_ = name == "reluctant";
    for (Source& source : sources_) source.pause = 0;
  }

  void start_counting(size_t clock_nets, size_t sampled_cycles) {
    counted_from_ = cycle_;
    data_.emplace(pins_.nets, pins_.net_count);
    clock_.emplace(pins_.nets, clock_nets);
    sample_.emplace(pins_.nets, pins_.net_count, sampled_cycles, random_());
  }

  // The number of cycles; then for each net its toggles, and the half cycles for which it was high.
  void report(const std::string& path) {
    data_->flush();
    clock_->flush();
    std::ofstream file(path);
    file << cycle_ - counted_from_ << '\n';
    for (size_t net = 0; net < pins_.net_count; ++net) {
      if (net < clock_->toggles.size()) {
        file << clock_->toggles[net] << ' ' << clock_->highs[net] << '\n';
      } else {
        file << data_->toggles[net] << ' ' << 2 * data_->highs[net] << '\n';
      }
    }
    if (!file.flush()) fail_io(path.c_str());
  }

  void write_sample(const std::string& path) {
    std::ofstream file(path, std::ios::binary);
    sample_->write(file);
    if (!file.flush()) fail_io(path.c_str());
  }

  void log_beat(const char* event, const Sink& sink, const uint32_t* words) {
    std::fprintf(log_, "%s %" PRIu64 " %s ", event, cycle_, sink.name);
    for (size_t i = sink.data.size; i--;) std::fprintf(log_, "%08" PRIx32, words[i]);
    std::fputc('\n', log_);
  }

  [[noreturn]] void fault(const Message& text) {
    std::fprintf(log_, "fault %" PRIu64 " %s\n", cycle_, text.c_str());
    finish();
  }

  [[noreturn]] void finish() {
    std::fprintf(log_, "end %" PRIu64 "\n", cycle_);
    if (std::fclose(log_)) fail_io("the log");
    core_close();
    std::exit(0);
  }

  [[noreturn]] static void fail_io(const char* name) {
    std::perror(name);
    std::exit(2);
  }

  [[noreturn]] static void fail_script(const std::string& word) {
    std::fprintf(stderr, "unknown word in the script: %s\n", word.c_str());
    std::exit(2);
  }

  std::FILE* log_;
  Pins pins_;
  std::mt19937_64 random_;
  uint64_t trace_first_, trace_last_;
  uint64_t cycle_ = 0, last_transfer_ = 0, longest_wait_ = 1, counted_from_ = 0, begun_ = 0;
  bool noisy_ = false, stalling_ = false, reluctant_ = false, resetting_ = false;
  std::vector<Source> sources_;
  std::vector<Sink> sinks_;
  std::optional<Activity> data_, clock_;
  std::optional<Sample> sample_;
};

}  // namespace

int main(int argc, char** argv) {
  std::ifstream script(argc == 4 || argc == 6 ? argv[1] : "");
  if (!script) {
    std::fprintf(stderr, "usage: %s SCRIPT LOG SEED [FIRST LAST]\n", argv[0]);
    return 2;
  }
  const auto cycle = [&](int i) { return i < argc ? std::stoull(argv[i]) : UINT64_MAX; };
  Host(argv[2], std::stoi(argv[3]), cycle(4), cycle(5)).play(script);
}
