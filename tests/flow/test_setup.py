"""Installing the tools and the PDK."""

import functools
import hashlib
import io
import json
import platform
import socket
import tarfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
import zstandard
from ciel.families import Family

from aebench.errors import RequestError
from aebench.locations import plain_path
from aebench.targets.asic.pdk import find_pdk, obtain_pdk
from aebench.targets.registry import load_technology
from aebench.toolchain import install
from aebench.toolchain.folders import fill_once
from aebench.toolchain.pins import CondaPackage
from aebench.toolchain.tcl import assignments
from support import FIXTURES, aebench, run_tool

SKY130 = load_technology("sky130hd")


@pytest.fixture
def server(tmp_path):
    """Serves a folder on loopback, and keeps each request's path and headers."""
    folder, requests = tmp_path / "served", []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *arguments):
            requests.append((self.path, self.headers))

    folder.mkdir()
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(Handler, directory=folder)
    ) as httpd:
        threading.Thread(target=httpd.serve_forever, args=[0.05]).start()
        httpd.url, httpd.folder, httpd.requests = (
            f"http://127.0.0.1:{httpd.server_port}",
            folder,
            requests,
        )
        yield httpd
        httpd.shutdown()


def tar_of(files, mode="w"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode) as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return buffer.getvalue()


@pytest.fixture
def technology():
    return SKY130


@pytest.fixture
def pdk_server(technology, server, tmp_path, monkeypatch):
    download = technology.download
    contents = {"common": ["libs.tech/note"]}
    contents |= {
        name: [f"libs.ref/{name}/note"] for name in Family.by_name[download.family].all_libraries
    }
    contents[download.library] = [*technology.lefs, *technology.liberty.model_dump().values()]
    assets = []
    for content, names in contents.items():
        archive = tar_of({f"{technology.folder}/{name}": name.encode() for name in names})
        (server.folder / f"{content}.tar.zst").write_bytes(zstandard.compress(archive))
        file = f"{content}.tar.zst"
        assets.append({"content": content, "filename": file, "url": f"{server.url}/{file}"})
    manifest = server.folder / download.family / download.version / "manifest.json"
    manifest.parent.mkdir(parents=True)
    manifest.write_text(json.dumps({"assets": assets}))
    monkeypatch.delenv("PDK_ROOT", raising=False)
    monkeypatch.setenv("AEBENCH_CACHE", str(tmp_path / "the cache"))
    monkeypatch.setenv("CIEL_DATA_SOURCE", f"static-web:{server.url}")
    monkeypatch.setenv("GITHUB_TOKEN", "made-up")
    return server


def test_the_pdk_is_downloaded_once_and_without_the_users_token(pdk_server):
    assert find_pdk(SKY130) is None
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(lambda _: obtain_pdk(SKY130, print), range(2))
    assert first == second == find_pdk(SKY130)
    assert first.liberty["slow"].path.read_text() == SKY130.liberty.slow
    names = [path.rpartition("/")[2] for path, _ in pdk_server.requests]
    assert names == ["manifest.json", "common.tar.zst", "sky130_fd_sc_hd.tar.zst"]
    assert not any("Authorization" in headers for _, headers in pdk_server.requests)


@pytest.mark.parametrize(
    ("technology", "libraries"),
    [
        (load_technology("gf180mcu"), {"gf180mcu_fd_sc_mcu7t5v0", "gf180mcu_fd_io"}),
        (load_technology("ihp-sg13g2"), {"sg13g2_stdcell", "sg13g2_io"}),
    ],
)
def test_another_pdk_comes_with_the_pads_that_its_settings_name(technology, libraries, pdk_server):
    pdk = obtain_pdk(technology, print)
    assert pdk == find_pdk(technology)
    assert pdk.liberty["fast"].path.read_text() == technology.liberty.fast
    assert {folder.name for folder in (pdk.folder / "libs.ref").iterdir()} == libraries


