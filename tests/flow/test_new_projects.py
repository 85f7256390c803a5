"""`aebench new` with the project files of other tools, and with folders of several variants."""

import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

from aebench.catalog.design import load_design
from aebench.catalog.drafting.choice import Wishes
from aebench.catalog.drafting.draft import write_draft
from aebench.errors import RequestError
from support import FIXTURES, aebench

KAT = "Key = 00\nIn = 01\nOut = 02\n"
AEAD_KAT = "# block_size - 32\nKey = 00\nNonce = 01\nPT =\nAD =\nCT = 02\n"
SBOX = "module sbox (input a, output y); assign y = {}; endmodule\n"


def cipher(body="sbox u ();", ports="", name="toy"):
    return (
        f"module {name} #(parameter Rounds = 4) (input clk_i, rst_ni, key_i, in_data_i,\n"
        f"{ports} output out_data_o);\n{body}\nendmodule\n"
    )


def entity(name, uses="", body="", ports="a : in bit"):
    return (
        f"{uses}\nentity {name} is port ({ports}); end;\n"
        f"architecture rtl of {name} is begin {body} end;\n"
    )


def lwc(name="LWC", uses="", more="", core="CryptoCore"):
    ports = "clk, rst : in bit; pdi_data, sdi_data : bit_vector(f(W) - 1 downto 0); "
    ports += f"{more} do_data : out bit_vector(31 downto 0)"
    return entity(name, uses, f"u : {core} port map (a => clk);", ports)


def draft(folder, files, **wishes):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    (folder / "design.toml").unlink(missing_ok=True)
    notes = []
    wishes = {k: Path(v) if k in ("project", "kat") else v for k, v in wishes.items()}
    manifest = write_draft(folder, Wishes(**wishes), notes.append)
    load_design(str(manifest))
    return tomllib.loads(manifest.read_text()), "\n".join(notes)


TOY = {
    "kat.txt": KAT,
    "rtl/toy.v": cipher(),
    "rtl/sbox.v": SBOX.format("`LAST"),
    "old/sbox.v": SBOX.format("0"),
    "tb/tb.v": "module tb; toy dut (); driver d (); endmodule\n",
    "tb/driver.v": "module driver (output a); endmodule\n",
}


def test_a_file_list_is_followed_with_all_that_it_holds(tmp_path, monkeypatch):
    monkeypatch.setenv("TOY_RTL", str(tmp_path / "rtl"))
    monkeypatch.delenv("TOY_ROOT", raising=False)
    files = TOY | {
        "rtl/toy.v": cipher('`include "w.vh"\nsbox u (); mixer m (); gate g (); `STEP s ();'),
        "inc a/w.vh": "`define W 8\n",
        "unused/w.vh": "`define W 9\n",
        "lib/mixer.v": "module mixer (input a); endmodule\n",
        "lib/spare.v": "module spare (input a); endmodule\n",
        "cells.v": "module gate (input a); endmodule\n",
        "more/step.v": "module step (input a); endmodule\n",
        "more/local.f": "*.v // relative to this list\n-F local.f\n",
        "sim/rtl.f": "${TOY_RTL}/sbox.v\n$(TOY_ROOT)/rtl\\toy.v// the top\n",
        "sim/all.f": (
            "// old/sbox.v\n# old/sbox.v\n/* old/sbox.v\n*/ -sv +libext+.v -timescale 1ns/1ps\n"
            '+define+LAST=3+STEP=step+FAST +define+SALT=8\'h1f -DTEXT="a+b c"\n'
            '+incdir+"inc a" -y lib -v cells.v -GRounds=6 -GSeed=1 \\\n'
            "-f sim/rtl.f -F more/local.f tb/tb.v tb/driver.v\n"
        ),
    }
    keys, notes = draft(tmp_path, files)
    assert keys["sources"] == ["rtl/sbox.v", "rtl/toy.v", "more/step.v", "cells.v", "lib/mixer.v"]
    texts = {"STEP": "step", "SALT": "8'h1f", "TEXT": '"a+b c"'}
    assert keys["defines"] == {"LAST": 3, "FAST": 1, **texts}
    assert (keys["include_dirs"], keys["parameters"]) == (["inc a"], {"Rounds": 6})
    for told in ("those of sim/all.f", "$(TOY_ROOT) is not set", "ignored: -timescale, 1ns/1ps."):
        assert told in notes
    assert "no part of the core: tb/tb.v, tb/driver.v." in notes
    assert "the parameters Seed" in notes


