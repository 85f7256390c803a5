"""A design's model, and the sizes that it states."""

from aebench.catalog.code import Code, load_object
from aebench.catalog.manifest import Interface
from aebench.catalog.vectors import Sizes
from aebench.errors import Message, RequestError
from aebench_designs import Aead, BlockCipher


def load_model(code: Code, interface: Interface) -> tuple[Aead | BlockCipher, Sizes]:
    model = load_object(code)
    name = Message(f"the model {code.module}:{code.attribute}")
    if interface == "cipher" and isinstance(model, BlockCipher):
        sizes = Sizes(model.key_bytes, block_bytes=model.block_bytes)
    elif interface != "cipher" and isinstance(model, Aead):
        sizes = Sizes(model.key_bytes, model.nonce_bytes, model.tag_bytes)
    else:
        more = Message("block_bytes" if interface == "cipher" else "nonce_bytes, tag_bytes")
        raise RequestError(f"{name} must have key_bytes, {more}, encrypt() and decrypt().")
    if not all(isinstance(size, int) for size in vars(sizes).values()):
        raise RequestError(f"{name}: the model's sizes must be integers.")
    return model, sizes
