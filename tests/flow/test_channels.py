"""An interface can add channels to the host, in either direction."""

import pytest

from aebench.catalog.design import load_design
from aebench.engine.workspace import Workspace
from aebench.errors import DesignError
from aebench.simulation import verification
from aebench.simulation.channels import OUT, Bundle, Channel
from aebench.simulation.drivers.base import Fault
from aebench.simulation.drivers.cipher import CipherDriver
from aebench.simulation.operations import Manner, Scene

PORTS = """input logic [7:0] mask_i, input logic mask_valid_i, output logic mask_ready_o,
    output logic [7:0] echo_o, output logic echo_valid_o, input logic echo_ready_i,
    input  logic        rst_ni,"""
ECHO = """assign {echo_o, echo_valid_o, mask_ready_o} = {~mask_i, mask_valid_i, echo_ready_i};
  logic unused;"""


class EchoingDriver(CipherDriver):
    """Sends a byte of the key on one further channel, and expects its inverse on another."""

    def check_ports(self, design, ports):
        self.channels |= {
            "mask": Channel("mask_valid_i", "mask_ready_o", Bundle({"mask_i": 8})),
            "echo": Channel("echo_valid_o", "echo_ready_i", Bundle({"echo_o": 8}), to_core=False),
        }
        super().check_ports(design, ports)

    def side_traffic(self, operation, noise):
        return ["expect echo 1 1", f"send mask {operation.key.hex()}"]

    def judge(self, operation, index, outputs, complete):
        echoes = [output.signals["echo_o"] for output in outputs if output.channel == "echo"]
        if echoes != [operation.key[0] ^ 0xFF]:
            return Fault(0, f"wrong echo: {echoes}")
        return super().judge(operation, index, [o for o in outputs if o.channel == OUT], complete)


@pytest.fixture
def play(toy, steps, tmp_path, monkeypatch):
    def run(echo):
        changes = ("input  logic        rst_ni,", PORTS), ("logic unused;", echo)
        monkeypatch.setattr(verification, "driver_for", EchoingDriver)
        design = load_design(str(toy("toy_cipher", *changes)))
        bench = verification.Testbench.prepare(steps, design, 1)
        operations = bench.suite.checks[0].operations
        scene = Scene(title="echoes", manner=Manner.SPACED, operations=operations)
        return bench.rtl_simulator().play(Workspace(tmp_path, steps.tools), [scene], 1)["echoes"]

    return run


def test_further_channels_carry_their_beats(play):
    assert len(play(ECHO)) == 6


def test_a_wrong_beat_on_a_further_channel_is_found(play):
    with pytest.raises(DesignError, match="wrong echo"):
        play(ECHO.replace("~mask_i", "mask_i"))