def test_the_list_for_synthesis_goes_before_that_for_simulation(tmp_path):
    files = TOY | {
        "a_sim.f": "+define+LAST=1+TRACE -f rtl.f tb/tb.v",
        "rtl.f": "+define+LAST=2 rtl/sbox.v rtl/toy.v",
        "solver.f": "      PROGRAM SOLVE\n      END\n",
    }
    keys, notes = draft(tmp_path, files)
    assert keys["defines"] == {"LAST": 2}
    assert "`--project FILE` takes one:\n  a_sim.f\n  solver.f (no fitting top)" in notes
    assert draft(tmp_path, {}, project="a_sim.f")[0]["defines"] == {"LAST": 2, "TRACE": 1}


def test_a_list_serves_a_wrapper_that_it_does_not_name(tmp_path):
    files = TOY | {"wrapper.v": cipher("own u ();", name="wrapper"), "rtl/toy.v": ""}
    files["rtl/own.v"] = "module own (input go); sbox u (); endmodule"
    files["own.f"] = "+define+LAST=1 rtl/sbox.v rtl/own.v /opt/vendor/glbl.v"
    keys, notes = draft(tmp_path, files)
    assert (keys["top"], keys["defines"]) == ("wrapper", {"LAST": 1})
    assert keys["sources"] == ["rtl/sbox.v", "rtl/own.v", "wrapper.v"]
    assert "names what is not there: /opt/vendor/glbl.v" in notes


CORE = """CAPI=2:
name: us:crypto:toy:1.0
description: A toy
filesets:
  rtl:
    file_type: verilogSource
    depend: [">=us:prim:sbox:1.2", "tool_vivado? (xilinx:ip:ram)"]
    files:
      - inc/deep/w.vh: {is_include_file: true, include_path: inc}
      - "!fpga? (rtl/toy.v)"
      - "fpga? (rtl/toy_fpga.v)"
      - toy.sdc: {file_type: SDC}
  tb: {files: [tb/driver.v, tb/tb.v], file_type: verilogSource}
parameters:
  Rounds: {datatype: int, paramtype: vlogparam, default: 5}
  FAST: {datatype: bool, paramtype: vlogdefine}
  UNSET: {datatype: bool, paramtype: vlogdefine}
  seed: {datatype: int, paramtype: plusarg, default: 1}
targets:
  sim:
    filesets: [rtl]
    filesets_append: [tb]
    parameters: [Rounds]
    toplevel: tb
  default: &default
    filesets: [rtl]
    parameters: [Rounds, UNSET, seed, "is_toplevel? (FAST=true)"]
    toplevel: toy
  board:
    <<: *default
    flags: {fpga: true}
    parameters_append: [Rounds=7, LAST=9]
"""
PRIM = """CAPI=2:
name: us:prim:sbox:{}
filesets: {{rtl: {{files: [sbox.v], file_type: verilogSource-2005}}}}
parameters: {{LAST: {{datatype: int, paramtype: vlogdefine, default: 3}}}}
targets: {{default: {{filesets: [rtl], parameters: [LAST]}}}}
"""


