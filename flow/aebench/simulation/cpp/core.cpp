// Presents one Verilated core to the host.
#include "Vharness.h"
#include "bench.h"
#if VM_TRACE
#include "verilated_vcd_c.h"
#endif

namespace {

Vharness* core;
#if VM_TRACE
VerilatedVcdC* waveform;
#endif

template <typename Wide>
Words words_of(Wide& port) {
  return {port.data(), sizeof port / sizeof(uint32_t)};
}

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
  return {&core->clk,      &core->rst_n,        &core->key_valid,   &core->key_ready,
          &core->in_valid, &core->in_ready,     &core->out_valid,   &core->out_ready,
          &core->out_last, words_of(core->key), words_of(core->in), words_of(core->out),
          &core->nets[0],  sizeof core->nets};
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
