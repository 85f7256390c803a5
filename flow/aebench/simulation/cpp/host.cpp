// Plays a script of beats into a core, and logs what comes out. Python judges the log.
//
// usage: simulator SCRIPT LOG SEED [FIRST_TRACED_CYCLE LAST_TRACED_CYCLE]
//
// Script                                Log
//   manner NAME   as in operations.py     begin CYCLE       the next operation starts
//   begin         an operation starts     out CYCLE HEX     an output beat was taken
//   expect R B    R more responses, in    held CYCLE HEX    a waiting output beat, as it was
//                 at most B more beats                      before it changed
//   key HEX       load a key              reset CYCLE
//   send HEX      offer an input beat     fault CYCLE TEXT  the core broke the protocol
//   drain         await all responses     last CYCLE        the last `out` ended a response
//   queue HEX     offer a word on the key port, while the script goes on
//   idle N, pause, reset                  end CYCLE
//   count N       start counting activity; the first N nets belong to the clock
//   report FILE   write the counts so far
//   states FILE   write a byte for each net: now, and after each rising edge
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

namespace {

constexpr uint64_t kPatience = 100000;  // Cycles without a transfer before the core counts as hung.
constexpr int kResetCycles = 3;
constexpr int kChangesLogged = 3;  // For each waiting beat; its ignored bits may change freely.

class Host {
 public:
  Host(const char* log, int seed, uint64_t trace_first, uint64_t trace_last)
      : log_(std::fopen(log, "w")),
        pins_(core_open(seed)),
        random_(seed),
        trace_first_(trace_first),
        trace_last_(trace_last) {
    if (!log_) fail_io(log);
    for (Words port : {pins_.key, pins_.in}) std::fill_n(port.data, port.size, 0);
    *pins_.clk = *pins_.rst_n = *pins_.key_valid = *pins_.in_valid = *pins_.out_ready = 0;
    core_eval();
  }

  void play(std::istream& script) {
    std::string command, word;
    uint64_t a, b;
    while (script >> command) {
      if (command == "manner" && script >> word) {
        set_manner(word);
      } else if (command == "begin") {
        std::fprintf(log_, "begin %" PRIu64 "\n", cycle_);
      } else if (command == "expect" && script >> a >> b) {
        beats_allowed_ = (responses_due_ ? beats_allowed_ : 0) + b;
        responses_due_ += a;
      } else if (command == "key" && script >> word) {
        offer(word, pins_.key, pins_.key_valid, key_taken_);
      } else if (command == "queue" && script >> word) {
        queue_.push_back(word);
        queues_keys_ = true;
      } else if (command == "send" && script >> word) {
        offer(word, pins_.in, pins_.in_valid, in_taken_);
      } else if (command == "drain") {
        wait_until([this] { return responses_due_ == 0; }, "finishes its output");
      } else if (command == "idle" && script >> a) {
        while (a--) tick();
      } else if (command == "pause") {
        pause();
      } else if (command == "reset") {
        reset();
      } else if (command == "count" && script >> a) {
        start_counting(a);
      } else if (command == "report" && script >> word) {
        report(word);
      } else if (command == "states" && script >> word) {
        states_.open(word, std::ios::binary);
        write_state();
      } else {
        std::fprintf(stderr, "bad command in the script: %s\n", command.c_str());
        std::exit(2);
      }
    }
    finish();
  }

 private:
  // The harness registers the inputs, so they change with the rising edge, as their delay is zero.
  // Only the clock's own nets change at the falling edge. Handshakes seen here end at the next
  // edge.
  void tick() {
    if (noisy_ && !*pins_.in_valid) scramble(pins_.in);
    if (queues_keys_) serve_queue();
    *pins_.out_ready = choose_ready();
    *pins_.clk = 1;
    settle(0);
    if (data_) data_->sample(), clock_->sample();
    if (states_.is_open()) write_state();
    key_taken_ = *pins_.key_valid && *pins_.key_ready;
    in_taken_ = *pins_.in_valid && *pins_.in_ready;
    if (*pins_.rst_n) watch_output();
    *pins_.clk = 0;
    settle(1);
    if (clock_) clock_->sample();
    if (cycle_++ == trace_last_) finish();
  }

