"""Building the Dockerfile, and saving its image as the archive that MELT expects."""

import gzip
import io
import json
import logging
import re
import shutil
import tarfile
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from matcher import InputError, TwinmapError, replacing
from melt_descriptor.packaging.project import Contents, find_tool, run_tool

_NAME = re.compile(r"([\w.-]+:\d+/)?[a-z0-9][a-z0-9._/-]*(:(?P<tag>\w[\w.-]*))?", re.ASCII)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Builder:
    """A container engine, and what it is to build from."""

    engine: str
    base_image: str | None
    contents: Contents

    def build(self, stage: str, image: str) -> None:
        """Build one stage of the Dockerfile.

        :param stage: `melt` or `hobbit`.
        :param image: Its name and tag.
        """
        engine = find_tool(self.engine, way_out="install it, or choose another with --engine")
        values = {"BASE_IMAGE": self.base_image, "TORCH_INDEX": self.contents.torch_index}
        options = [f"--build-arg={name}={value}" for name, value in values.items() if value]
        with self.contents.staged() as folder:
            run_tool(f"building {image}", engine, "build", "--target", stage, "-t", image, *options, folder)

    def save(self, image: str, path: Path) -> None:
        """Save an image as `docker save` does.

        :param image: Its name and tag.
        :param path: The tar file to write.
        """
        pushing = "push", image, f"docker-archive:{path}:{image}"
        command = pushing if self.engine == "buildah" else ("save", "-o", str(path), image)
        run_tool(f"saving {image}", self.engine, *command)


def tagged(image: str, default: str) -> str:
    """Check an image's name, and give it with a tag.

    :param image: As the user wrote it.
    :param default: The tag for a name that has none.
    """
    if not (name := _NAME.fullmatch(image)):
        raise InputError(f"--image {image}: not an image's name; use lower-case letters, digits and . _ - /")
    return image if name["tag"] else f"{image}:{default}"


def package_docker(output: Path, image: str, builder: Builder) -> None:
    """Build, check and compress the image for MELT.

    :param output: A file that ends in `.tar.gz`.
    :param image: The image's name.
    :param builder: What builds it.
    """
    if not output.name.endswith(".tar.gz"):
        raise InputError(f"{output}: MELT knows an image by its suffix; name it twinmap-latest.tar.gz")
    if not (image := tagged(image, "latest")).endswith(":latest"):
        raise InputError(f"--image {image}: MELT runs only the tag latest; leave the tag out")
    with replacing(output) as file, TemporaryDirectory(prefix="twinmap-image-") as folder:
        builder.build("melt", image)
        builder.save(image, saved := Path(folder, "image.tar"))
        name = prepare_for_melt(saved)
        log.info("compressing it")
        # Weights and libraries gain little from a higher level, at several times the cost.
        with saved.open("rb") as plain, gzip.GzipFile("", "wb", 1, file, mtime=0) as packed:
            shutil.copyfileobj(plain, packed, 1 << 20)
    log.info("wrote %s, which MELT will run as %s", output, name)


def prepare_for_melt(path: Path) -> str:
    """Check a saved image and give its name, adding the entry that MELT reads it from if that is missing.

    :param path: The tar file.
    """
    try:
        with tarfile.open(path, "a") as archive, tarfile.open(path) as saved:
            manifest = _read(saved, "manifest.json")[0]
            if "repositories" in saved.getnames():
                listed = _read(saved, "repositories")
            else:
                name, _, tag = manifest["RepoTags"][0].rpartition(":")
                listed = {name: {tag: Path(manifest["Layers"][-1]).name}}
                _append(archive, "repositories", json.dumps(listed).encode())
            name = next(iter(listed), "")  # MELT takes the first, and buildah lists two.
            faults = _faults(_read(saved, manifest["Config"])["config"])
    except (tarfile.TarError, LookupError, TypeError, ValueError) as error:
        raise TwinmapError(f"the engine saved no Docker archive ({error!r}); try another --engine") from error
    if f"{name}:latest" not in (manifest.get("RepoTags") or ()):
        faults.append("it is not saved with the tag latest")
    if faults:
        raise TwinmapError(f"the image is not fit for MELT: {'; '.join(faults)}")
    return str(name)


def _faults(config: dict[str, Any]) -> list[str]:
    tests = {
        "it must expose port 8080 alone": list(config.get("ExposedPorts") or ()) == ["8080/tcp"],
        "it runs as root": (config.get("User") or "0").partition(":")[0] not in ("0", "root"),
        "its command does not listen on 0.0.0.0": "0.0.0.0" in (config.get("Cmd") or ()),
    }
    return [fault for fault, passed in tests.items() if not passed]


def _read(archive: tarfile.TarFile, name: str) -> Any:
    return json.load(archive.extractfile(name) or io.BytesIO())


def _append(archive: tarfile.TarFile, name: str, data: bytes) -> None:
    entry = tarfile.TarInfo(name)
    entry.size = len(data)
    archive.addfile(entry, io.BytesIO(data))
