// Presents one Verilated core to the host.
#include "pins.h"
#if VM_TRACE
#include "verilated_vcd_c.h"
#endif

namespace {

Vharness* core;
#if VM_TRACE
VerilatedVcdC* waveform;
#endif

}  // namespace

Pins core_open(int seed) {
  auto* context = new VerilatedContext;
  context->threads(1);
  context->randReset(2);
  context->randSeed(seed + 1);  // Zero would ask for a different seed in every run.
#if VM_TRACE
  context->traceEverOn(true);
#endif
  core = new Vharness{context};
#if VM_TRACE
  waveform = new VerilatedVcdC;
  core->trace(waveform, 99);
  waveform->open("waveform.vcd");
#endif
  return pins_of(*core);
}

void core_eval() { core->eval(); }

void core_dump([[maybe_unused]] uint64_t time) {
#if VM_TRACE
  waveform->dump(time);
#endif
}

void core_close() {
  core->final();
#if VM_TRACE
  waveform->close();
#endif
}
