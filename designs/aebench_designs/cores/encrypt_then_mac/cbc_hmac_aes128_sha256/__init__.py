"""AES-128 in CBC with HMAC-SHA-256: A128CBC-HS256 of RFC 7518."""

from aebench_designs.modes.cbc_hmac.model import CbcHmac
from aebench_designs.primitives.aes.model import Aes128
from aebench_designs.primitives.sha256.model import Sha256

MODEL = CbcHmac(Aes128(), Sha256())
