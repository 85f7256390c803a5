// Plays a script of beats into a core, and logs what comes out. Python judges the log.
//
// usage: simulator SCRIPT LOG SEED [FIRST_TRACED_CYCLE LAST_TRACED_CYCLE]
//
// Script                                      Log
//   manner NAME     as in operations.py         begin CYCLE         the next operation starts
//   begin           an operation starts         out CYCLE CH HEX    an output beat was taken
//   send CH HEX     offer a beat, and wait      held CYCLE CH HEX   a waiting output beat, as it
//   queue CH HEX    offer it in the background                      was before it changed
//   steady CH       as in channels.py           withdrawn CYCLE CH  a lenient channel's valid fell
//   lenient CH      likewise                    coaxed CYCLE CH     its valid waited for ready
//   random CH       offer random beats for ever last CYCLE CH       that beat ended a response
//   tally CH        log its transfers so far    tally CYCLE N
//   fifo FROM TO    join two channels           fault CYCLE TEXT    the core broke the protocol
//   empty CH        await the FIFO's last beat  reset CYCLE
//   expect CH R B   R more responses, in at     assertion CYCLE N SCOPE   number N failed
//                   most B more beats           end CYCLE
//   drain           await all responses
//   idle N, pause, reset
//   count N S       start counting activity, and drawing S cycles; the first N nets are clocks
//   report FILE     write the counts so far
//   sample FILE     write the cycles drawn so far
//
// CH is the name of a channel.
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <optional>
#include <random>
#include <string>
#include <utility>

#include "activity.h"
#include "bench.h"
#include "ends.h"
#include "sample.h"

namespace {

constexpr uint64_t kPatience = 100000;  // Cycles without a transfer before the core counts as hung.
constexpr int kResetCycles = 8;  // Enough for a synchroniser or a registered reset to follow.
// After so long, a host that waits for valid raises ready on a lenient channel all the same.
constexpr uint64_t kCoaxingCycles = 10000;
constexpr uint64_t kFifoReads = 1 << 17;  // So many count as progress during one wait.
constexpr int kChangesLogged = 3;  // For each waiting beat; its ignored bits may change freely.

using Message = std::string;

struct Assertion {
  int number;
  bool is_sampled;  // By a clock edge, so it speaks of the cycle before.
  std::string scope;
};
std::optional<Assertion> failed_assertion;  // The first since the host last looked.

class Host {
 public:
  Host(const char* log, int seed, uint64_t trace_first, uint64_t trace_last)
      : log_(std::fopen(log, "w")),
        pins_(core_open(seed)),
        random_(seed),
        random_bits_(~seed),
        trace_first_(trace_first),
        trace_last_(trace_last) {
    if (!log_) fail_io(log);
    for (const Channel& channel : pins_.channels) {
      if (channel.last) {
        sinks_.push_back({channel});
        *channel.ready = 0;
      } else {
        sources_.push_back({channel});
        from_hex(channel.data, "");
        *channel.valid = 0;
      }
    }
    *pins_.clk = 0;
    core_eval();
    // The script's reset is the second, since a simulated flip-flop whose clock is gated off needs
    // an edge of its asynchronous reset.
    hold_reset(true);
    hold_reset(false);
  }