def test_a_fusesoc_core_is_followed_through_targets_and_dependencies(tmp_path):
    files = TOY | {
        "toy.core": CORE,
        "rtl/toy.v": cipher('`include "deep/w.vh"\nsbox u ();'),
        "rtl/toy_fpga.v": cipher(),
        "inc/deep/w.vh": "",
        "rtl/sbox.core": PRIM.format("1.10"),
        "old/sbox.core": PRIM.format("1.1"),
        "first.core": "CAPI=1\n[main]\n",
    }
    keys, notes = draft(tmp_path, files)
    assert (keys["name"], keys["summary"], keys["top"]) == ("toy", "A toy", "toy")
    assert (keys["sources"], keys["include_dirs"]) == (["rtl/sbox.v", "rtl/toy.v"], ["inc"])
    assert (keys["defines"], keys["parameters"]) == ({"LAST": 3, "FAST": True}, {"Rounds": 5})
    assert "with its target default; `--target` takes another: sim, board." in notes
    assert "left aside: first.core" in notes

    keys, _ = draft(tmp_path, {}, target="board")
    assert keys["sources"] == ["rtl/sbox.v", "rtl/toy_fpga.v"]
    assert (keys["defines"]["LAST"], keys["parameters"]) == (9, {"Rounds": 7})
    keys, notes = draft(tmp_path, {}, target="sim")
    assert (keys["sources"], "parameters" in keys) == (["rtl/sbox.v", "rtl/toy.v"], False)
    with pytest.raises(RequestError, match=r"no FuseSoC core has the target asic.*board, default"):
        draft(tmp_path, {}, target="asic")
    (tmp_path / "rtl/sbox.core").unlink()
    assert "not there: the core >=us:prim:sbox:1.2." in draft(tmp_path, {})[1]


def test_vhdl_libraries_come_from_the_project_or_from_their_use(tmp_path):
    files = {
        "kat.txt": AEAD_KAT,
        "top.vhd": lwc(uses="library ieee, prims; use prims.Sizes.all;"),
        "core.vhd": entity("CryptoCore", "library maths;", "u : entity maths.mul port map (a);"),
        "prims/sizes.vhd": "use work.base.all; package sizes is end;",
        "prims/base.vhd": "package base is end;",
        "maths/base.vhd": "package base is constant N : integer := 1; end;",
        "maths/mul.vhd": entity("mul", "use work.base.all;"),
    }
    expected = {
        "maths": ["maths/base.vhd", "maths/mul.vhd"],
        "prims": ["prims/base.vhd", "prims/sizes.vhd"],
    }
    keys, _ = draft(tmp_path, files)
    assert (keys["sources"], keys["libraries"]) == (["core.vhd", "top.vhd"], expected)
    sets = {**expected, "mine": ["core.vhd", "top.vhd"]}
    core = "CAPI=2:\nname: ::c\nfilesets:\n" + "".join(
        f"  {name}: {{files: {paths}, logical_name: {name}, file_type: vhdlSource-93}}\n"
        for name, paths in sets.items()
    )
    keys, _ = draft(tmp_path, {"c.core": core})
    assert (keys["libraries"], keys["vhdl_standard"]) == (sets, "1993")


VARIANTS = {
    "api/LWC.vhd": lwc(uses="use work.api.all;"),
    "api/LWC_SCA.vhd": lwc("LWC_SCA", core="CryptoCore_SCA"),
    "api/api.vhd": "use work.config.all; package api is "
    "constant ASYNC_RSTN : boolean := config.ASYNC_RSTN; end;",
    "v1/core.vhd": entity("CryptoCore"),
    "v1/config.vhd": "package config is constant ASYNC_RSTN : boolean := false; end;",
    "v2/core.vhd": entity("CryptoCore", body="-- unrolled\n"),
    "v2/config.vhd": "package config is constant ASYNC_RSTN : boolean := true; end;",
    "KAT/v1/kat.txt": AEAD_KAT,
    "KAT/v2/kat.txt": AEAD_KAT.replace("32", "64"),
}


def test_variants_are_not_mixed_and_a_folder_chooses_one(tmp_path):
    keys, notes = draft(tmp_path, VARIANTS)
    assert {*keys["sources"]} == {"v1/config.vhd", "v1/core.vhd", "api/api.vhd", "api/LWC.vhd"}
    assert (keys["reset_active"], keys["kat"]) == ("high", "KAT/v1/kat.txt")
    assert "v1/core.vhd, not v2/core.vhd" in notes
    assert "`--kat` takes others: KAT/v2/kat.txt" in notes
    keys, _ = draft(tmp_path, {}, project="v2")
    assert {*keys["sources"]} == {"v2/config.vhd", "v2/core.vhd", "api/api.vhd", "api/LWC.vhd"}
    assert (keys["reset_active"], keys["kat"], keys["block_bits"]) == ("low", "KAT/v2/kat.txt", 64)
    assert draft(tmp_path, {}, kat="KAT/v2/kat.txt")[0]["block_bits"] == 64


