"""The router on small problems, with its wires checked by KLayout's geometry."""

import random
import re
import subprocess

import pytest
from klayout.db import Box, Region

from aebench.targets.asic.router.program import router

# In nm. Layer 0 holds the cells' pins; 2, 4 and 6 are routed on, and the others are cuts.
WIDTH, SPACING, PITCH, LEAST_AREA, SIDE = 140, 140, 400, 90_000, 40_000
METALS = (2, 4, 6)
CUT, PAD = 70, 100  # From a via's centre to its edges.


def batched(values, size):
    return zip(*[iter(values)] * size, strict=True)


def square(x, y, reach):
    return Box(x - reach, y - reach, x + reach, y + reach)


def words(layer, box):
    return f"{layer} {box.left} {box.bottom} {box.right} {box.top}"


def pin_at(column, row):
    return square(200 + column * PITCH, 200 + row * PITCH, 130)


def problem(nets, obstacles, outline_um, port):
    """The first pin of each net drives it, and the others are gates of 0.1 µm²."""
    lines = [f"1000 5 {len(nets)} 0.03 0 0 {SIDE} {SIDE}", *[f"layer {WIDTH} {SPACING}"] * 7]
    for layer in METALS:
        limits = f"{10 * outline_um} 1e9"
        lines.append(
            f"metal {layer} {int(layer == 4)} 200 {PITCH} {LEAST_AREA} .1 .05 .02 {limits}"
        )
        rects = (f"{-reach} {-reach} {reach} {reach}" for reach in (PAD, CUT, PAD))
        lines.append(f"via {layer - 1} {' '.join(rects)}")
    lines += [f"obstacles 1 {words(layer, box)}" for layer, box in obstacles]
    for number, pins in enumerate(nets):
        for index, pin in enumerate(pins):
            kind = "0 0.1" if index else "1 0"
            lines.append(f"pin {number} 0 {kind} 0 0 {SIDE} {SIDE} 1 {words(0, pin)}")
    lines += [f"pin 0 1 0 0 0 0 0 0 1 {words(4, port)}"] if port else []
    return "\n".join([*lines, "end"])


