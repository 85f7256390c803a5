"""A design's model, seen the same way for every interface: the source of expected results."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

from aebench.catalog.code import Code, load_object
from aebench.catalog.design import Design
from aebench.catalog.manifest import Interface
from aebench.catalog.model import load_model
from aebench.errors import DesignError, Message, RequestError
from aebench.simulation.operations import Operation
from aebench.toolchain.ghdl import obtain_ghdl
from aebench_designs import Aead, BlockCipher
from aebench_designs.common.octets import blocks

T = TypeVar("T")

# Key, nonce, AD and plaintext.
Question = tuple[bytes, bytes, bytes, bytes]


@dataclass(frozen=True)
class _BlockByBlock:
    """A bare cipher as a scheme with no nonce, AD or tag."""

    cipher: BlockCipher
    key_bytes: int
    nonce_bytes: int = 0
    tag_bytes: int = 0

    def encrypt(self, key: bytes, nonce: bytes, ad: bytes, plaintext: bytes) -> bytes:
        pieces = blocks(plaintext, self.cipher.block_bytes)
        return b"".join(self.cipher.encrypt(key, block) for block in pieces)

    def decrypt(self, key: bytes, nonce: bytes, ad: bytes, sealed: bytes) -> bytes | None:
        pieces = blocks(sealed, self.cipher.block_bytes)
        return b"".join(self.cipher.decrypt(key, block) for block in pieces)


@dataclass(frozen=True)
class Answers:
    """Stands in for a missing model, with results that the design's own RTL has given.

    Until it has `known` ones, it notes what it is asked and answers with zeros.
    """

    key_bytes: int
    nonce_bytes: int
    tag_bytes: int
    known: Mapping[Question, bytes] | None = None
    asked: list[Question] = field(default_factory=list)

    def encrypt(self, key: bytes, nonce: bytes, ad: bytes, plaintext: bytes) -> bytes:
        if self.known is not None:
            return self.known[key, nonce, ad, plaintext]
        self.asked.append((key, nonce, ad, plaintext))
        return bytes(len(plaintext) + self.tag_bytes)

    def decrypt(self, key: bytes, nonce: bytes, ad: bytes, sealed: bytes) -> bytes | None:
        raise AssertionError("only a model is asked to decrypt")


class Reference:
    def __init__(self, design: Design, known: Mapping[Question, bytes] | None = None) -> None:
        """`known` is for a design without a model: see Answers."""
        self.bare = design.interface == "cipher"
        self.has_model = design.model is not None
        self.cipher_block_bytes: int | None = None
        if design.model:
            self.model = self._load(design.model, design.interface)
        else:
            self.model = self._stand_in(design, known)
        self.key_bytes = self.model.key_bytes
        self.nonce_bytes = self.model.nonce_bytes
        self.tag_bytes = self.model.tag_bytes
        self._check_sizes(design)

    def _load(self, code: Code, interface: Interface) -> Aead:
        model, sizes = load_model(code, interface)
        if not self.bare:
            assert isinstance(model, Aead)
            return model
        assert isinstance(model, BlockCipher)
        self.cipher_block_bytes = sizes.block_bytes
        return _BlockByBlock(model, sizes.key_bytes)

    def _stand_in(self, design: Design, known: Mapping[Question, bytes] | None) -> Aead:
        """The sizes are those of the known answers."""
        valid = [vector for vector in design.kat.vectors if vector.authentic]
        sizes = design.kat.sizes
        place = Message(f"{design.name}: {design.kat.file}")
        if not sizes.key_bytes or (self.bare and not sizes.block_bytes):
            raise RequestError(f"{place}:{valid[0].line}: this record's key or block is empty.")
        if self.bare:
            self.cipher_block_bytes = sizes.block_bytes
            return Answers(sizes.key_bytes, 0, 0, known)
        for vector in valid:
            if not 0 < len(vector.fields["CT"]) - len(vector.fields["PT"]) == sizes.tag_bytes:
                raise RequestError(
                    f"{place}:{vector.line}: without a model, each record's CT must be longer than "
                    "its PT by a tag of one size."
                )
        return Answers(sizes.key_bytes, sizes.nonce_bytes, sizes.tag_bytes, known)

    def _check_sizes(self, design: Design) -> None:
        sizes = {"Key": self.key_bytes, "Nonce": self.nonce_bytes}
        # A file that states its block may have several in a record.
        if self.cipher_block_bytes and design.kat.block_bits != 8 * self.cipher_block_bytes:
            sizes |= dict.fromkeys(["In", "Out"], self.cipher_block_bytes)
        for vector in design.kat.vectors:
            for name, value in vector.fields.items():
                if name in sizes and len(value) != sizes[name]:
                    raise RequestError(
                        f"{design.name}: {design.kat.file}:{vector.line}: this record's {name} has "
                        f"{len(value)} bytes, but the design takes {sizes[name]}."
                    )

    def answer(self, operation: Operation) -> bytes | None:
        method = self.model.decrypt if operation.decrypt else self.model.encrypt
        result = users_code(
            Message("model"),
            lambda: method(operation.key, operation.nonce, operation.ad, operation.data),
        )
        if result is None and operation.decrypt:
            return None
        if not isinstance(result, bytes | bytearray):
            raise DesignError(f"the model returned {type(result).__name__}, not bytes")
        return bytes(result)

    def encryption(self, random: Random, key: bytes, ad_bytes: int, text_bytes: int) -> Operation:
        """A random message of these lengths under a random nonce."""
        operation = Operation(
            label=Message(f"a random message ({self.sizes(ad_bytes, text_bytes)})"),
            key=key,
            nonce=random.randbytes(self.nonce_bytes),
            ad=random.randbytes(ad_bytes),
            data=random.randbytes(text_bytes),
            expected=None,
        )
        return operation.model_copy(update={"expected": self.answer(operation)})

    def sizes(self, ad_bytes: int, text_bytes: int) -> Message:
        if self.bare:
            return Message(f"{text_bytes} bytes")
        return Message(f"{ad_bytes} bytes of AD, {text_bytes} of message")


def check_request(design: Design) -> None:
    """Raises now what would otherwise stop a batch when the design's turn comes."""
    Reference(design)
    if design.plan:
        load_object(design.plan)
    if design.rtl.has_vhdl:
        obtain_ghdl()


def users_code(role: Message, call: Callable[[], T]) -> T:
    try:
        return call()
    except (Exception, SystemExit) as error:  # It may raise anything.
        raise DesignError(f"the {role} raised {type(error).__name__}: {error}") from None
