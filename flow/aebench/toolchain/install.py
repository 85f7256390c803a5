"""Downloads the pinned packages into one folder of the cache. Needs neither root nor conda."""

import asyncio
import os
import platform
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path

from aebench.errors import RequestError
from aebench.files import hash_text
from aebench.locations import cache_root
from aebench.toolchain import process
from aebench.toolchain.pins import CondaPackage, Package, pins

OLDEST_GLIBC = (2, 28)
_ADVICE = "Check the network and the free disk space, then run `aebench setup` again."


def folder() -> Path:
    together = pins().model_dump_json(exclude={"debian", "on_demand"})
    return cache_root() / "tools" / hash_text(together)[:12]


def check_platform() -> None:
    library, version = platform.libc_ver()
    if (sys.platform, platform.machine(), library) != ("linux", "x86_64", "glibc") or tuple(
        map(int, version.split(".")[:2])
    ) < OLDEST_GLIBC:
        raise RequestError(
            "the pinned tools need x86-64 Linux with glibc {}.{} or later; ".format(*OLDEST_GLIBC)
            + f"this is {sys.platform} on {platform.machine()}.\n"
            "Enter LibreLane's container or Nix shell, and set AEBENCH_TOOLS=path."
        )


def install(root: Path) -> None:
    downloads = root / "downloads"
    install_conda(pins().tools, root / "tools", downloads)
    install_conda(pins().glibc, root / "glibc", downloads)
    shutil.rmtree(downloads)
    install_wheels("OpenROAD and Yosys", pins().wheels, root, root / "tools/bin/python")


def install_conda(packages: Mapping[str, CondaPackage], prefix: Path, downloads: Path) -> None:
    import rattler  # Slow to import, and needed once.
    from rattler.exceptions import InstallerError

    channel = rattler.Channel(os.environ.get("AEBENCH_CONDA_CHANNEL") or "conda-forge").base_url
    records = []
    for name, pin in packages.items():
        file = f"{name}-{pin.version}-{pin.build}.{pin.format}"
        package = rattler.PackageRecord(
            name,
            pin.version,
            rattler.BuildString(pin.build),
            0,
            pin.subdir,
            sha256=bytes.fromhex(pin.sha256),
        )
        url = f"{channel.rstrip('/')}/{pin.subdir}/{file}"
        records.append(rattler.RepoDataRecord(package, file, url, channel))
    try:
        asyncio.run(
            rattler.install(
                records,
                prefix,
                cache_dir=downloads,
                show_progress=False,
                execute_link_scripts=False,
                alternative_target_prefix=prefix,
            )
        )
    except InstallerError as error:
        raise RequestError(
            f"cannot install the tools from conda-forge: {error}\n{_ADVICE}"
        ) from None


def install_wheels(what: str, wheels: Mapping[str, Package], root: Path, python: Path) -> None:
    """Into the folder `wheels` of `root`."""
    requirements = root / "wheels.txt"
    requirements.write_text(
        "".join(
            f"{name}=={pin.version} --hash=sha256:{pin.sha256}\n" for name, pin in wheels.items()
        )
    )
    log = root / "pip.log"
    command: list[str | Path] = [python, "-I", "-m", "pip", "install"]
    command += ["--no-deps", "--require-hashes", "--only-binary=:all:", "--no-user"]
    command += [f"--platform=manylinux{kind}_x86_64" for kind in ("_2_38", "_2_28", "2014")]
    command += ["--target", root / "wheels", "--requirement", requirements]
    environment = {**os.environ, "PIP_REQUIRE_VIRTUALENV": "0"}
    if process.run(command, cwd=root, log=log, env=environment, timeout_s=3600).status:
        raise RequestError(f"cannot install {what} from PyPI.\n{_ADVICE}", {"log": log})
