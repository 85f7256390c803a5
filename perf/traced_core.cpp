// Presents a Verilated netlist to the flow's host, with Verilator's own SAIF tracer.
#include "Vharness.h"
#include "bench.h"
#include "verilated_saif_c.h"

static Vharness* core;
static VerilatedSaifC* tracer;
static bool started;

template <typename Wide>
static Words words_of(Wide& port) {
  return {port.data(), sizeof port / sizeof(uint32_t)};
}

Pins core_open(int) {
  Verilated::traceEverOn(true);
  core = new Vharness;
  tracer = new VerilatedSaifC;
  core->trace(tracer, 99);
  tracer->open("traced.saif");
  return {&core->clk,      &core->rst_n,        &core->key_valid,   &core->key_ready,
          &core->in_valid, &core->in_ready,     &core->out_valid,   &core->out_ready,
          &core->out_last, words_of(core->key), words_of(core->in), words_of(core->out)};
}

void core_eval() { core->eval(); }

// The first cycle is the last of the reset; only its end counts, as the state to start from.
void core_dump(uint64_t time) {
  if (started) tracer->dump(time);
  started = true;
}

void core_close() { tracer->close(); }
