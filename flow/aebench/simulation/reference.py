"""A design's model, seen the same way for both interfaces: the source of expected results."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from aebench.catalog.code import load_object
from aebench.catalog.design import Design
from aebench.errors import DesignError, RequestError
from aebench.simulation.operations import Operation
from aebench_designs import Aead, BlockCipher
from aebench_designs.common.octets import blocks

T = TypeVar("T")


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


class Reference:
    def __init__(self, design: Design) -> None:
        model = load_object(design.model)
        self.bare = design.interface == "cipher"
        self.cipher_block_bytes: int | None = None
        self._model: Aead
        if self.bare and isinstance(model, BlockCipher):
            self._model = _BlockByBlock(model, model.key_bytes)
            self.cipher_block_bytes = model.block_bytes
        elif not self.bare and isinstance(model, Aead):
            self._model = model
        else:
            sizes = "block_bytes" if self.bare else "nonce_bytes, tag_bytes"
            raise RequestError(
                f"the model {design.model.module}:{design.model.attribute} must have "
                f"key_bytes, {sizes}, encrypt() and decrypt()."
            )
        self.key_bytes = self._model.key_bytes
        self.nonce_bytes = self._model.nonce_bytes
        self.tag_bytes = self._model.tag_bytes
        self._check_sizes(design)

    def _check_sizes(self, design: Design) -> None:
        block = self.cipher_block_bytes
        sizes = {"Key": self.key_bytes, "Nonce": self.nonce_bytes, "In": block, "Out": block}
        if not all(isinstance(size or 0, int) for size in (*sizes.values(), self.tag_bytes)):
            raise RequestError(f"{design.name}: the model's sizes must be integers.")
        for vector in design.kat.vectors:
            for name, value in vector.fields.items():
                if name in sizes and len(value) != sizes[name]:
                    raise RequestError(
                        f"{design.name}: {design.kat.file}:{vector.line}: this record's {name} has "
                        f"{len(value)} bytes, but the design takes {sizes[name]}."
                    )

    def answer(self, operation: Operation) -> bytes | None:
        method = self._model.decrypt if operation.decrypt else self._model.encrypt
        result = users_code(
            "model", lambda: method(operation.key, operation.nonce, operation.ad, operation.data)
        )
        if result is None and operation.decrypt:
            return None
        if not isinstance(result, bytes | bytearray):
            raise DesignError(f"the model returned {type(result).__name__}, not bytes")
        return bytes(result)

    def encryption(self, random: Random, key: bytes, ad_bytes: int, text_bytes: int) -> Operation:
        """A random message of these lengths under a random nonce."""
        operation = Operation(
            label=f"a random message ({self.sizes(ad_bytes, text_bytes)})",
            key=key,
            nonce=random.randbytes(self.nonce_bytes),
            ad=random.randbytes(ad_bytes),
            data=random.randbytes(text_bytes),
            expected=None,
        )
        return operation.model_copy(update={"expected": self.answer(operation)})

    def sizes(self, ad_bytes: int, text_bytes: int) -> str:
        if self.bare:
            return f"{text_bytes} bytes"
        return f"{ad_bytes} bytes of AD, {text_bytes} of message"


def check_request(design: Design) -> None:
    """Raises now what would otherwise stop a batch when the design's turn comes."""
    Reference(design)
    if design.plan:
        load_object(design.plan)


def users_code(role: str, call: Callable[[], T]) -> T:
    try:
        return call()
    except (Exception, SystemExit) as error:  # It may raise anything.
        raise DesignError(f"the {role} raised {type(error).__name__}: {error}") from None