def test_a_broken_download_is_not_taken_for_a_pdk(pdk_server):
    archive = pdk_server.folder / "sky130_fd_sc_hd.tar.zst"
    whole = archive.read_bytes()
    archive.write_bytes(whole[: len(whole) // 2])
    with pytest.raises(RequestError, match="downloading sky130A failed"):
        obtain_pdk(SKY130, print)
    assert find_pdk(SKY130) is None
    archive.write_bytes(whole)
    assert obtain_pdk(SKY130, print).lefs


def test_without_pdk_or_network_a_short_message_says_what_to_do(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        source = f"static-web:http://127.0.0.1:{deaf.getsockname()[1]}"
        result = aebench(
            "bench",
            FIXTURES / "toy_cipher",
            "--stage=route",
            cwd=tmp_path,
            PDK_ROOT=None,
            AEBENCH_CACHE=tmp_path / "cache",
            CIEL_DATA_SOURCE=source,
        )
    assert result.returncode == 2
    assert "or set PDK_ROOT to a folder that holds sky130A" in result.stderr
    assert len(result.stderr.splitlines()) <= 4


def test_a_pdk_root_without_the_pdk_is_named(tmp_path):
    result = aebench("bench", "aes-128", cwd=tmp_path, PDK_ROOT=tmp_path)
    assert result.returncode == 2
    assert "needs sky130A/libs.ref" in result.stderr


def test_a_folder_is_filled_once_when_two_start_together(tmp_path):
    calls = []

    def fill(folder):
        calls.append(folder)
        time.sleep(0.2)
        (folder / "tool").touch()

    with ThreadPoolExecutor() as pool:
        seen = list(
            pool.map(lambda _: (fill_once(tmp_path / "f", fill) / "tool").exists(), range(2))
        )
    assert seen == [True, True]
    assert len(calls) == 1


def test_an_interrupted_install_starts_afresh(tmp_path):
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fill_once(tmp_path / "f", interrupted)
    folder = fill_once(tmp_path / "f", lambda folder: (folder / "whole").touch())
    assert [path.name for path in folder.glob("[a-z]*")] == ["whole"]


def test_a_package_with_another_hash_is_refused(server, tmp_path, monkeypatch):
    index = {"name": "tool", "version": "1", "build": "0", "build_number": 0, "subdir": "noarch"}
    paths = {"paths_version": 1, "paths": [{"_path": "tool.txt", "path_type": "hardlink"}]}
    files = {
        "info/index.json": json.dumps(index),
        "info/paths.json": json.dumps(paths),
        "tool.txt": "hello",
    }
    package = tar_of({name: text.encode() for name, text in files.items()}, "w:bz2")
    (server.folder / "channel/noarch").mkdir(parents=True)
    (server.folder / "channel/noarch/tool-1-0.tar.bz2").write_bytes(package)
    monkeypatch.setenv("AEBENCH_CONDA_CHANNEL", f"{server.url}/channel")

    def install_as(name, sha256):
        pin = CondaPackage(version="1", build="0", subdir="noarch", format="tar.bz2", sha256=sha256)
        install.install_conda({"tool": pin}, tmp_path / name, tmp_path / f"{name}-downloads")
        return (tmp_path / name / "tool.txt").read_text()

    assert install_as("good", hashlib.sha256(package).hexdigest()) == "hello"
    with pytest.raises(RequestError, match="cannot install the tools"):
        install_as("bad", "0" * 64)


def test_other_platforms_are_told_to_use_the_tools_on_path(monkeypatch):
    monkeypatch.setattr(platform, "machine", lambda: "aarch64")
    with pytest.raises(RequestError, match="AEBENCH_TOOLS=path"):
        install.check_platform()


def test_a_tool_missing_from_path_is_named(tmp_path):
    result = aebench(
        "verify", FIXTURES / "toy_cipher", cwd=tmp_path, AEBENCH_TOOLS="path", PATH=tmp_path
    )
    assert result.returncode == 2
    assert "yosys is not on PATH" in result.stderr


def test_doctor_says_how_to_mend_an_empty_cache_and_installs_nothing(tmp_path):
    result = aebench("doctor", cwd=tmp_path, AEBENCH_CACHE=tmp_path / "cache", PDK_ROOT=None)
    assert result.returncode == 2
    assert "Run `aebench setup`" in result.stdout
    assert "Set PDK_ROOT to the folder that holds sky130A" in result.stdout
    assert not list((tmp_path / "cache").iterdir())


def test_an_awkward_folder_gets_one_plain_name(tmp_path):
    folder = tmp_path / "with space"
    folder.mkdir()
    assert " " not in str(plain_path(folder))
    assert plain_path(folder) == plain_path(folder)
    assert plain_path(folder).samefile(folder)


def test_values_reach_tcl_as_text(tmp_path):
    values = ["a b", "[exit 1]", "$x", "{", '"', "back\\", "two\nlines", "é; #", ""]
    script = assignments({"values": values}) + 'puts -nonewline [join $values "|"]'
    (tmp_path / "script.tcl").write_text(script)
    assert run_tool(["openroad", "script.tcl"], tmp_path) == "|".join(values)
