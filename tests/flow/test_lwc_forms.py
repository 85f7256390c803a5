"""The LWC API's masked and two-pass forms, and its shared files of known answers."""

import re
import shutil
from collections import Counter
from random import Random

import pytest

from aebench.catalog.design import load_design
from aebench.catalog.lwc import unshared
from aebench.catalog.lwc_kat import read_lwc_files
from aebench.errors import DesignError, RequestError
from aebench.figures import algorithm_of, cycle_figures
from aebench.simulation.drivers.lwc_ports import WordPort
from aebench.simulation.reference import Reference
from aebench.simulation.script import script
from aebench.simulation.verification import Testbench as Bench
from aebench.simulation.verification import Verified
from support import FIXTURES

MASKED = FIXTURES / "toy_masked" / "design.toml"
KAT = FIXTURES / "toy_lwc" / "kat"
# A message of the power workload has 3 headers and 21 words, each with 4 rounds, for 512 bits.
ROUNDS_PER_BIT = 4 * (3 + 21) / 512


def test_headers_stand_in_the_top_share_and_data_is_split():
    port = WordPort(word_bytes=2, shares=3)
    assert port.plain(bytes.fromhex("d2000003")) == [0xD200_0000_0000, 0x0003_0000_0000]
    words = b"".join(word.to_bytes(6) for word in port.masked(b"abc", Random(1)))
    assert unshared(words, 3, 2) == b"abc\0"
    assert len({words[i : i + 2] for i in range(0, 12, 2)} - {b"\0\0"}) == 6


def test_the_power_workload_has_fresh_shares_also_for_a_key_that_comes_again(steps):
    design = load_design(f"{MASKED}@both").model_copy(update={"reload_key": True})
    bench = Bench.prepare(steps, design, 1)
    lines = script(bench.driver, bench.suite.power[:1], 1, None)
    words = re.findall(r"(?m)^(?:send in|queue key) (\w+)", lines)
    masks = Counter(int(word, 16) % 2**32 for word in words)
    # The lowest share of an instruction or a header is zero.
    assert masks.pop(0) == 200 * (3 + 4)
    assert len(masks) == 200 * (1 + 21)


def test_a_core_may_be_masked_and_take_two_passes_with_fewer_shares_of_the_key(steps):
    bench = Bench.prepare(steps, load_design(f"{MASKED}@both"), 1)
    figures = cycle_figures(Verified(bench, bench.check_rtl()))
    assert figures.metrics["shares"] == 3
    assert figures.metrics["random_bits_per_bit"] == 96 * ROUNDS_PER_BIT
    assert figures.checks["not_counted"] == ("FIFO", "random source")


def test_the_fifo_must_be_emptied_and_the_random_source_stalls(toy, steps):
    manifest = toy(
        "toy_masked",
        ("text_bytes_q != 0 ?", "text_bytes_q != 0 && unmask(pdi_data ^ left_q) == 0 ?"),
        ("      if (rdi_valid) begin\n", "      begin if (rdi_valid)\n"),
    )
    with pytest.raises(DesignError, match="never empties its FIFO") as failure:
        Bench.prepare(steps, load_design(f"{manifest}@both"), 1).check_rtl()
    assert re.findall("test of (.*)", failure.value.message) == ["forgeries", "random stalls"]


def share(text, shares, word_bytes, headers_in_one_piece):
    def line(match):
        port, data = WordPort(word_bytes, shares), bytes.fromhex(match[2])
        if match[1] == "HDR" and headers_in_one_piece:
            return match[0] + "00" * 4 * (shares - 1)
        data = data[:word_bytes] if match[1] in ("INS", "STT") else data
        words = port.masked(data, Random(data)) if match[1] == "DAT" else port.plain(data)
        return f"{match[1]} = " + "".join(f"{word:0{port.width // 4}x}" for word in words)

    return re.sub(r"(INS|STT|HDR|DAT) = (\w+)", line, text)


@pytest.mark.parametrize("form", [(2, 4, False), (3, 2, False), (2, 1, True)])
def test_shared_files_give_the_same_vectors(form, tmp_path):
    for name in ("pdi", "sdi", "do"):
        text = share((KAT / f"{name}.txt").read_text(), *form)
        (tmp_path / f"{name}_shared_{form[0]}.txt").write_text(text)
    assert read_lwc_files(tmp_path).vectors == read_lwc_files(KAT).vectors


def test_a_shared_file_that_stands_alone_is_recognised(tmp_path):
    (path := tmp_path / "pdi_shared_2.txt").write_text("INS = 7000000000000000\n")
    with pytest.raises(RequestError, match=r"(?s)no sdi.txt and no do.txt.*shared form of pdi.txt"):
        read_lwc_files(path)


def test_each_direction_has_the_order_of_segments_that_the_file_shows(tmp_path):
    pdi = shutil.copytree(KAT, tmp_path / "kat") / "pdi.txt"
    old, new = "HDR = 12000000\nHDR = 43000000", "HDR = 42000000\nHDR = 13000000"
    pdi.write_text(pdi.read_text().replace(old, new))
    design = load_design(str(KAT.with_name("design.toml")), pdi)
    assert design.encryption_segments == ("nonce", "text", "ad")
    assert design.segments == ("nonce", "ad", "text", "tag")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("gcm-aes128", (128, 96, 128, False)),
        ("gcm-siv-aes128@two-message", (128, 96, 128, True)),
        ("copa-aes128", (128, 128, 128, True)),  # A flag byte follows its tag.
        ("minalpher", (128, 104, 128, False)),  # It always pads.
        ("present-80", (80, 0, 0, False)),
    ],
)
def test_the_record_describes_the_algorithm(name, expected):
    design = load_design(name)
    assert tuple(algorithm_of(design, Reference(design)).model_dump().values()) == expected
