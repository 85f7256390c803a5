"""Netgen is installed without root or apt, and no layout is routed without it."""

import shutil
import socket
import subprocess

import pytest

from aebench.errors import RequestError
from aebench.toolchain import debian, install
from aebench.toolchain.folders import fill_once
from aebench.toolchain.ghdl import Ghdl
from aebench.toolchain.netgen import Netgen
from aebench.toolchain.pins import pins
from support import FIXTURES, aebench


@pytest.fixture
def bare(tmp_path, monkeypatch):
    """An empty cache, and nothing on PATH."""
    monkeypatch.setenv("AEBENCH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("AEBENCH_TOOLS", raising=False)
    monkeypatch.delenv("AEBENCH_DEBIAN_MIRROR", raising=False)


@pytest.fixture
def no_apt(tmp_path, monkeypatch):
    monkeypatch.setattr(debian, "_APT_HELPER", tmp_path / "apt-helper")


def on_mirror(mirror, package):
    pin = pins().debian[package]
    (mirror / pin.pool).mkdir(parents=True, exist_ok=True)
    return mirror / pin.pool / f"{package}_{pin.version}_amd64.deb"


def program(path, greeting):
    path.write_text(f"#!/bin/sh\necho '{greeting}'\n")
    path.chmod(0o755)


@pytest.mark.parametrize(("second", "same"), [("R2 m b 1", True), ("R2 a b 1", False)])
def test_the_pinned_netgen_compares_circuits_with_nothing_of_the_system(
    second, same, tools, tmp_path
):
    netgen = Netgen()
    try:
        root = fill_once(netgen._folder(), netgen._install)
    except RequestError as error:
        pytest.skip(error.message)
    for name, line in (("one", "R2 m b 1"), ("two", second)):
        circuit = f"* top\n.subckt top a b\nR1 a m 1\nC1 m b 1\n{line}\n.ends\n"
        (tmp_path / f"{name}.spice").write_text(circuit)
    (tmp_path / "check.tcl").write_text(
        'lvs "one.spice top" "two.spice top" nosetup report\n'
        'puts "uses [info library] [lindex [info loaded] 0 0]"\n'
    )
    command = [*netgen.pinned(root).command, "-batch", "source", "check.tcl"]
    printed = subprocess.check_output(command, cwd=tmp_path, env={}, text=True)
    assert ("Circuits match uniquely" in (tmp_path / "report").read_text()) == same
    tcl = install.folder() / "tools/lib/tcl8.6"
    assert f"uses {tcl} {root}/usr/lib/netgen/tcl/tclnetgen.so" in printed


@pytest.mark.skipif(not shutil.which("dpkg-deb"), reason="no dpkg-deb to build a package")
def test_without_apt_a_mirror_will_do(no_apt, tmp_path, monkeypatch, request):
    files = tmp_path / "package"
    (files / "DEBIAN").mkdir(parents=True)
    fields = "Package: x1\nVersion: 1\nArchitecture: all\nMaintainer: x\nDescription: x\n"
    (files / "DEBIAN/control").write_text(fields)
    program(files / "tool", "unpacked")
    file = on_mirror(tmp_path, "netgen-lvs")
    subprocess.run(["dpkg-deb", "-Zxz", "--build", files, file], check=True)
    pin = pins().debian["netgen-lvs"].model_copy(update={"sha256": debian.hash_file(file)})
    monkeypatch.setitem(pins().debian, "netgen-lvs", pin)
    request.getfixturevalue("bare")
    monkeypatch.setenv("AEBENCH_DEBIAN_MIRROR", tmp_path.as_uri())
    assert Netgen().find() is None
    assert Netgen().obtain() == Netgen().find()
    assert subprocess.check_output(Netgen()._folder() / "tool") == b"unpacked\n"


@pytest.mark.parametrize("tool", [Netgen(), Ghdl()], ids=lambda tool: tool.name)
def test_a_package_with_another_hash_is_not_installed(tool, bare, no_apt, tmp_path, monkeypatch):
    for package in tool.packages:
        on_mirror(tmp_path, package).write_text("another file")
    monkeypatch.setenv("AEBENCH_DEBIAN_MIRROR", tmp_path.as_uri())
    with pytest.raises(RequestError, match="does not have its pinned hash"):
        tool.obtain()
    assert tool.find() is None


def test_without_a_mirror_the_one_on_path_will_do_but_not_the_mesh_generator(
    bare, no_apt, tmp_path
):
    program(tmp_path / "netgen", "NETGEN-6.2.2301")
    with pytest.raises(RequestError, match=r"(?s)needs Netgen.*netgen-lvs.*AEBENCH_DEBIAN_MIRROR"):
        Netgen().obtain()
    program(tmp_path / "netgen", "Netgen 1.5.287 compiled on Mon")
    assert Netgen().obtain().version == "1.5.287"


def test_route_without_netgen_is_refused_before_any_work(sky130, tmp_path):
    installed = tmp_path / "cache/tools" / install.folder().name
    installed.parent.mkdir(parents=True)
    installed.symlink_to(install.folder())
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        result = aebench(
            "bench",
            FIXTURES / "toy_cipher",
            cwd=tmp_path,
            PATH=tmp_path,
            PDK_ROOT=sky130.root,
            AEBENCH_CACHE=tmp_path / "cache",
            AEBENCH_DEBIAN_MIRROR=f"http://127.0.0.1:{deaf.getsockname()[1]}",
        )
    assert result.returncode == 2
    assert "needs Netgen, which is missing" in result.stderr
    assert "could not be downloaded" in result.stderr
    assert not list(tmp_path.glob("runs/**/*.json"))
    assert not (tmp_path / "cache/steps").exists()
