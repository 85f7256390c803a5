"""A record's modules, cut down to the rows that can be shown."""

from collections.abc import Sequence

from aebench.record import CLOCK_TREE, Module


def largest_modules(modules: Sequence[Module], most: int) -> list[Module]:
    """Those with the greatest share of area or power, the others as one, and any clock tree."""
    area_um2, power_mw = sum(m.area_um2 for m in modules), sum(m.power_mw for m in modules)
    ranked = sorted(
        (module for module in modules if module.name != CLOCK_TREE),
        key=lambda m: -max(m.area_um2 * power_mw, m.power_mw * area_um2),
    )
    large, small = (ranked[:most], ranked[most:]) if ranked[most + 1 :] else (ranked, [])
    rows = sorted(large, key=lambda module: -module.area_um2)
    if small:
        rows.append(
            Module(
                name=f"{len(small)} other modules",
                area_um2=sum(module.area_um2 for module in small),
                power_mw=sum(module.power_mw for module in small),
            )
        )
    return rows + [module for module in modules if module.name == CLOCK_TREE and module.area_um2]