def test_a_configuration_of_the_top_is_the_top(tmp_path):
    files = {
        "kat.txt": AEAD_KAT,
        "top.vhd": lwc(),
        "core.vhd": "entity CryptoCore is port (a : in bit); end;",
        "fast.vhd": "architecture fast of CryptoCore is begin end;",
        "small.vhd": "architecture small of CryptoCore is begin end;",
        "cfg.vhd": "configuration Tiny of LWC is for rtl for u : CryptoCore\n"
        "use entity work.CryptoCore(small); end for; end for; end;",
    }
    keys, notes = draft(tmp_path, files)
    assert (keys["top"], {*keys["sources"]}) == ("tiny", {*files} - {"kat.txt"})
    assert "the configuration tiny; `--top` takes another: lwc." in notes
    assert [draft(tmp_path, {}, top=top)[0]["top"] for top in ("LWC", "Tiny")] == ["LWC", "Tiny"]


def test_a_source_list_finds_files_that_lie_elsewhere(tmp_path):
    masked = {name.replace("api/", "a_ti/"): text + " " for name, text in VARIANTS.items()}
    files = masked | VARIANTS | {"a_ti/prng.vhd": entity("prng")}
    files["v2/source_list.txt"] = "config.vhd\n$(API_DIR)/api.vhd\n\ncore.vhd # ours\nLWC.vhd\n"
    files["v1/source_list.txt"] = "gone.vhd\nconfig.vhd\napi.vhd\ncore.vhd\nLWC.vhd\n"
    keys, notes = draft(tmp_path, files)
    assert keys["sources"] == ["v2/config.vhd", "api/api.vhd", "v2/core.vhd", "api/LWC.vhd"]
    assert "api.vhd, LWC.vhd: not found as written, so taken from api/." in notes
    assert "v1/source_list.txt (incomplete)" in notes


def test_a_module_is_taken_from_beside_its_user(tmp_path):
    files = {"kat.txt": KAT, "rtl/api/toy.v": cipher("round u ();")}
    files["rtl/round.v"] = "module round (input a); sbox u (); endmodule"
    files |= {"rtl/TI/sbox.v": SBOX.format(0), "rtl/sbox.v": SBOX.format(1)}
    keys, notes = draft(tmp_path, files)
    assert keys["sources"] == ["rtl/sbox.v", "rtl/round.v", "rtl/api/toy.v"]
    assert "rtl/sbox.v, not rtl/TI/sbox.v" in notes


def test_xeda_designs_bring_their_dependencies(tmp_path):
    files = VARIANTS | {
        "api/common.toml": 'rtl.sources = ["api.vhd"]',
        "api/api.yaml": "dependencies: [common.toml]\nrtl.top: Lwc\nrtl: {sources: [LWC.vhd]}\n",
        "v2.toml": (
            'name = "v2"\nrtl.sources = ["v2/config.vhd", "v2/core.vhd"]\n'
            'dependencies = [{ uri = "git+https://me:secret@example.org/api.git#api/api.yaml", '
            "rtl.pos = -2 }]\n"
            "[lwc]\nblock_bits.PT = 64\naead.key_reuse = false\n"
            'aead.input_sequence.decrypt = ["npub", "tag", "ad", "ct"]\n'
        ),
    }
    keys, notes = draft(tmp_path / "toy", files)
    assert keys["sources"] == ["v2/config.vhd", "api/api.vhd", "api/LWC.vhd", "v2/core.vhd"]
    assert (keys["name"], keys["top"], keys["reload_key"]) == ("toy-v2", "Lwc", True)
    assert (keys["block_bits"], keys["segments"]) == (64, ["nonce", "tag", "ad", "text"])
    assert "https://example.org/api.git#api/api.yaml is taken from api/api.yaml" in notes
    loop = {"api/common.toml": 'rtl.sources = ["api.vhd"]\ndependencies = ["api.yaml"]'}
    with pytest.raises(RequestError, match=r"api\.yaml depends on itself"):
        draft(tmp_path / "toy", loop, project="v2.toml")