  void serve_queue() {
    if (key_taken_) *pins_.key_valid = 0;
    if (*pins_.key_valid) return;
    if (queue_pause_) {
      --queue_pause_;
    } else if (!queue_.empty()) {
      set(pins_.key, queue_.front());
      queue_.pop_front();
      *pins_.key_valid = 1;
      if (stalling_ && random_() % 3 == 0) queue_pause_ = random_duration();
      return;
    }
    if (noisy_) scramble(pins_.key);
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

  void watch_output() {
    if (!*pins_.out_valid) {
      if (waiting_) fault("out_valid_o fell before its beat was taken");
      return;
    }
    const uint32_t* beat = pins_.out.data;
    if (waiting_ && changes_ < kChangesLogged && !std::equal(held_.begin(), held_.end(), beat)) {
      log_beat("held", held_.data());
      ++changes_;
    }
    waiting_ = !*pins_.out_ready;
    if (waiting_) return held_.assign(beat, beat + pins_.out.size);
    if (responses_due_ == 0) fault("the core gave output when none was due");
    if (beats_allowed_-- == 0) fault("the core's output does not end");
    log_beat("out", beat);
    if (*pins_.out_last) std::fprintf(log_, "last %" PRIu64 "\n", cycle_), --responses_due_;
    changes_ = 0;
    last_transfer_ = cycle_;
  }

  bool choose_ready() {
    if (reluctant_) return waiting_;
    if (!stalling_) return true;
    if (ready_for_ == 0) ready_ = !ready_, ready_for_ = random_duration();
    --ready_for_;
    return ready_;
  }

  void offer(const std::string& hex, Words port, uint8_t* valid, const bool& taken) {
    if (stalling_ && random_() % 3 == 0) pause();
    set(port, hex);
    *valid = 1;
    const uint64_t offered = cycle_;
    tick();
    wait_until([&taken] { return taken; },
               valid == pins_.key_valid ? "takes the key" : "takes its input");
    *valid = 0;
    if (!stalling_) longest_wait_ = std::max(longest_wait_, cycle_ - offered);
  }

  template <typename Condition>
  void wait_until(Condition done, const std::string& what) {
    for (last_transfer_ = cycle_; !done(); tick()) {
      if (cycle_ - last_transfer_ > kPatience + (stalling_ ? 4 * longest_wait_ : 0)) {
        cycle_ = last_transfer_;
        fault("time-out: the core never " + what + " (waited " + std::to_string(kPatience) +
              " cycles)");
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
    responses_due_ = changes_ = 0;
    waiting_ = false;
    queue_.clear();
    *pins_.rst_n = *pins_.key_valid = 0;
    for (int i = 0; i < kResetCycles; ++i) tick();
    *pins_.rst_n = 1;
    tick();
  }

  void set_manner(const std::string& name) {
    noisy_ = name != "quiet";
    stalling_ = name == "stalling";
    reluctant_ = name == "reluctant";
    queue_pause_ = 0;
  }

  void start_counting(size_t clock_nets) {
    counted_from_ = cycle_;
    data_.emplace(pins_.nets, pins_.net_count);
    clock_.emplace(pins_.nets, clock_nets);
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

  void write_state() {
    states_.write(reinterpret_cast<const char*>(pins_.nets), pins_.net_count);
    if (!states_.flush()) fail_io("the states");
  }

  void log_beat(const char* event, const uint32_t* words) {
    std::fprintf(log_, "%s %" PRIu64 " ", event, cycle_);
    for (size_t i = pins_.out.size; i--;) std::fprintf(log_, "%08" PRIx32, words[i]);
    std::fputc('\n', log_);
  }

  [[noreturn]] void fault(const std::string& text) {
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

  std::FILE* log_;
  Pins pins_;
  std::mt19937_64 random_;
  uint64_t trace_first_, trace_last_;
  uint64_t cycle_ = 0, last_transfer_ = 0, longest_wait_ = 1, counted_from_ = 0;
  uint64_t responses_due_ = 0, beats_allowed_ = 0, ready_for_ = 0;
  bool noisy_ = false, stalling_ = false, reluctant_ = false, ready_ = false;
  bool key_taken_ = false, in_taken_ = false, waiting_ = false;
  bool queues_keys_ = false;
  uint64_t queue_pause_ = 0;
  std::deque<std::string> queue_;
  int changes_ = 0;
  std::vector<uint32_t> held_;
  std::optional<Activity> data_, clock_;
  std::ofstream states_;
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