def shapes_of(drawing):
    wires, vias, patches = (list(map(int, part.split())) for part in re.findall("{(.*?)}", drawing))
    layers = {layer: Region() for layer in range(7)}
    for layer, *ends in batched(wires, 5):
        layers[layer].insert(Box(*ends).enlarged(WIDTH // 2))
    for via, x, y in batched(vias, 3):
        for step, reach in enumerate((PAD, CUT, PAD)):
            layers[2 * via + step].insert(square(x, y, reach))
    for layer, *corners in batched(patches, 5):
        layers[layer].insert(Box(*corners))
    return {layer: region.merged() for layer, region in layers.items()}


@pytest.fixture
def run(steps):
    def answers(nets, obstacles=(), weights=None, outline_um=1e6, seed=1, port=None):
        weigh = " ".join(map(str, weights or [3] * len(nets)))
        commands = f"weigh {weigh} sweep 0.3 sweep 1 negotiate 1 loads draw"
        text = f"{seed}\n{problem(nets, obstacles, outline_um, port)}\n{commands}\n"
        command = [router(steps).path]
        return subprocess.run(
            command, input=text, text=True, capture_output=True, check=True
        ).stdout

    return answers


@pytest.fixture
def route(run):
    def routed(*arguments, **options):
        conflicts, loads, drawings = run(*arguments, **options).split("end\n")[3:6]
        shapes = list(map(shapes_of, drawings.splitlines()))
        return int(conflicts), list(map(float, loads.split())), shapes

    return routed


def reached(shapes, pin, top=6):
    """What is joined to a pin, on each layer up to `top`."""
    found = {layer: Region() for layer in range(top + 1)}
    found[0].insert(pin)
    area = 0
    while area < (area := sum(region.area() for region in found.values())):
        for layer in found:
            for beside in {layer - 1, layer + 1} & found.keys():
                found[layer] = found[layer] | shapes[layer].overlapping(found[beside])
    return found


def crowd(seed):
    places = random.Random(seed).sample([(x, y) for x in range(15) for y in range(15)], 150)
    return [[pin_at(10 + 4 * x, 10 + 4 * y) for x, y in net] for net in batched(places, 3)]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_crossing_nets_are_joined_and_keep_the_rules(seed, route):
    nets, wall = crowd(seed), Box(15_000, 0, 16_000, 20_000)
    conflicts, _, shapes = route(nets, [(4, wall), (6, wall)])
    assert conflicts == 0
    for pins, own in zip(nets, shapes, strict=True):
        joined = reached(own, pins[0])
        assert all(Region(pin).overlapping(joined[1]).count() for pin in pins)
        assert all((own[layer] - joined[layer]).is_empty() for layer in range(1, 7))
    for layer in range(1, 7):
        regions = [own[layer] for own in shapes] + [Region(wall)] * (layer in (4, 6))
        whole = sum(regions, Region()).merged()
        assert whole.count() == sum(region.count() for region in regions)  # No two nets touch.
        assert whole.space_check(SPACING).is_empty()
        assert whole.width_check(WIDTH).is_empty()
        assert layer not in METALS or min(shape.area() for shape in whole.each()) >= LEAST_AREA


def test_a_wire_from_a_port_of_odd_length_ends_on_the_manufacturing_grid(route):
    port = Box(8130, 0, 8270, 485)
    ((wire,),) = (own[4].each() for own in route([[pin_at(20, 20)]], port=port)[2])
    assert wire.bbox().overlaps(port)
    assert wire.bbox().bottom % 5 == 0


def test_the_seed_alone_decides_the_wires(run):
    assert run(crowd(1)) == run(crowd(1)) != run(crowd(1), seed=2)


@pytest.mark.parametrize(("tracks", "conflicts"), [(1, 2), (2, 0)])
def test_two_nets_need_two_tracks_through_a_wall(tracks, conflicts, route):
    below, above = (
        Box(19_000, 0, 21_000, 19_900),
        Box(19_000, 20_100 + tracks * PITCH, 21_000, SIDE),
    )
    wall = [(2, below), (2, above), *((layer, below + above) for layer in (4, 6))]
    nets = [[pin_at(40, row), pin_at(60, row)] for row in (48, 52)]
    assert route(nets, wall)[0] == conflicts


def test_a_pin_that_is_shut_in_is_named(run):
    pin = pin_at(20, 20)
    lid = (4, pin.enlarged(2500))
    ring = [(2, Box(*corners).moved(pin.center().x, pin.center().y)) for corners in (
        (-2500, -2500, 2500, -1500), (-2500, 1500, 2500, 2500),
        (-2500, -2500, -1500, 2500), (1500, -2500, 2500, 2500),
    )]  # fmt: skip
    word, x, y = run([[pin_at(60, 60), pin]], [lid, *ring]).splitlines()[-1].split()
    assert word == "shut_in"
    assert lid[1].contains(int(x), int(y))


def test_a_heavy_net_has_less_capacitance(route):
    nets = [[pin_at(5, row), pin_at(90, row)] for row in range(40, 49)]
    plain, heavy = (route(nets, weights=[0] * 4 + [weight] + [0] * 4)[1][4] for weight in (0, 200))
    assert heavy < 0.8 * plain


@pytest.mark.parametrize(("limit_um", "bridged"), [(1e6, False), (20, True)])
def test_a_long_wire_at_a_gate_is_bridged_on_a_higher_metal(limit_um, bridged, route):
    """It must climb near its driver and then come down, so the rest charges the gate alone."""
    driver, gate = pin_at(3, 50), pin_at(95, 50)
    walls = [(2, Box(3000, 0, 4000, SIDE)), (6, Box(7000, 0, SIDE, SIDE))]
    conflicts, _, (shapes,) = route([[driver, gate]], walls, weights=[0], outline_um=limit_um)
    assert conflicts == 0
    outlines_um = [
        part[top].perimeter() / 1000
        for top in METALS
        if (part := reached(shapes, gate, top))[0].overlapping(Region(driver)).is_empty()
    ]
    assert (max(outlines_um) <= 20) == bridged
