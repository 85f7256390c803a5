"""The LWC API: its files of known answers, and its driver."""

import json
import shutil

import pytest

from aebench.catalog.design import load_design
from aebench.catalog.kat import read_known_answers
from aebench.errors import DesignError, RequestError
from aebench.rtl.elaboration import Port
from aebench.simulation.drivers import driver_for
from aebench.simulation.drivers.base import Output
from aebench.simulation.operations import Operation
from aebench.simulation.reference import Reference
from aebench.simulation.verification import Testbench as Bench
from support import FIXTURES, aebench, bench_tiny

TOY = FIXTURES / "toy_lwc" / "design.toml"
NONCE = bytes.fromhex("0a0b0c")


def driver(width=32, ports=(), **changes):
    design = load_design(str(TOY)).model_copy(update=changes)
    inputs = {"clk": 1, "rst": 1, "pdi_valid": 1, "sdi_valid": 1, "do_ready": 1}
    inputs |= {"pdi_data": width, "sdi_data": width, **dict(ports)}
    outputs = {"pdi_ready": 1, "sdi_ready": 1, "do_valid": 1, "do_last": 1, "do_data": width}
    found = {name: Port(direction="input", width=bits) for name, bits in inputs.items()}
    found |= {name: Port(direction="output", width=bits) for name, bits in outputs.items()}
    return driver_for(design, found, Reference(design))


def words(lwc, **fields):
    operation = Operation(label="", key=b"", nonce=NONCE, expected=None, **fields)
    digits = lwc.inputs.width // 4
    return " ".join(f"{beat['pdi_data']:0{digits}x}" for beat in lwc.encode(operation, 0, None))


def test_the_input_words_are_those_of_the_specification():
    assert words(driver(), data=b"") == "20000000 d6000003 0a0b0c00 12000000 43000000"
    assert words(driver(), ad=b"\1", data=b"abcd", decrypt=True) == (
        "30000000 d2000003 0a0b0c00 16000001 01000000 52000000 83000004 61626364"
    )
    assert words(driver(16), data=b"a") == "2000 d200 0003 0a0b 0c00 1200 0000 4700 0001 6100"
    assert words(driver(8), data=b"") == "20 d6 00 00 03 0a 0b 0c 12 00 00 00 43 00 00 00"
    assert driver(16).load_key(b"abcd") == [
        *(f"queue key {word}" for word in ("4000", "c700", "4", "6162", "6364")),
        "send in 7000",
    ]


def test_segments_may_come_in_another_order_and_in_pieces():
    lwc = driver(segments=("length", "ad", "nonce", "text", "tag"))
    assert words(lwc, ad=b"abcde", data=b"", cuts={"ad": (4, 1)}) == (
        "20000000 a2000008 00000005 00000000 10000004 61626364 12000001 65000000 "
        "d6000003 0a0b0c00 43000000"
    )
    long = words(driver(), data=bytes(65536)).split()
    assert (long[4], long[-2]) == ("4000fffc", "47000004")


RESPONSE = "52000001 61000000 83000004 62636465 e0000000"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("", "", None),
        ("52000001 61", "50000000 52000001 61", None),
        ("61000000", "71000000", "data word 0: expected 61, got 71"),
        ("61000000", "610000ff", "unused bytes of 610000ff are not zero"),
        ("52000001", "42000001", "a header of type 5 (ciphertext)"),
        ("52000001", "53000001", "flag Last to be 0"),
        ("52000001 61000000", "52000000", "expected 61626364, got 62636465"),
        ("83000004 62636465", "83000003 62636400", "a tag of 4 bytes, got 3"),
        ("e0000000", "f0000000", "begins e (success), got f0000000"),
        ("e0000000", "12000000 e0000000", "expected the status, got 12000000"),
        ("83000004 62636465", "", "expected a segment of tag, got the status"),
    ],
)
def test_each_fault_in_a_response_is_named(old, new, message):
    given = RESPONSE.replace(old, new).split()
    outputs = [
        Output(cycle, {"do_data": int(word, 16), "do_last": int(cycle == len(given) - 1)})
        for cycle, word in enumerate(given)
    ]
    operation = Operation(label="", key=b"", data=b"x", expected=b"abcde")
    fault = driver().judge(operation, 0, outputs, True)
    assert message in fault.text if message else fault is None


def test_do_last_must_mark_the_status_and_may_mark_more():
    operation = Operation(label="", key=b"", data=b"x", expected=b"abcde")
    low, high = (
        [Output(0, {"do_data": int(word, 16), "do_last": last}) for word in RESPONSE.split()]
        for last in (0, 1)
    )
    assert driver().judge(operation, 0, low, True).text == "status: do_last is low"
    assert driver().judge(operation, 0, high, True) is None


@pytest.mark.parametrize(
    ("width", "ports", "message"),
    [
        (32, {"fdi_data": 32}, "fdo_valid is missing"),
        (32, {"rdi_data": 64}, "rdi_valid is missing"),
        (96, {}, "(?s)pdi_data has 96 bits.*set `shares = 3`"),
        (32, {"pdi_valid": 2}, "pdi_valid must be a 1-bit input, not a 2-bit input"),
    ],
)
def test_ports_that_fit_no_form_of_the_api_are_refused_by_name(width, ports, message):
    with pytest.raises(DesignError, match=message):
        driver(width, ports)


