"""The optimiser on seeded random libraries and netlists. The checks are in optimiser/."""

import random
import subprocess
from collections import Counter
from itertools import product
from pathlib import Path

from aebench.locations import PACKAGE
from aebench.targets.asic.optimiser.program import Effort, Wires
from support import run_tool

SEEDS = range(48)
KINDS = {
    "resize",
    "swap pins",
    "resize flip-flop",
    "resize twins",
    "flip polarity",
    "flip polarity and invert",
    "add repeater",
    "copy driver",
    "invert twin",
    "merge",
    "reassign",
    "plant trees",
    "remap to one cell",
    "remap to a wide cell",
    "remap to several cells",
    "remap to present gates",
    "legalise",
    "anneal",
}

# With their widths in sites.
FUNCTIONS = {
    "low": (3, lambda: 0),
    "high": (3, lambda: 1),
    "buf": (3, lambda a: a),
    "inv": (2, lambda a: not a),
    "nand": (3, lambda a, b: not (a and b)),
    "nor": (3, lambda a, b: not (a or b)),
    "and": (5, lambda a, b: a and b),
    "nandb": (5, lambda a, b: a or not b),
    "xor": (7, lambda a, b: a != b),
    "xnor": (7, lambda a, b: a == b),
    "aoi21": (4, lambda a, b, c: not ((a and b) or c)),
    "mux": (9, lambda a, b, s: b if s else a),
    "aoi22": (6, lambda a, b, c, d: not ((a and b) or (c and d))),
    "aoi221": (7, lambda a, b, c, d, e: not ((a and b) or (c and d) or e)),
    "nand5": (6, lambda a, b, c, d, e: not (a and b and c and d and e)),
    "aoi222": (8, lambda a, b, c, d, e, f: not ((a and b) or (c and d) or (e and f))),
}
SIZES = (1, 2, 4)
SLEWS_NS = (0.01, 0.1, 0.4, 1.5)
LOADS_PF = (0.001, 0.01, 0.04, 0.2)
SITE_UM, ROW_UM, ROWS, SITES = 0.5, 2.5, 12, 100
ORIGIN_UM = (3.0, 5.0)
PLACED = Wires(
    capacitance_per_um=2e-4,
    capacitance_per_pin=2e-4,
    resistance_per_um=1e-2,  # So high that wires add much to the slew.
    cost_per_um=0.05,
    clock_slew=0.1,
    detour=20,
)


def arity(function):
    return FUNCTIONS[function][1].__code__.co_argcount


def words(*values):
    return " ".join(map(str, values)) + "\n"


class RandomLibrary:
    """The text for cpp/library.h. Every pin, edge and size has timing of its own."""

    def __init__(self, rng):
        self.rng, self.numbers = rng, {}
        self.text = words(len(SLEWS_NS), *SLEWS_NS)
        self.text += words(4, 0, 0.001, 0.0015, 0.0025) + words(4, 0, 0.02, 0.05, 0.09)
        self.text += words(1.0, 0.08, 0.007, 1.386)
        self.add("input", "launch", size=2, port=True)
        self.add("output", "capture", inputs=1, port=True)
        for size in SIZES:
            self.add(f"q{size}", "launch", size, 15 + size, family="single")
            self.add(f"q{size}.d", "capture", inputs=1)
            self.add(f"q{size}.reset", "capture", inputs=1, asynchronous=True)
            twin = len(self.numbers) + 1
            self.add(f"qp{size}", "launch", size, 18 + size, family="double", twin=twin)
            self.add(f"qn{size}", "launch", size)
            self.add(f"qp{size}.d", "capture", inputs=1)
        # Where strong gates and buffers are dear, it pays to copy a gate.
        dearness = rng.choice((0, 6))
        for (name, (width, function)), size in product(FUNCTIONS.items(), SIZES):
            rows = product((0, 1), repeat=arity(name))
            truth = sum(function(*row[::-1]) << i for i, row in enumerate(rows))
            sites = width * (size + 1) // 2 + rng.randrange(2)
            sites += dearness * (size > 1 or name == "buf")
            self.add(f"{name}_{size}", "logic", size, sites, arity(name), truth)

    def add(
        self,
        name,
        kind,
        size=1,
        sites=0,
        inputs=0,
        truth=0,
        *,
        port=False,
        family="-",
        twin=-1,
        asynchronous=False,
    ):
        arcs = [(0, 0, 0), (0, 1, 1)]
        if kind == "logic":
            # Edge 0 rises. An arc is there if that edge of the pin can cause that of the output.
            arcs = sorted(
                {
                    (pin, row >> pin & 1, truth >> row & 1)
                    for pin, row in product(range(inputs), range(1 << inputs))
                    if truth >> row & 1 != truth >> (row ^ 1 << pin) & 1
                }
            )
        self.numbers[name] = len(self.numbers)
        area, max_load, max_slew = sites * SITE_UM * ROW_UM, 0.08 * size, self.about(0.7)
        self.text += words(name, family, kind, int(port), area, max_load, max_slew)
        self.text += words(inputs, truth, twin, int(asynchronous), len(arcs))
        self.text += words(*(self.about(0.0012 * (size + 1)) for _ in range(2 * inputs)))
        self.text += words(len(LOADS_PF), *LOADS_PF)
        for arc in arcs:
            fixed, kilohms = self.about(0.02 + 0.008 * inputs), self.about(6 / size)
            self.text += words(*arc)
            for slew, load in product(SLEWS_NS, LOADS_PF):
                delay = fixed + kilohms * load + 0.2 * slew + (slew * load) ** 0.5
                self.text += words(delay, 0.02 + 1.3 * kilohms * load + 0.15 * slew)

    def about(self, value):
        return value * self.rng.uniform(0.7, 1.3)


