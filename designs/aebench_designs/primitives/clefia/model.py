"""CLEFIA-128: RFC 6114."""

from collections.abc import Sequence
from functools import lru_cache
from struct import pack, unpack

S0 = bytes.fromhex(
    "5749D1C62F3374FB956D82EA0EB0A81C28D04B925CEE85B1C40A763D63F917AF"
    "BFA11965F77A322006CEE4839D5B4CD8425D2EE8D49B0F133C8967C071AAB6F5"
    "A4BEFD8C120097DA78E1CF6B394355263098CCDDEB54B38F4E16FA22A5770961"
    "D62A533745C16CAEEF7008998B1DF2B4E9C79F4A3125FE7CD3A2BD561488600B"
    "CDE234509EDC11052BB7A948FF668A73037586F16AA740C2B92CDB1F58943EED"
    "FC1BA004B88DE6596293357ECA21DF4715F3BA7FA669C84D873B9C01E0DE2452"
    "7B0C681E80B25AE7ADD523F4463F91C96E8472BB0D18D996F05F41AC27C5E33A"
    "816F07A379F62D381A445EB5D2ECCB909A36E529C34FAB6451F810D7BC027D8E"
)
S1 = bytes.fromhex(
    "6CDAC3E94E9D0A3DB836B43813340CD9BF74948FB79CE5DC9E07494F982CB093"
    "12EBCDB392E74160E321273BE619D20E9111C73F2A8EA1BC2BC8C50F5BF3878B"
    "FBF5DE20C6A784CED86551C9A4EF4353255D9B31E83E0DD780FF698ABA0B735C"
    "6E541562F6353052A316D32832FAAA5ECFEAED783358097B63C0C1461EDFA999"
    "5504C486397782EC4018909759DD831F9A370624647CA556480885D06126CA6F"
    "7E6AB671A07005D1458C231CF0EE89AD7A4BC22FDB5A4D7667172DF4CBB14AA8"
    "B522473AD5104C72CC00F9E0FDE2FEAEF85FABF11B4281D6BE4429A657B9AFF2"
    "D47566BB689F5002013C7F8D1A88BDACF7E47996A2FC6DB26B03E12E7D14951D"
)

Words = Sequence[int]


def _multiply(a: int, b: int) -> int:
    """The product in GF(2^8), modulo z^8 + z^4 + z^3 + z^2 + 1."""
    product = 0
    for bit in reversed(range(8)):
        product = product << 1 ^ (0x11D if product & 0x80 else 0) ^ (a if b >> bit & 1 else 0)
    return product


def _f_tables(boxes: Sequence[bytes], row: Words) -> list[list[int]]:
    """What each byte of an F-function's input adds to its output."""
    return [
        [int.from_bytes([_multiply(value, row[i ^ j]) for i in range(4)]) for value in box]
        for j, box in enumerate(boxes)
    ]


_F0 = _f_tables((S0, S1, S0, S1), (1, 2, 4, 6))
_F1 = _f_tables((S1, S0, S1, S0), (1, 8, 2, 10))


def _f(tables: list[list[int]], word: int) -> int:
    a, b, c, d = tables
    return a[word >> 24] ^ b[word >> 16 & 255] ^ c[word >> 8 & 255] ^ d[word & 255]


def _make_constants() -> list[int]:
    constants, t = [], 0x428A
    for _ in range(30):
        flipped = t ^ 0xFFFF
        constants.append((t ^ 0xB7E1) << 16 | (flipped << 1 | flipped >> 15) & 0xFFFF)
        constants.append((flipped ^ 0x243F) << 16 | (t << 8 | t >> 8) & 0xFFFF)
        t = t >> 1 ^ (0xD418 if t & 1 else 0)
    return constants


_CON = _make_constants()


def _gfn(keys: Words, words: Words) -> Words:
    """The four-branch Feistel network, with two keys a round."""
    a, b, c, d = words
    for i in range(0, len(keys), 2):
        a, b, c, d = b ^ _f(_F0, a ^ keys[i]), c, d ^ _f(_F1, c ^ keys[i + 1]), a
    return d, a, b, c


def _inverse_gfn(keys: Words, words: Words) -> Words:
    a, b, c, d = words
    for i in reversed(range(0, len(keys), 2)):
        a, b, c, d = d ^ _f(_F1, c ^ keys[i + 1]), a, b ^ _f(_F0, a ^ keys[i]), c
    return b, c, d, a


def _words(data: bytes, what: str) -> Words:
    if len(data) != 16:
        raise ValueError(f"a CLEFIA-128 {what} has 16 bytes, not {len(data)}")
    return unpack(">4I", data)


@lru_cache(maxsize=64)
def _schedule(key: bytes) -> tuple[Words, Words]:
    """The four whitening keys and the 36 round keys."""
    k = _words(key, "key")
    bits = "".join(f"{word:032b}" for word in _gfn(_CON[:24], k))
    keys = []
    for i in range(9):
        for j in range(4):
            word = int(bits[32 * j : 32 * j + 32], 2)
            keys.append(word ^ _CON[24 + 4 * i + j] ^ (k[j] if i % 2 else 0))
        bits = bits[7:64] + bits[121:] + bits[:7] + bits[64:121]
    return k, keys


def _whiten(words: Words, keys: Words) -> Words:
    return words[0], words[1] ^ keys[0], words[2], words[3] ^ keys[1]


class Clefia128:
    key_bytes = 16
    block_bytes = 16

    def encrypt(self, key: bytes, block: bytes, /) -> bytes:
        whitening, keys = _schedule(key)
        words = _gfn(keys, _whiten(_words(block, "block"), whitening[:2]))
        return pack(">4I", *_whiten(words, whitening[2:]))

    def decrypt(self, key: bytes, block: bytes, /) -> bytes:
        whitening, keys = _schedule(key)
        words = _inverse_gfn(keys, _whiten(_words(block, "block"), whitening[2:]))
        return pack(">4I", *_whiten(words, whitening[:2]))
