"""PHOTON-Beetle-AEAD[128]."""

from aebench_designs.modes.beetle.model import Beetle
from aebench_designs.primitives.photon.model import PhotonP256

MODEL = Beetle(PhotonP256())
