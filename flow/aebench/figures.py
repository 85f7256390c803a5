"""The figures that follow from cycles and clock alone. docs/method.md defines each."""

from aebench.catalog.design import Design
from aebench.record import Algorithm
from aebench.section import Section
from aebench.simulation.cycles import sustained_bytes
from aebench.simulation.reference import Reference
from aebench.simulation.verification import Verified
from aebench.targets.base import Implementation


def cycle_figures(verified: Verified) -> Section:
    bench, cycles = verified.bench, verified.verdict.cycles
    return Section(
        metrics={
            "block_bits": 8 * bench.driver.block_bytes,
            "cycles_per_block": cycles.encrypt_per_block,
            "cycles": cycles,
            "shares": bench.driver.shares,
            "random_bits_per_bit": verified.verdict.random_bits_per_bit,
        },
        checks={
            "checked_against": "model" if bench.design.model else "rtl",
            "wrapper": bench.rtl.top if bench.wrapper else None,
            "waived": verified.verdict.waived,
            "not_counted": verified.not_counted,
            "notes": verified.notes,
        },
        algorithm=algorithm_of(bench.design, bench.reference),
        model_sha256=bench.model_sha256,
    )


def algorithm_of(design: Design, reference: Reference) -> Algorithm:
    """The reference's sizes are those of the known answers, without any padding of the text."""
    tag_bits = 8 * reference.tag_bytes
    return Algorithm(
        key_bits=8 * reference.key_bytes,
        nonce_bits=8 * reference.nonce_bytes,
        tag_bits=min(tag_bits, design.tag_bits or tag_bits),
        misuse_resistant=design.misuse_resistant,
        subkey_bits=design.subkey_bits,
    )


def speed_figures(verified: Verified, implementation: Implementation) -> Section:
    if not (implementation.least_period_ns and implementation.period_ns):
        return Section()
    bench, cycles = verified.bench, verified.verdict.cycles
    fmax_mhz, clock_mhz = 1000 / implementation.least_period_ns, 1000 / implementation.period_ns
    sustained_bits = 8 * sustained_bytes(bench.reference.bare, bench.driver.block_bytes)
    return Section(
        metrics={
            "fmax_mhz": fmax_mhz,
            "clock_mhz": clock_mhz,
            "throughput_mbps": verified.bits_per_cycle * fmax_mhz,
            "throughput_at_clock_mbps": verified.bits_per_cycle * clock_mhz,
            "throughput_sustained_mbps": sustained_bits * fmax_mhz / cycles.sustained_per_message,
            "throughput_by_bytes_mbps": {
                operation.message_bytes: 8 * operation.message_bytes * fmax_mhz / operation.cycles
                for operation in cycles.operations
                if operation.direction == "encryption" and operation.message_bytes
            },
        }
    )
