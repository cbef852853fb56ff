"""The zip for the SEALS client, which copies conf/ into SEALS_HOME and calls the bridge from there."""

import logging
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from matcher import InputError, TwinmapError, replacing
from melt_descriptor.packaging.project import Contents, find_tool, run_tool
from melt_descriptor.packaging.seals_bridge import JAR, STEPS, bridge_jar, descriptor

_HOME = "conf/twinmap"
_THIN = """\
#!/bin/sh
# Runs a twinmap command on this host's own installation.
exec "${TWINMAP:-twinmap}" "$@"
"""
# What only building needs, and second names of files: the zip holds a copy for each link.
_UNUSED = re.compile(
    r"python/(bin/(?!python$).*|(include|conda-meta|man)/.*|share/(?!py4j/).*|lib/(lib[^/]*\.a|libpython.*))"
    r"|models/hub/([^/]+/)?(blobs|\.locks)/.*"
)

log = logging.getLogger(__name__)


def package_seals(output: Path, contents: Contents, *, thin: bool) -> None:
    """Write the zip.

    :param output: A file that ends in `.zip`.
    :param contents: What it carries.
    :param thin: Whether it carries only the bridge, which calls the host's twinmap.
    """
    if output.suffix != ".zip":
        raise InputError(f"{output}: MELT knows a SEALS package by its suffix; name it twinmap-seals.zip")
    if thin and contents != Contents():
        raise InputError(
            "--thin: such a package carries nothing; leave out --project, --torch-index and --aml"
        )
    with (
        replacing(output) as file,
        ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive,
    ):
        for folder in "bin", "lib", "conf":  # The client demands all three.
            archive.mkdir(folder, 0o755)
        _add(archive, "descriptor.xml", descriptor())
        _add(archive, f"bin/{JAR}", bridge_jar())
        for step in STEPS:
            _add(archive, f"bin/{step}.bat", b"\n")
        if thin:
            _add(archive, f"{_HOME}/twinmap.sh", _THIN.encode())
        else:
            _add_runtime(archive, contents)
    log.info("wrote %s (%.0f MB)", output, output.stat().st_size / 1e6)


def _add(archive: ZipFile, name: str, data: bytes) -> None:
    entry = ZipInfo(name)
    entry.external_attr = 0o100755 << 16
    archive.writestr(entry, data, ZIP_DEFLATED)


def _add_runtime(archive: ZipFile, contents: Contents) -> None:
    """conda-forge's Python finds its libraries relative to itself, and asks only glibc of its host."""
    if sys.platform != "linux":
        raise TwinmapError("the full SEALS package is for Linux and must be built there; or pass --thin")
    conda = find_tool("micromamba", "mamba", "conda", way_out="install micromamba or conda, or pass --thin")
    with contents.staged() as clone, TemporaryDirectory(prefix="twinmap-seals-") as name:
        folder = Path(name)
        create = "create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"
        run_tool(
            "getting Python", conda, *create, "--prefix", folder / "python", "python=3.11", "pip", "libstdcxx"
        )
        install = clone / "melt_descriptor" / "packaging" / "install.py"
        python = folder / "python" / "bin" / "python"
        run_tool("installing twinmap", python, "-I", install, clone, folder, contents.torch_index)
        run_tool("checking that it works offline", "sh", folder / "twinmap.sh", "fetch", "--base", "logmap")
        log.info("compressing it")
        for path in runtime_files(folder):
            dense = path.endswith((".safetensors", ".jar"))
            archive.write(folder / path, f"{_HOME}/{path}", ZIP_STORED if dense else ZIP_DEFLATED)


def runtime_files(folder: Path) -> Iterator[str]:
    """List what to pack. MELT knows no links: one to a file is packed as that file, one to a folder not.

    :param folder: What `install.py` filled.
    """
    for parent, folders, names in os.walk(folder):
        folders.sort()
        for path in (Path(parent, name) for name in sorted(names)):
            relative = path.relative_to(folder).as_posix()
            for_linker = path.is_symlink() and path.suffix == ".so" and path.parent.name == "lib"
            if path.is_file() and not for_linker and not _UNUSED.fullmatch(relative):
                yield relative
