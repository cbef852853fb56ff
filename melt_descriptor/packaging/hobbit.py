"""The HOBBIT package: an image, and the system.ttl that tells the platform about it."""

import logging
from pathlib import Path

from matcher import InputError, replacing
from melt_descriptor.packaging.image import Builder, tagged
from melt_descriptor.packaging.project import SUMMARY, VERSION

_APIS = ("AnatomyAPI", "ConferenceAPI", "LargebioAPI", "knowledgegraph")

log = logging.getLogger(__name__)


def package_hobbit(folder: Path, image: str, builder: Builder | None) -> None:
    """Write system.ttl, and build the image that it names.

    :param folder: Where the file goes.
    :param image: The address from which the platform will pull it.
    :param builder: None to write the file alone.
    """
    image = tagged(image, VERSION)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: cannot make this folder ({error.strerror}); choose another") from error
    with replacing(folder / "system.ttl") as file:
        file.write(_description(image).encode())
        if builder:
            builder.build("hobbit", image)
    log.info("wrote %s for the image %s", folder / "system.ttl", image)
    if "/" not in image:
        log.warning("the platform cannot pull that name; give your project's address there as --image")


def _description(image: str) -> str:
    return f"""\
@prefix bench: <http://w3id.org/bench#> .
@prefix hobbit: <http://w3id.org/hobbit/vocab#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .

<http://w3id.org/system#twinmap> a hobbit:System ;
    rdfs:label "twinmap"@en ;
    rdfs:comment "{SUMMARY}"@en .

<http://w3id.org/system#twinmap-{VERSION}> a hobbit:SystemInstance ;
    rdfs:label "twinmap {VERSION}"@en ;
    rdfs:comment "{SUMMARY}"@en ;
    hobbit:instanceOf <http://w3id.org/system#twinmap> ;
    hobbit:implementsAPI {", ".join(f"bench:{api}" for api in _APIS)} ;
    hobbit:imageName "{image}" .
"""