def test_what_a_manifest_cannot_take_from_xeda_is_told(tmp_path):
    xeda = '[rtl]\nsources = ["old/sbox.v", "rtl/toy.v"]\ntop = "TOY"\nparameters.Rounds.file = "r"'
    keys, notes = draft(tmp_path, TOY | {"t.toml": xeda})
    assert (keys["top"], "parameters" in keys) == ("toy", False)
    assert "t.toml names the top TOY; the manifest has toy." in notes
    assert "left out: parameters.Rounds" in notes


def test_masked_and_two_pass_ports_are_not_spare(tmp_path):
    more = "rdi_data, fdi_data, scan_en : in bit; rdi_ready, fdo_data, busy : out bit;"
    files = {
        "kat.txt": AEAD_KAT,
        "top.vhd": lwc("LWC_SCA_2pass", "use work.config.all;", more),
        "config.vhd": "package config is constant D : natural := 3;\n"
        "constant PDI_SHARES : positive := D; constant SDI_SHARES : positive := 2; end;",
    }
    keys, notes = draft(tmp_path, files)
    assert (keys["shares"], keys["sdi_shares"]) == (3, 2)
    assert (keys["tie"], keys["open"]) == ({"scan_en": 0}, ["busy"])
    assert all(f"check `{key}`" in notes for key in ("shares", "tie", "open"))


@pytest.mark.parametrize(
    "top",
    [
        cipher("", "input clk_en, test_n,\n`ifdef A input a, `endif `ifdef B input b, `endif\n"
               "output [1:0] state, done,"),
        "module toy (clk_en, clk_i, rst_ni, key_i, in_data_i, out_data_o, test_n, a,\n"
        "state, done); input clk_en, clk_i, rst_ni, key_i, in_data_i, test_n, a;\n"
        "output reg [1:0] state, done; output out_data_o; endmodule",
    ],
)  # fmt: skip
def test_spare_ports_are_those_that_are_compiled(top, tmp_path):
    keys, _ = draft(tmp_path, {"kat.txt": KAT, "toy.v": top, "toy.f": "+define+A toy.v"})
    assert (keys["clock"], keys["open"]) == ("clk_i", ["state", "done"])
    assert keys["tie"] == {"clk_en": 1, "test_n": 1, "a": 0}


def test_a_checkout_is_credited_without_its_token(tmp_path):
    def git(*arguments):
        command = ["git", "-c", "user.name=A", "-c", "user.email=a@example.org", *arguments]
        return subprocess.check_output(command, cwd=tmp_path / "core", text=True).strip()

    shutil.copytree(FIXTURES / "toy_cipher", tmp_path / "core")
    (tmp_path / "core" / "design.toml").unlink()
    for command in ("init -q", "add .", "commit -qm a", "remote add origin https://t@a.example/c"):
        git(*command.split())
    assert "source" not in draft(tmp_path, {})[0]
    git("update-ref", "refs/remotes/origin/main", "HEAD")
    source = {"address": "https://a.example/c", "folder": "core"}
    assert draft(tmp_path, {})[0]["source"] == source | {"commit": git("rev-parse", "HEAD")}
    assert draft(tmp_path / "core", {})[0]["source"] == source | {"folder": "."}


def test_the_command_takes_a_project_under_both_names(tmp_path):
    draft(tmp_path, TOY | {"a.f": "rtl/*.v", "b.toml": 'rtl.sources = ["rtl/toy.v", "old/*.v"]'})
    for option, file, sbox in (("--project", "a.f", "rtl"), ("--xeda", "b.toml", "old")):
        (tmp_path / "design.toml").unlink()
        assert aebench("new", ".", option, file, cwd=tmp_path).returncode == 0
        assert f'"{sbox}/sbox.v"' in (tmp_path / "design.toml").read_text()
