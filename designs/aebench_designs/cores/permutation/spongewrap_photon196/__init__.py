"""SpongeWrap over PHOTON's P196."""

from aebench_designs.modes.spongewrap.model import SpongeWrap
from aebench_designs.primitives.photon.model import PhotonP196

MODEL = SpongeWrap(PhotonP196(), block_bytes=4, key_bytes=12)
