// Presents a Verilated netlist to the flow's host, with Verilator's own SAIF tracer.
#include "pins.h"
#include "verilated_saif_c.h"

static Vharness* core;
static VerilatedSaifC* tracer;
static bool started;

Pins core_open(int) {
  Verilated::traceEverOn(true);
  core = new Vharness;
  tracer = new VerilatedSaifC;
  core->trace(tracer, 99);
  tracer->open("traced.saif");
  return pins_of(*core);
}

void core_eval() { core->eval(); }

// The first cycle is the last of the reset; only its end counts, as the state to start from.
void core_dump(uint64_t time) {
  if (started) tracer->dump(time);
  started = true;
}

void core_close() { tracer->close(); }
