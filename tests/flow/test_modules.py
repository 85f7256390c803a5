"""Each module's area and power, against what is known by other means."""

from collections import Counter
from dataclasses import replace

import pytest

from aebench.catalog.design import load_design
from aebench.catalog.rtl import Source
from aebench.errors import DesignError
from aebench.probes.modules import breakdown
from aebench.probes.modules.assignment import assign_cells
from aebench.probes.power.glitches import GlitchPower
from aebench.probes.power.zero_delay import ZeroDelayPower
from aebench.record import CLOCK_TREE, read_record
from aebench.rtl.elaboration import ELABORATED, elaborate
from aebench.simulation.verification import verify
from aebench.targets.asic.context import Context
from aebench.targets.asic.mapping import register_holders
from aebench.targets.asic.netlist.netlist import read_netlist
from aebench.targets.asic.registers import as_named_in
from aebench.targets.asic.synthesis import synthesise
from aebench.targets.registry import load_technology, target_for
from support import FIXTURES, aebench

GENERIC = target_for(load_technology("generic"))
PARTS = Source(name="parts.sv", text=(FIXTURES / "modules/parts.sv").read_text())


class Built:
    def __init__(self, steps, top, **changes):
        toy = load_design(str(FIXTURES / "toy_cipher")).rtl
        rtl = toy.model_copy(update={"top": top, "sources": (PARTS,)} | changes)
        elaborated = elaborate(steps, rtl).file(ELABORATED)
        context = Context.prepare(steps, GENERIC.flow("synth").settings, GENERIC.pdk, rtl, 1)
        self.library = context.library
        file = synthesise(context, elaborated, None).best.netlist
        self.netlist = read_netlist(steps, file, top).value
        holders = register_holders(steps, elaborated, top, context.pdk, self.library)
        holders = as_named_in(self.netlist, holders)
        rest = self.library, holders, rtl.clock
        self.assign = lambda netlist: assign_cells(steps, elaborated, netlist, *rest).value
        self.modules = self.assign(self.netlist)

    def cone(self, nets):
        """The names of the cells before `nets`, up to the buffers of a kept boundary."""
        cells = self.library.cells
        drivers = {
            net: each
            for each in self.netlist.instances
            for pin, net in each.pins.items()
            if pin in cells[each.cell].outputs and not each.is_kept
        }
        found, waiting = set(), list(nets)
        while waiting:
            if (driver := drivers.get(waiting.pop())) and driver.name not in found:
                found.add(driver.name)
                waiting += driver.pins.values()
        return found

    def areas(self):
        areas = Counter()
        for each in self.netlist.instances:
            areas[self.modules[each.name]] += self.library.cells[each.cell].area_um2
        return areas


def test_each_cell_of_modules_that_share_nothing_goes_to_its_own(steps):
    built = Built(steps, "apart")
    truth = {
        cell: port.removesuffix("_o")
        for port, bits in built.netlist.ports().items()
        for cell in built.cone(bit.net for bit in bits if not bit.is_input)
    }
    assert len(set(truth.values())) == 9
    assert built.modules == truth

    # Synthesis can leave a flip-flop whose output is open. It takes the clock, but is no tree.
    cells = {each.name: each for each in built.netlist.instances}
    name = next(name for name in cells if name.endswith("_reg") and truth[name] == "file")
    pins = {pin: net for pin, net in cells[name].pins.items() if not pin.startswith("Q")}
    cells[name] = replace(cells[name], pins=pins)
    assert built.assign(replace(built.netlist, instances=(*cells.values(),)))[name] == "file"


def test_a_table_keeps_its_cells_when_synthesis_merges_its_outputs_away(steps):
    flat, kept = Built(steps, "chain"), Built(steps, "chain", keep=("box",))
    boundary = [each for each in kept.netlist.instances if each.is_kept]
    # Only the cone of a table's output holds gates and no register.
    cones = [kept.cone([each.pins["A"]]) for each in boundary]
    tables = set().union(*(cone for cone in cones if not any("_reg" in name for name in cone)))
    inner = kept.modules.keys() - {each.name for each in boundary}
    assert len(tables) > 200
    assert {name for name in inner if kept.modules[name] == "box"} == tables

    shares = [
        {m: a / areas.total() for m, a in areas.items()} for areas in (flat.areas(), kept.areas())
    ]
    assert shares[0] == pytest.approx(shares[1], abs=0.04)


@pytest.fixture
def clocked(steps):
    verified = verify(steps, load_design(str(FIXTURES / "toy_clocks")), 1)
    return verified, GENERIC.implement(verified, "synth", None)


@pytest.mark.parametrize(
    ("probe", "whole"),
    [(breakdown.Modules, ZeroDelayPower), (breakdown.ModulesWithGlitches, GlitchPower)],
)
def test_rows_by_kind_of_cell_have_the_power_that_opensta_gives_each_kind(
    clocked, monkeypatch, probe, whole
):
    verified, built = clocked
    kinds = {i.name: built.library.cells[i.cell].kind for i in built.cells.instances}
    by_kind = {
        cell: module if module == CLOCK_TREE else "gates" if kinds[cell] == "logic" else "registers"
        for cell, module in breakdown._modules(verified, built).items()
    }
    monkeypatch.setattr(breakdown, "_modules", lambda *_: by_kind)
    rows = {row.name: row.power_mw for row in probe().run(verified, built).metrics["modules"]}
    power = whole().run(verified, built).metrics["power"]
    assert power.clock_mw > 0
    assert rows == pytest.approx(
        {
            CLOCK_TREE: power.clock_mw,
            "registers": power.sequential_mw,
            "gates": power.combinational_mw,
        },
        rel=1e-4,
    )


def test_rows_that_miss_a_part_of_the_power_are_refused(clocked, monkeypatch):
    read = breakdown.instance_watts

    def without_switching(report):
        return {cell: watts._replace(switching=0) for cell, watts in read(report).items()}

    monkeypatch.setattr(breakdown, "instance_watts", without_switching)
    with pytest.raises(DesignError, match="the cells' power adds up to"):
        breakdown.Modules().run(*clocked)


@pytest.mark.parametrize("kind", ["--glitch", "--no-glitch"])
def test_a_record_has_the_entities_names_and_rows_that_add_up(tmp_path, kind):
    options = "--tech", "generic", "--stage", "synth", kind
    result = aebench("bench", FIXTURES / "toy_vhdl", *options, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    (path,) = tmp_path.glob("runs/generic/synth/*.json")
    m = read_record(path).metrics
    assert [row.name for row in m.modules] == ["Toy_Vhdl", "Toy_Round", CLOCK_TREE]
    assert sum(row.area_um2 for row in m.modules) == pytest.approx(m.area_um2, abs=1e-3)
    assert sum(row.power_mw for row in m.modules) == pytest.approx(m.power_mw, rel=1e-7)
    assert f"{m.modules[1].area_um2 / m.area_um2:.1%}" in result.stdout.partition("Toy_Round")[2]
    cells = (path.with_suffix(".files") / "modules.tsv").read_text().splitlines()
    assert len(cells) == 1 + m.cells
