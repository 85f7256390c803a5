"""Compiles a design's firmware, and gives it to the RTL as the macro FIRMWARE."""

import shutil
from collections.abc import Mapping

from aebench.catalog.rtl import Rtl
from aebench.engine.steps import Steps, step
from aebench.engine.workspace import Workspace
from aebench.errors import DesignError, Message

MACRO = "FIRMWARE"
MOST_BYTES = 16384

_LITERAL_BYTES = 4096  # Verilator refuses a literal of more than 65,536 bits.
_LOG, _IMAGE = "compile.log", "firmware.bin"
_COMPILE = ("cc", "-target", "riscv32-freestanding-none", "-mcpu=generic_rv32", "-ffreestanding")
_OPTIONS = ("-O2", "-g0", "-fomit-frame-pointer", "-ffunction-sections", "-fdata-sections")


def with_firmware(steps: Steps, rtl: Rtl) -> Rtl:
    """The macro is one constant of whole 32-bit words, with the byte at address 0 lowest."""
    if not rtl.firmware:
        return rtl
    image = _build(steps, rtl.firmware).file(_IMAGE).path.read_bytes()
    image += bytes(-len(image) % 4)
    parts = [image[at : at + _LITERAL_BYTES] for at in range(0, len(image), _LITERAL_BYTES)]
    literals = ", ".join(f"{8 * len(part)}'h{part[::-1].hex()}" for part in reversed(parts))
    defines = rtl.defines | {MACRO: f"{{{literals}}}"}
    return rtl.model_copy(update={"defines": defines, "firmware": None})


@step("Compile the firmware", tools=["zig"])
def _build(work: Workspace, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        work.write(name, text)
    sources = [name for name in files if name.endswith(".c")]
    (script,) = (name for name in files if name.endswith(".ld"))
    zig = ["env", "ZIG_GLOBAL_CACHE_DIR=cache", "ZIG_LOCAL_CACHE_DIR=cache", "zig"]
    commands = [[*_COMPILE, *_OPTIONS, "-c", name, "-o", f"{name}.o"] for name in sources]
    link = ["ld.lld", "--gc-sections", "--oformat=binary", "-T", script, "-o", _IMAGE]
    for command in (*commands, [*link, *(f"{name}.o" for name in sources)]):
        if work.attempt([*zig, *command], _LOG).status:
            errors = [line for line in work.read(_LOG).splitlines() if "error" in line]
            message = Message("\n".join(["the firmware does not build", *errors[:4]]))
            raise work.failure(message, _LOG)
    shutil.rmtree(work.folder / "cache")
    size = (work.folder / _IMAGE).stat().st_size
    if not 0 < size <= MOST_BYTES:
        raise DesignError(f"the firmware has {size:,} bytes; it may have from 1 to {MOST_BYTES:,}")
