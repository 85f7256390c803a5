"""The modules' shares of a flat netlist, against those of one whose boundaries were kept."""

from collections import defaultdict
from collections.abc import Iterator

from aebench.catalog.design import load_design
from aebench.catalog.rtl import Rtl
from aebench.engine.steps import Steps, steps_folder
from aebench.probes.modules.assignment import assign_cells
from aebench.record import DEFAULT_SEED
from aebench.rtl.elaboration import ELABORATED, elaborate
from aebench.targets.asic.context import Context
from aebench.targets.asic.mapping import register_holders
from aebench.targets.asic.netlist.netlist import read_netlist
from aebench.targets.asic.registers import as_named_in
from aebench.targets.asic.settings import flow_settings
from aebench.targets.asic.synthesis import synthesise
from aebench.targets.asic.target import AsicTarget
from aebench.targets.registry import load_technology, target_for
from aebench.toolchain.tools import toolchain
from perf.figure import Figure

_KEPT = {
    "aes-128": ("aes_sbox_gf4", "aes_sbox", "aes_linear", "aes_key_step"),
    "eax-present80": ("block_cipher", "block_counter"),
}


def module_shares() -> Iterator[Figure]:
    for design, modules in _KEPT.items():
        rtl = load_design(design).rtl
        with steps_folder() as cache:
            steps = Steps(cache, toolchain())
            flat, kept = _areas(steps, rtl), _areas(steps, rtl.model_copy(update={"keep": modules}))
        flat_um2, kept_um2 = sum(flat.values()), sum(kept.values())
        yield Figure(f"{design}: area, kept over flat", kept_um2 / flat_um2)
        for module in modules:
            shares = flat[module] / flat_um2, kept[module] / kept_um2
            title = f"{design}: share of {module}, flat over kept"
            yield Figure(title, shares[0] / shares[1], detail="{:.1%} and {:.1%}".format(*shares))


def _areas(steps: Steps, rtl: Rtl) -> dict[str, float]:
    """Of each module at `synth`, in µm², without the buffers on kept boundaries."""
    target = target_for(load_technology("sky130hd"))
    assert isinstance(target, AsicTarget)
    context = Context.prepare(steps, flow_settings().synthesis, target.pdk, rtl, DEFAULT_SEED)
    elaborated, library = elaborate(steps, rtl).file(ELABORATED), context.library
    netlist = read_netlist(steps, synthesise(context, elaborated, None).best.netlist, rtl.top).value
    holders = register_holders(steps, elaborated, rtl.top, context.pdk, library)
    holders = as_named_in(netlist, holders)
    modules = assign_cells(steps, elaborated, netlist, library, holders, rtl.clock).value
    areas: dict[str, float] = defaultdict(float)
    for instance in netlist.instances:
        if not instance.is_kept:
            areas[modules[instance.name]] += library.cells[instance.cell].area_um2
    return areas