def random_circuit(rng, numbers):
    """The text for cpp/circuit.h: eight free signals, and logic that reconverges and repeats."""
    lines, nets, unused, logic = [], [], set(), []

    def add(cell, inputs=(), twin=-1, host=-1, kept=False):
        x, y = rng.uniform(0, 6 + SITES * SITE_UM), rng.uniform(0, 10 + ROWS * ROW_UM)
        lines.append(words(numbers[cell], twin, host, int(kept), 0, x, y, *inputs))
        unused.difference_update(inputs)
        return len(lines) - 1

    def gate(function, inputs, kept=False):
        net = add(f"{function}_{rng.choice(SIZES)}", inputs, kept=kept)
        nets.append(net)
        unused.add(net)
        logic.append((function, inputs))
        return net

    def pick():
        return rng.choice(rng.choice([busy, busy, sorted(unused) or nets, nets[-8:], nets, nets]))

    nets += [add("input") for _ in range(3)]
    flip_flops = {add(f"q{size}"): f"q{size}" for size in rng.choices(SIZES, k=2)}
    for size in rng.choices(SIZES, k=3):
        host = add(f"qp{size}", twin=len(lines) + 1)
        flip_flops[host] = f"qp{size}"
        nets.append(add(f"qn{size}", twin=host, host=host))
    nets += flip_flops
    busy = [rng.choice(nets)]
    functions = [*FUNCTIONS, *(name for name in FUNCTIONS if arity(name) in (1, 2))]
    for step in range(36):
        if step == 12:
            busy.append(nets[-1])
        chance = rng.random()
        if chance < 0.1:
            function = rng.choice(["buf", "inv", "nand", "xor"])
            gate(function, [pick() for _ in range(arity(function))], kept=True)
        elif chance < 0.2 and logic:
            gate(*rng.choice(logic))
        elif chance < 0.25:  # What one wide cell can do.
            a, b, c, d, e = rng.sample(nets, 5)
            gate("aoi21", [a, b, add("inv_1", [add("aoi21_1", [c, d, e])])])
        else:
            function = rng.choice(functions)
            gate(function, [pick() for _ in range(arity(function))])
    for host, cell in flip_flops.items():
        add(f"{cell}.d", [pick()], host=host)
        if f"{cell}.reset" in numbers:
            add(f"{cell}.reset", busy[:1], host=host)
    for net in sorted(unused):
        add("output", [net])
    add("buf_4", [add("nand_2", nets[:2])], kept=True)  # It drives nothing.
    return "".join(lines)


def random_rows(rng):
    blocked = [(row, rng.randrange(SITES - 2), rng.randint(1, 2)) for row in range(ROWS)]
    return words(*ORIGIN_UM, SITE_UM, ROW_UM, ROWS, SITES) + "".join(words(*b) for b in blocked)


def kept_edits(program, seed, folder):
    """Optimises one random netlist under all checks, and counts the kept edits by kind."""
    rng = random.Random(seed)
    library = RandomLibrary(rng)
    files = {
        "library.txt": library.text,
        "circuit.txt": random_circuit(rng, library.numbers),
        "rows.txt": random_rows(rng),
    }
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_text(text)
    effort = Effort(
        passes=4,
        softness=(0.05, 0.008),
        heat_um=(4.0, 0.2),
        annealing_rounds=2,
        period=(0.0, 0.1, 100.0)[seed % 3],  # The least product, the least delay, the least area.
        plant_trees=seed % 4 < 2,
        limit_share=(1.0, 0.8, 0.6, 0.5, 0.4)[seed % 5],
    )
    options = effort.options() | (PLACED if seed % 2 else Wires()).model_dump() | {"seed": seed}
    result = subprocess.run(
        [program, *files, "counts.txt"],
        cwd=folder,
        input="".join(words(name, float(value)) for name, value in options.items()),
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )
    assert result.returncode == 0, f"seed {seed}: {result.stderr}"
    return Counter((folder / "counts.txt").read_text().splitlines())


def test_every_kind_of_edit_keeps_the_function_the_timing_the_limits_and_a_legal_placement(
    tmp_path,
):
    flags = ["-std=c++20", "-O1", "-Wall", "-Wextra", "-Werror", "-D_GLIBCXX_ASSERTIONS"]
    flags += ["-ffp-contract=off", "-static-libstdc++", "-static-libgcc"]
    sources = PACKAGE / "targets/asic/optimiser/cpp"
    main = Path(__file__).parent / "optimiser/properties.cpp"
    run_tool(["c++", *flags, "-I", sources, main, "-o", "properties"], tmp_path)
    counts = Counter()
    for seed in SEEDS:
        counts += kept_edits(tmp_path / "properties", seed, tmp_path / str(seed))
    assert set(counts) == KINDS
    assert min(counts.values()) >= 3, counts
