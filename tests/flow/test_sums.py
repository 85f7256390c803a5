"""The adder trees against Yosys's own model of each operator, for all inputs."""

from random import Random

import pytest

from aebench.engine.workspace import Workspace
from aebench.errors import DesignError
from aebench.rtl import sums
from aebench.rtl.yosys import run_yosys

EXPRESSIONS = [
    "a * b",
    "a * a",
    "a * b + c - d",
    "s * t",
    "s * t - s + t",
    "s * a",
    "-(a * b) - 77",
    "a * 4'd13 + b * -3 + 1000",
    "a + b + c + d + a",
    "a - a + b - (c - d)",
    "(a + b) * (c - d)",
    "{1'b0, 4'(a + b)} + c + d",  # It overflows, so it is no part of the outer sum.
    "{1'b0, 5'(a + 5'(b))} + c + d",
    "{1'b0, 5'(a - 5'(b))} + c + d",
    "5'(s + 5'(t)) + s + t",
    "{5'(a + b), 1'b1} + c + d",
    "shared + c + (shared >> 1)",
    "a[0] + a[1] + a[2] + a[3] + b[0] + b[1] + b[2]",
]


def random_expression(random, depth=3):
    if depth == 0:
        return random.choice(["a", "b", "c", "s", "t", "3'd5", "-3'sd3"])
    left, right = (random_expression(random, random.randrange(depth)) for _ in range(2))
    text = f"({left} {random.choice('++--*')} {right})"
    casts = ["{}", "{}", "-({})", "$signed({})", "$unsigned({})", f"{random.randint(2, 7)}'({{}})"]
    return random.choice(casts).format(text)


def elaborated(work, ports, body):
    work.write("core.sv", f"module core({ports});\n{body}\nendmodule\n")
    commands = ["read_slang core.sv", "opt_clean", "write_rtlil plain.il", "write_rtlil trees.il"]
    run_yosys(work, "read", commands)


@pytest.mark.parametrize("width", [3, 9])
def test_every_tree_gives_its_operators_result(width, tools, tmp_path, monkeypatch):
    monkeypatch.setattr(sums, "LEAST_FULL_ADDERS", 0)
    random, work = Random(width), Workspace(tmp_path, tools)
    expressions = [*EXPRESSIONS, *(random_expression(random) for _ in range(40))]
    ports = "input [3:0] a, b, input [2:0] c, d, input signed [3:0] s, t"
    ports += "".join(f", output [{width - 1}:0] y{n}" for n in range(len(expressions)))
    body = [f"assign y{n} = {text};" for n, text in enumerate(expressions)]
    elaborated(work, ports, "\n".join(["wire [5:0] shared = a + b;", *body]))
    sums.expand_sums(work, "trees.il", "core")
    assert "cell $mul" in work.read("plain.il")
    assert "cell $mul" not in work.read("trees.il")

    commands = [
        *("read_rtlil plain.il", "rename core plain", "read_rtlil trees.il"),
        *("techmap", "aigmap", "miter -equiv -flatten plain core miter", "hierarchy -top miter"),
        *("techmap", "aigmap", "write_aiger miter.aig"),
    ]
    run_yosys(work, "miter", commands)
    work.run(["yosys-abc", "-s", "-c", "&r miter.aig; &fraig -x; &put; iprove"], "abc.log")
    assert "UNSATISFIABLE" in work.read("abc.log")


def test_small_sums_are_left_to_synthesis(tools, tmp_path):
    work = Workspace(tmp_path, tools)
    ports = "input [63:0] a, b, input [3:0] i, output [63:0] y, output [6:0] z"
    elaborated(work, ports, "assign y = a + b + 1; assign z = a[7 * i + 3 +: 7];")
    sums.expand_sums(work, "trees.il", "core")
    assert work.read("trees.il") == work.read("plain.il")


def test_a_product_beyond_the_limit_on_operators_is_refused(tools, tmp_path):
    work = Workspace(tmp_path, tools)
    elaborated(work, "input [1023:0] a, b, output [2047:0] y", "assign y = a * b;")
    with pytest.raises(DesignError, match="more than 1,000,000 operators"):
        sums.expand_sums(work, "trees.il", "core")