  void play(std::istream& script) {
    std::string command, name, word;
    uint64_t a, b;
    while (script >> command) {
      if (command == "manner" && script >> word) {
        set_manner(word);
      } else if (command == "begin") {
        log("begin", "");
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
        source.supply = Source::kQueued;
      } else if (command == "steady" && script >> name) {
        named(sources_, name).steady = true;
      } else if (command == "lenient" && script >> name) {
        for (Source& source : sources_) source.lenient |= name == source.name;
        for (Sink& sink : sinks_) sink.lenient |= name == sink.name;
      } else if (command == "random" && script >> name) {
        named(sources_, name).supply = Source::kRandom;
      } else if (command == "tally" && script >> name) {
        log("tally", std::to_string(named(sources_, name).transfers));
      } else if (command == "fifo" && script >> name >> word) {
        (named(sinks_, name).fifo = &named(sources_, word))->supply = Source::kFifo;
      } else if (command == "empty" && script >> name) {
        const Source& fifo = named(sources_, name);
        wait_until([&fifo] { return fifo.queue.empty() && (fifo.taken || !*fifo.valid); },
                   Message("empties its FIFO"));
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
    held_up_ = false;
    for (Source& source : sources_) {
      if (source.supply != Source::kSent) serve(source);
      if (gets_noise(source)) scramble(source.data, random_);
    }
    for (Sink& sink : sinks_) held_up_ |= !(*sink.ready = choose_ready(sink));
    if (sample_) sample_->before_cycle(begun_ - 1);
    *pins_.clk = 1;
    settle(0);
    if (data_) data_->sample(), clock_->sample();
    *pins_.clk = 0;
    settle(1);
    if (clock_) clock_->sample(), sample_->after_cycle();
    check_assertions();
    for (Source& source : sources_) watch(source);
    for (Sink& sink : sinks_) {
      if (!resetting_) watch(sink);
    }
    if (cycle_++ == trace_last_) finish();
  }

  void serve(Source& source) {
    if (source.taken) *source.valid = 0;
    if (*source.valid) return;
    if (source.pause) {
      --source.pause;
      held_up_ = true;
    } else if (source.supply == Source::kRandom) {
      scramble(source.data, random_bits_);
      *source.valid = 1;
      // Short pauses, since a core may need a beat in every cycle.
      if (stalling_ && random_bits_() % 4 == 0) {
        const uint64_t longest = random_bits_() % 16 ? 3 : 32;
        source.pause = 1 + random_bits_() % longest;
      }
    } else if (!source.queue.empty()) {
      from_hex(source.data, source.queue.front());
      source.queue.pop_front();
      *source.valid = 1;
      if (stalling_ && source.supply == Source::kQueued && random_() % 3 == 0) {
        source.pause = random_duration();
      }
    }
  }

  bool gets_noise(const Source& source) const {
    return !*source.valid && !source.steady && (source.lenient ? stalling_ : noisy_);
  }

  static void scramble(Words port, std::mt19937_64& random) {
    std::generate_n(port.data, port.size, [&random] { return uint32_t(random()); });
  }

  void settle(int phase) {
    core_eval();
    if (cycle_ >= trace_first_) core_dump(2 * cycle_ + phase);
  }

  // Flip-flops are random until a reset has reached them all, and a reset breaks off handshakes.
  void check_assertions() {
    const auto failed = std::exchange(failed_assertion, std::nullopt);
    if (!failed || resetting_) return;
    cycle_ -= failed->is_sampled;
    log("assertion", std::to_string(failed->number) + ' ' + failed->scope);
    finish();
  }

  void watch(Source& source) {
    source.taken = *source.valid && *source.ready;
    source.transfers += source.taken;
    if (source.taken && source.supply == Source::kFifo && ++fifo_reads_ < kFifoReads) progress();
  }

  void watch(Sink& sink) {
    if (sink.fifo) {
      if (*sink.valid) sink.fifo->queue.push_back(to_hex(sink.data.data, sink.data.size));
      return;
    }
    if (!*sink.valid) {
      if (!sink.waiting) return;
      if (!sink.lenient) fault(sink.name + Message("_valid fell before its beat was taken"));
      if (!std::exchange(sink.withdrew, true)) log("withdrawn", sink.name);
      sink.waiting = false;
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
    if (sink.coaxed && !std::exchange(sink.needs_coaxing, true)) log("coaxed", sink.name);
    if (*sink.last) {
      log("last", sink.name);
      --sink.responses_due;
    }
    sink.changes = 0;
    sink.withdrew = sink.coaxed = false;
    if (reluctant_) sink.willing = false;
    progress();
  }

  void progress() {
    last_transfer_ = cycle_;
    longest_wait_ = std::max(longest_wait_, 1 + std::exchange(worked_, 0));
  }

  bool choose_ready(Sink& sink) {
    if (sink.fifo) return true;
    if (resetting_) return !*pins_.rst_n;
    if (reluctant_) {
      if (sink.lenient && !sink.willing && !sink.waiting) {
        sink.coaxed = cycle_ - last_transfer_ > (sink.needs_coaxing ? 4 : kCoaxingCycles);
      }
      return sink.willing = sink.willing || sink.waiting || sink.coaxed;
    }
    if (!stalling_) return true;
    if (sink.ready_for == 0) sink.willing = !sink.willing, sink.ready_for = random_duration();
    --sink.ready_for;
    return sink.willing;
  }

  void offer(Source& source, const std::string& hex) {
    if (stalling_ && random_() % 3 == 0) pause();
    from_hex(source.data, hex);
    *source.valid = 1;
    tick();
    const bool is_key = std::string(source.name) == "key";
    wait_until([&source] { return source.taken; },
               Message(is_key ? "takes the key" : "takes its input"));
    *source.valid = 0;
    // The LWC package's testbench never pauses between operations, so some cores decode the idle
    // port. The last word of a message may look like an instruction, and zero does not.
    if (source.lenient) from_hex(source.data, "");
  }

  template <typename Condition>
  void wait_until(Condition done, const Message& what) {
    fifo_reads_ = worked_ = 0;
    for (last_transfer_ = cycle_; !done(); tick()) {
      worked_ += !held_up_;
      if (cycle_ - last_transfer_ > kPatience + (stalling_ ? 4 * longest_wait_ : 0)) {
        cycle_ = last_transfer_;
        fault(Message("time-out: the core never ") + what + " (waited " +
              std::to_string(kPatience) + " cycles)");
      }
    }
    progress();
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
    log("reset", "");
    for (Sink& sink : sinks_) sink.responses_due = 0, sink.changes = 0, sink.waiting = false;
    for (Source& source : sources_) source.queue.clear(), source.pause = 0, *source.valid = 0;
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
    for (Sink& sink : sinks_) sink.willing = sink.coaxed = false;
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

  void log(const char* event, const std::string& text) {
    std::fprintf(log_, "%s %" PRIu64 " %s\n", event, cycle_, text.c_str());
  }

  void log_beat(const char* event, const Sink& sink, const uint32_t* words) {
    log(event, sink.name + (' ' + to_hex(words, sink.data.size)));
  }

  [[noreturn]] void fault(const Message& text) {
    log("fault", text);
    finish();
  }

  [[noreturn]] void finish() {
    log("end", "");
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
  std::mt19937_64 random_, random_bits_;
  uint64_t trace_first_, trace_last_;
  uint64_t cycle_ = 0, last_transfer_ = 0, counted_from_ = 0, begun_ = 0, fifo_reads_ = 0;
  // The cycles since the last transfer in which the host did not hold the core up, and their most.
  uint64_t worked_ = 0, longest_wait_ = 1;
  bool held_up_ = false;
  bool noisy_ = false, stalling_ = false, reluctant_ = false, resetting_ = false;
  std::vector<Source> sources_;
  std::vector<Sink> sinks_;
  std::optional<Activity> data_, clock_;
  std::optional<Sample> sample_;
};

}  // namespace

extern "C" void aebench_assertion_failed(int number, int is_sampled, const char* scope) {
  if (!failed_assertion) failed_assertion = Assertion{number, is_sampled != 0, scope};
}

int main(int argc, char** argv) {
  std::ifstream script(argc == 4 || argc == 6 ? argv[1] : "");
  if (!script) {
    std::fprintf(stderr, "usage: %s SCRIPT LOG SEED [FIRST LAST]\n", argv[0]);
    return 2;
  }
  const auto cycle = [&](int i) { return i < argc ? std::stoull(argv[i]) : UINT64_MAX; };
  Host(argv[2], std::stoi(argv[3]), cycle(4), cycle(5)).play(script);
}
