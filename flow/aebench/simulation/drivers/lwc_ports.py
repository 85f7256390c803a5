"""The ports of the LWC hardware API: their widths and shares, and which channels a core has."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from random import Random

from aebench.catalog.design import Design
from aebench.catalog.lwc import WORD_BYTES
from aebench.errors import DesignError, Message
from aebench.rtl.elaboration import Port
from aebench.simulation.channels import FIFO_READ, FIFO_WRITE, IN, KEY, OUT, RANDOM, Bundle, Channel
from aebench_designs.common.octets import blocks

_FRAMER = Path(__file__).with_name("lwc_framer.sv")
_WIDEST = 8 * WORD_BYTES[-1]


@dataclass(frozen=True)
class WordPort:
    word_bytes: int
    shares: int

    @classmethod
    def pair(cls, design: Design, ports: Mapping[str, Port]) -> tuple["WordPort", "WordPort"]:
        """Those of `pdi` and `sdi`. A missing one is left for the check of the ports to name."""
        top, shares = design.rtl.top, design.shares
        width = ports["pdi_data"].width if "pdi_data" in ports else shares * _WIDEST
        public = cls._of(top, "pdi_data", width, "shares", shares)
        width = ports["sdi_data"].width if "sdi_data" in ports else public.width
        # The development package gives both ports words of one width.
        if (shares > 1 or width > _WIDEST) and width % (8 * public.word_bytes) == 0:
            shares = width // (8 * public.word_bytes)
        return public, cls._of(top, "sdi_data", width, "sdi_shares", design.sdi_shares or shares)

    @classmethod
    def _of(cls, top: str, port: str, width: int, key: str, shares: int) -> "WordPort":
        fitting = [width // (8 * size) for size in WORD_BYTES if width % (8 * size) == 0]
        if shares in fitting:
            return cls(width // (8 * shares), shares)
        stated = Message(f", for {shares} shares" if shares > 1 else "")
        advice = Message(
            f" If it has {fitting[-1]}, set `{key} = {fitting[-1]}`." if fitting else ""
        )
        raise DesignError(
            f"{top}'s {port} has {width} bits{stated}\n"
            f"The LWC API has 8, 16 or 32, and a masked core so many for each share.{advice}"
        )

    @property
    def width(self) -> int:
        return 8 * self.word_bytes * self.shares

    def plain(self, data: bytes) -> list[int]:
        """An instruction or a header, in the most significant share. Zeros fill its last word."""
        size = self.word_bytes * self.shares
        return [int.from_bytes(word.ljust(size, b"\0")) for word in blocks(data, self.word_bytes)]

    def masked(self, data: bytes, masks: Random) -> list[int]:
        """Data, and the zeros that fill its last word, in fresh shares."""
        bits, words = 8 * self.word_bytes, self.plain(data)
        for share in range(self.shares - 1):
            for index, word in enumerate(words):
                mask = masks.getrandbits(bits)
                words[index] = word ^ mask << share * bits ^ mask << self.width - bits
        return words


def lwc_channels(
    public: WordPort, secret: WordPort, ports: Mapping[str, Port]
) -> dict[str, Channel]:
    outputs = Bundle({"do_data": public.width, "do_last": 1})
    channels = {
        IN: _channel("pdi", public.width),
        KEY: _channel("sdi", secret.width),
        OUT: Channel(
            "do_valid",
            "do_ready",
            outputs,
            to_core=False,
            lenient=True,
            framer=_FRAMER,
            shares=public.shares,
        ),
    }
    prefixes = {name.partition("_")[0] for name in ports}
    if "rdi" in prefixes:
        # A core that needs no random bits may keep the handshake alone.
        channels[RANDOM] = _channel("rdi", ports["rdi_data"].width if "rdi_data" in ports else 0)
    if prefixes & {"fdi", "fdo"}:
        width = ports["fdo_data"].width if "fdo_data" in ports else public.width
        channels[FIFO_WRITE] = _channel("fdo", width, to_core=False)
        channels[FIFO_READ] = _channel("fdi", width)
    return channels


def _channel(prefix: str, width: int, to_core: bool = True) -> Channel:
    data = Bundle({f"{prefix}_data": width} if width else {})
    return Channel(f"{prefix}_valid", f"{prefix}_ready", data, to_core, lenient=True)
