"""Records of made-up figures, for the analysis's tests."""

from functools import partial

from aebench.record import Record, record_path

TOOLS = {"yosys": "0.1", "openroad": "2.0", "verilator": "5.0"}
ALGORITHM = {"key_bits": 128, "nonce_bits": 96, "tag_bits": 128, "misuse_resistant": False}


def metrics(area=10.0, fmax=200.0, cycles=10, bits=128, power=4.0, overhead=30, **extra):
    """`overhead` is the cycles that each message costs beside its blocks."""
    clock = extra.pop("clock", None) or fmax
    glitch, workloads = extra.pop("glitch", None), extra.pop("workloads", {})
    whole = {size: overhead + -(-8 * size // bits) * cycles for size in (16, 64, 1536)}
    decrypt, ad = extra.pop("decrypt", cycles), extra.pop("ad", cycles)
    operations = [
        {
            "direction": direction,
            "message_bytes": size * (not is_ad),
            "ad_bytes": size * is_ad,
            "cycles": overhead + -(-8 * size // bits) * round(per_block),
        }
        for size in whole
        for direction, is_ad, per_block in [
            ("encryption", False, cycles),
            ("decryption", False, decrypt),
            ("encryption", True, ad),
            ("decryption", True, ad and ad + 1),
        ]
        if per_block
    ]
    tap = 1000 / fmax * cycles * area
    return {
        "area_um2": 3753.6 * area,
        "area_kge": area,
        "fmax_mhz": fmax,
        "clock_mhz": clock,
        "block_bits": bits,
        "cycles_per_block": cycles,
        "throughput_mbps": bits * fmax / cycles,
        "throughput_at_clock_mbps": bits * clock / cycles,
        "tap_ns_kge": tap,
        "power_mw": power,
        "power_zero_delay_mw": power,
        "mbps_per_mw": bits * clock / cycles / power,
        "energy_pj_per_bit": 1000 * power * whole[64] / clock / 512,
        "tap_per_bit_ns_kge": tap / bits,
        "throughput_sustained_mbps": 8 * 1536 * fmax / whole[1536],
        "throughput_by_bytes_mbps": {size: 8 * size * fmax / n for size, n in whole.items()},
        "power_10mhz_mw": power * 10 / clock,
        "power": {
            "internal_mw": 0.6 * power,
            "switching_mw": 0.4 * power,
            "leakage_mw": 0.0,
            "clock_mw": 0.1 * power,
            "sequential_mw": 0.3 * power,
            "combinational_mw": 0.6 * power,
        },
        "glitch": glitch
        and {
            "power_mw": power * glitch,
            "ratio": glitch,
            "sample_power_mw": power * glitch,
            "sample_zero_delay_mw": power,
            "sample_messages": 4,
            "sample_cycles": 400,
        },
        "cycles": {
            "encrypt_per_block": cycles,
            "decrypt_per_block": decrypt,
            "ad_per_block": ad,
            "key_setup": extra.pop("key_setup", 1),
            "sustained_per_message": whole[1536],
            "operations": operations,
            "workloads": {
                name: {"messages": 1, "message_bytes": 1600, "ad_bytes": 1600, "cycles": n}
                for name, n in workloads.items()
            },
            "passes": extra.pop("passes", 1),
        },
        "cells": 1000,
        "flip_flops": 200,
        "latches": 0,
        "critical_path": [{"pin": "a/Q", "cell": "dff", "arrival_ns": 0.3}],
        "synthesis_points": [],
    } | extra


def with_delays(ratio, power=4.0, **figures):
    """The metrics of a record whose own power has glitches: `ratio` times `power`."""
    sample = metrics(power=power, glitch=ratio)["glitch"]
    return metrics(power=ratio * power, **figures) | {
        "power_zero_delay_mw": power,
        "glitch": sample,
    }


def on_fpga(luts, fmax=None, flip_flops=300, block_rams=0, **figures):
    asic = metrics(fmax=fmax or 1, **figures)
    kept = ["block_bits", "cycles_per_block", "cycles"]
    kept += ["fmax_mhz", "throughput_mbps"] if fmax else []
    counts = {"luts": luts, "flip_flops": flip_flops, "block_rams": block_rams}
    return {key: asic[key] for key in kept} | counts


def write(folder, design, *, tech="sky130hd", stage="synth", clock=None, seed=1, **changes):
    """Writes a record where `aebench bench` would, and returns its path.

    Its power has glitches, and `delays` is their ratio. With `activity="zero-delay"` it has none.
    With `glitch`, a ratio, they stand beside a power without, as in schema 1.
    With `luts` it is an FPGA's.
    """
    activity = changes.pop("activity", "zero-delay" if "glitch" in changes else "delays")
    made, passed = metrics, {"annotated_pins": 4321, "total_pins": 4321, "activity": activity}
    passed |= {"slew_violations": 0, "capacitance_violations": 0}
    if "luts" in changes:
        made, passed = on_fpga, {}
    elif "delays" in changes:
        made = partial(with_delays, changes.pop("delays"))
    error = changes.pop("error", None)
    provenance = dict.fromkeys(("rtl_sha256", "settings_sha256", "pdk_sha256"), "0" * 64)
    provenance |= {"flow_sha256": "0" * 64, "aebench": "0.1", "tools_from": "pinned"}
    provenance |= {"tools": TOOLS, "threads": 2, "seeds": {"simulation": seed}, "steps": []}
    checks = {"netlist_vectors": 12, "netlist_operations": 99, "workload_cycles": 1000}
    checks |= {"equivalence": "proved"} | changes.pop("checks", {})
    record = Record(
        design=design,
        built_in=changes.pop("built_in", None),
        source=changes.pop("source", None),
        group=changes.pop("group", "family"),
        interface=changes.pop("interface", "stream"),
        algorithm=changes.pop("algorithm", ALGORITHM),
        tech=tech,
        stage=stage,
        requested_clock_mhz=clock,
        seed=seed,
        sweep=changes.pop("sweep", None),
        status="failed" if error else "ok",
        error=error,
        provenance=provenance | changes.pop("provenance", {}),
        checks=None if error else passed | checks,
        metrics=None if error else made(clock=clock, **changes),
    )
    path = record_path(folder, tech, stage, design.replace("/", "-"), clock, seed)
    record.write(path)
    return path