def test_the_apis_files_become_vectors():
    kat = read_known_answers(TOY.with_name("kat") / "do.txt", "lwc")
    empty, split, forged = kat.vectors
    assert kat.segments == ("nonce", "ad", "text", "tag")
    assert [(v.count, v.line, v.authentic) for v in kat.vectors] == [
        ("1", 5, True),
        ("3", 17, True),
        ("4", 32, False),
    ]
    assert (empty.fields["Key"].hex(), forged.fields["Key"].hex()) == ("00010203", "a1b2c3d4")
    assert (split.fields["AD"].hex(), split.fields["PT"].hex()) == ("1011121314", "202122232425")
    assert split.cuts == {"ad": (4, 1), "text": (4, 2)}


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("pdi", "D6000003", "D6000009", "pdi.txt:6: this header announces 9 bytes, but 4 follow"),
        ("pdi", "0A0B0C00", "0A0B0C0", "pdi.txt:7: DAT has an odd number"),
        ("pdi", "12000000", "E2000000", "pdi.txt:8: .* segment of type 1110"),
        ("pdi", "HDR = 12000000\n", "", "pdi.txt:5: this operation has no ad segment"),
        ("pdi", "INS = 70000000\n", "", "pdi.txt:4: no key has been activated"),
        ("pdi", "INS = 70000000", "INS = 7000000000000000", "pdi.txt:4: INS cannot have 8"),
        ("sdi", "INS = 40000000\nHDR = C7000004\nDAT = A1B2C3D4", "", "pdi.txt:16: .* no key left"),
        ("do", "HDR = 43000000\nSTT = F0000000", "", "pdi.txt:32: do.txt ends before"),
        ("do", "STT = F0000000", "", "do.txt:16: no STT follows"),
        ("do", "STT = E0000000", "STT = F0000000", "do.txt:4: 1111 is not a status"),
    ],
)
def test_a_fault_in_the_apis_files_is_named_with_its_line(file, old, new, message, tmp_path):
    path = shutil.copytree(TOY.with_name("kat"), tmp_path / "kat") / f"{file}.txt"
    path.write_text(path.read_text().replace(old, new, 1))
    with pytest.raises(RequestError, match=message):
        read_known_answers(path.parent, "lwc")


@pytest.mark.parametrize(("variant", "cycles"), [("w16", 2), ("w8", 4)])
def test_a_narrow_core_verifies(variant, cycles, steps):
    verdict = Bench.prepare(steps, load_design(f"{TOY}@{variant}"), 1).check_rtl()
    assert (verdict.vectors, verdict.cycles.encrypt_per_block) == (3, cycles)


def test_a_core_without_a_model_gets_a_record_that_says_so(tmp_path):
    result = bench_tiny(TOY, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    record = json.loads((tmp_path / "runs/tiny/synth/toy-lwc.json").read_text())
    assert (record["interface"], record["checks"]["checked_against"]) == ("lwc", "rtl")
    # Three words on the key port, after the instruction that activates it.
    assert record["metrics"]["cycles"]["key_setup"] == 4
    assert (record["metrics"]["block_bits"], record["metrics"]["cycles_per_block"]) == (32, 1)


def test_a_core_that_forgets_its_key_gets_it_before_every_operation(toy, steps):
    """This one is also busy for a while after each status word, which is no key set-up."""
    manifest = toy(
        "toy_lwc",
        ("STATUS: if (do_ready) phase <=", "STATUS: if (do_ready) {key, phase} <="),
        ("INSTRUCTION: if (pdi_valid)", "INSTRUCTION: if (pdi_valid && pdi_ready)"),
        ("pdi_ready = phase == INSTRUCTION", "pdi_ready = phase == INSTRUCTION && !busy"),
        (
            "  integer i;",
            "integer i; reg [15:0] busy; always @(posedge clk) busy <= {busy, do_last};",
        ),
    )
    manifest.write_text(f"reload_key = true\n{manifest.read_text()}")
    cycles = Bench.prepare(steps, load_design(f"{manifest}@w16"), 1).check_rtl().cycles
    assert (cycles.reloads_key, cycles.key_setup) == (True, 0)


FAULTS = {
    "accepts any tag": ("decrypt && state != 0", "1'b0", "vector 4 (pdi.txt:32"),
    "ignores sdi_valid": ("KEY: if (sdi_valid)", "KEY: if (1)", "random stalls"),
    "cannot decrypt long text": (
        "if (type == CIPHER) byte",
        "if (type == CIPHER && header[15:0] < 500) byte",
        "decrypting what the core encrypted",
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_core_is_caught_without_a_model(fault, toy, tmp_path):
    """The waivers cover neither a known answer nor a message that is timed."""
    old, new, message = FAULTS[fault]
    manifest = toy("toy_lwc", (old, new))
    manifest.write_text(f'waive = ["forgeries", "long-messages"]\n{manifest.read_text()}')
    result = aebench("verify", manifest, cwd=tmp_path)
    assert result.returncode == 1
    assert message in result.stderr
