"""CBC with PKCS #7 padding, then HMAC: RFC 7518, section 5.2.2.

The MAC key is as long as the cipher's, and the tag is one cipher block. For a hash that takes only
whole words, zeros fill the AD's last word; the AD's length keeps the MAC's input unambiguous.
"""

from dataclasses import dataclass, replace

from aebench_designs.common.octets import blocks, check_size, xor, zero_pad
from aebench_designs.models import BlockCipher
from aebench_designs.plans import Beat, Direction, Field, Kind, Lengths, Plan, segment
from aebench_designs.primitives.hash import Hash


def hmac(hash_: Hash, key: bytes, message: bytes) -> bytes:
    """RFC 2104, for keys of up to one block."""
    size = hash_.block_bytes
    if len(key) > size:
        raise ValueError(f"the MAC key must have at most {size} bytes, not {len(key)}")
    key = key.ljust(size, b"\0")
    inner = hash_.digest(xor(key, b"\x36" * size) + message)
    return hash_.digest(xor(key, b"\x5c" * size) + inner)


@dataclass(frozen=True)
class CbcHmac:
    cipher: BlockCipher
    hash: Hash

    @property
    def key_bytes(self) -> int:
        return 2 * self.cipher.key_bytes

    @property
    def nonce_bytes(self) -> int:
        return self.cipher.block_bytes

    @property
    def tag_bytes(self) -> int:
        return self.cipher.block_bytes

    def encrypt(self, key: bytes, nonce: bytes, ad: bytes, plaintext: bytes, /) -> bytes:
        mac_key, cipher_key = self._keys(key, nonce)
        size = self.cipher.block_bytes
        count = size - len(plaintext) % size
        chain = [nonce]
        for block in blocks(plaintext + bytes([count] * count), size):
            chain.append(self.cipher.encrypt(cipher_key, xor(block, chain[-1])))
        ciphertext = b"".join(chain[1:])
        return ciphertext + self._tag(mac_key, nonce, ad, ciphertext)

    def decrypt(self, key: bytes, nonce: bytes, ad: bytes, sealed: bytes, /) -> bytes | None:
        mac_key, cipher_key = self._keys(key, nonce)
        size = self.cipher.block_bytes
        ciphertext, tag = sealed[:-size], sealed[-size:]
        if not ciphertext or len(ciphertext) % size:
            return None
        if tag != self._tag(mac_key, nonce, ad, ciphertext):
            return None
        masked = b"".join(self.cipher.decrypt(cipher_key, c) for c in blocks(ciphertext, size))
        padded = xor(masked, nonce + ciphertext)
        count = padded[-1]
        if not 1 <= count <= size or not padded.endswith(bytes([count] * count)):
            return None
        return padded[:-count]

    def _keys(self, key: bytes, nonce: bytes) -> tuple[bytes, bytes]:
        """The MAC's key and the cipher's, once the sizes of key and nonce are checked."""
        check_size("key", key, self.key_bytes)
        check_size("nonce", nonce, self.nonce_bytes)
        return key[: self.cipher.key_bytes], key[self.cipher.key_bytes :]

    def _tag(self, key: bytes, nonce: bytes, ad: bytes, ciphertext: bytes) -> bytes:
        message = zero_pad(ad, self.hash.unit_bytes) + nonce + ciphertext
        return hmac(self.hash, key, message + (8 * len(ad)).to_bytes(8))[: self.tag_bytes]


def plan(direction: Direction, lengths: Lengths) -> Plan:
    """The order of the MAC's input: AD, nonce, text and the AD's length; then the tag, if any.

    A plaintext ends with a short beat, of no bytes if need be. Each ciphertext block comes twice,
    so the core need not store it: for the cipher, and one block later for the chain and the MAC.
    """
    head = segment(Field.AD, lengths) + segment(Field.NONCE, lengths)
    ad_length = Beat(Kind.LENGTHS, Field.LENGTHS, 0, 8, last=True)
    if direction is Direction.ENCRYPT:
        # Cut a text that is one byte longer, and take that byte back.
        *full, last = segment(Field.TEXT, replace(lengths, text=lengths.text + 1))
        return Plan((*head, *full, replace(last, count=last.count - 1), ad_length))
    first, *later = segment(Field.TEXT, lengths)
    *copies, last_copy = segment(Field.TEXT, lengths, kind=Kind.PREVIEW)
    middle = (beat for pair in zip(later, copies, strict=True) for beat in pair)
    return Plan((*head, first, *middle, last_copy, ad_length, *segment(Field.TAG, lengths)))
