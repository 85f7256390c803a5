"""AES-128 and AES-256: FIPS 197. The round functions are public, for ciphers built from them."""

from functools import lru_cache

from aebench_designs.common.octets import xor


def _multiply(a: int, b: int) -> int:
    """The product in GF(2^8), modulo x^8 + x^4 + x^3 + x + 1."""
    product = 0
    for bit in reversed(range(8)):
        product = product << 1 ^ (0x11B if product & 0x80 else 0) ^ (a if b >> bit & 1 else 0)
    return product


def _make_sbox() -> bytes:
    powers = [1]  # Of 3, which generates the field.
    for _ in range(254):
        powers.append(_multiply(powers[-1], 3))
    box = [0x63] * 256
    for exponent, value in enumerate(powers):
        spread = 0
        for shift in range(5):
            spread ^= powers[-exponent] << shift
        box[value] ^= spread & 0xFF ^ spread >> 8
    return bytes(box)


SBOX = _make_sbox()
INVERSE_SBOX = bytes(SBOX.index(value) for value in range(256))
_TIMES = {k: bytes(_multiply(value, k) for value in range(256)) for k in (1, 2, 3, 9, 11, 13, 14)}


def shift_rows(state: bytes) -> bytes:
    """Byte i comes from byte 5i mod 16."""
    return (state * 5)[::5]


def inverse_shift_rows(state: bytes) -> bytes:
    return (state * 13)[::13]


def _circulant(state: bytes, factors: tuple[int, int, int, int]) -> bytes:
    """Each byte becomes the weighted sum of its column, read downwards from that byte."""
    rows = state[0::4] + state[1::4] + state[2::4] + state[3::4]
    total = 0
    for step, factor in enumerate(factors):
        total ^= int.from_bytes((rows[4 * step :] + rows[: 4 * step]).translate(_TIMES[factor]))
    rows = total.to_bytes(16)
    return rows[0::4] + rows[1::4] + rows[2::4] + rows[3::4]


def mix_columns(state: bytes) -> bytes:
    return _circulant(state, (2, 3, 1, 1))


def inverse_mix_columns(state: bytes) -> bytes:
    return _circulant(state, (14, 11, 13, 9))


def full_round(state: bytes, round_key: bytes) -> bytes:
    return xor(mix_columns(shift_rows(state.translate(SBOX))), round_key)


@lru_cache(maxsize=64)
def round_keys(key: bytes) -> tuple[bytes, ...]:
    """Eleven for a key of 16 bytes, and fifteen for one of 32."""
    words, constant = key, 1
    while len(words) < 16 * (len(key) // 4 + 7):
        word = words[-4:]
        if len(words) % len(key) == 0:
            word = xor((word[1:] + word[:1]).translate(SBOX), bytes([constant, 0, 0, 0]))
            constant = _TIMES[2][constant]
        elif len(words) % len(key) == 16:
            word = word.translate(SBOX)
        words += xor(word, words[-len(key) :])
    return tuple(words[start : start + 16] for start in range(0, len(words), 16))


def _checked(block: bytes) -> bytes:
    if len(block) != 16:
        raise ValueError(f"an AES block has 16 bytes, not {len(block)}")
    return block


class _Aes:
    key_bytes: int
    block_bytes = 16

    def _round_keys(self, key: bytes) -> tuple[bytes, ...]:
        if len(key) != self.key_bytes:
            raise ValueError(
                f"an AES-{8 * self.key_bytes} key has {self.key_bytes} bytes, not {len(key)}"
            )
        return round_keys(key)

    def encrypt(self, key: bytes, block: bytes, /) -> bytes:
        first, *middle, last = self._round_keys(key)
        state = xor(_checked(block), first)
        for round_key in middle:
            state = full_round(state, round_key)
        return xor(shift_rows(state.translate(SBOX)), last)

    def decrypt(self, key: bytes, block: bytes, /) -> bytes:
        first, *middle, last = reversed(self._round_keys(key))
        state = xor(_checked(block), first)
        for round_key in middle:
            state = inverse_shift_rows(state).translate(INVERSE_SBOX)
            state = inverse_mix_columns(xor(state, round_key))
        return xor(inverse_shift_rows(state).translate(INVERSE_SBOX), last)


class Aes128(_Aes):
    key_bytes = 16


class Aes256(_Aes):
    key_bytes = 32
