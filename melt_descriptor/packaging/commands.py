"""`twinmap package`: build what an OAEI organiser runs."""

from __future__ import annotations

import argparse
from pathlib import Path

_ENGINES = ("docker", "podman", "buildah")


def register_package(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Add `twinmap package` and its three kinds.

    :param commands: The main parser's subcommands.
    """
    parser = commands.add_parser(
        "package", help="build a package for the OAEI", description="Build a package for the OAEI."
    )
    kinds = parser.add_subparsers(required=True, metavar="KIND")

    docker = _add_kind(kinds, "docker", "the image for MELT, saved and checked", "NAME-latest.tar.gz")
    _add_image_options(docker, "twinmap")
    docker.set_defaults(run=_docker)

    seals = _add_kind(kinds, "seals", "the zip for the SEALS client", "FILE.zip")
    seals.add_argument("--thin", action="store_true", help="call the host's twinmap instead of carrying one")
    seals.set_defaults(run=_seals)

    hobbit = _add_kind(kinds, "hobbit", "system.ttl and the image for HOBBIT", "DIR")
    _add_image_options(hobbit, "twinmap-hobbit")
    hobbit.add_argument("--no-build", action="store_true", help="write system.ttl only")
    hobbit.set_defaults(run=_hobbit)


def _add_kind(
    kinds: argparse._SubParsersAction[argparse.ArgumentParser], name: str, purpose: str, output: str
) -> argparse.ArgumentParser:
    parser = kinds.add_parser(name, help=purpose, description=f"Build {purpose}.")
    add = parser.add_argument
    add("-o", "--output", required=True, type=Path, metavar=output)
    add("--project", type=Path, metavar="DIR", help="a clone (default: the installed one, else this folder)")
    add("--torch-index", default="", metavar="URL", help="also pack torch, from this CPU index")
    add("--aml", type=Path, metavar="DIR", help="an unpacked AML release, to make it and LogMap the bases")
    return parser


def _add_image_options(parser: argparse.ArgumentParser, image: str) -> None:
    add = parser.add_argument
    add("--image", default=image, metavar="NAME", help="the image's name (default: %(default)s)")
    add("--base-image", metavar="IMAGE", help="a Debian or Ubuntu image with Python 3.11 to 3.13")
    add("--engine", choices=_ENGINES, default="docker", help="(default: %(default)s)")


def _docker(arguments: argparse.Namespace) -> None:
    from melt_descriptor.packaging.image import Builder, package_docker
    from melt_descriptor.packaging.project import Contents

    contents = Contents(arguments.project, arguments.torch_index, arguments.aml)
    package_docker(
        arguments.output, arguments.image, Builder(arguments.engine, arguments.base_image, contents)
    )


def _seals(arguments: argparse.Namespace) -> None:
    from melt_descriptor.packaging.project import Contents
    from melt_descriptor.packaging.seals import package_seals

    contents = Contents(arguments.project, arguments.torch_index, arguments.aml)
    package_seals(arguments.output, contents, thin=arguments.thin)


def _hobbit(arguments: argparse.Namespace) -> None:
    from melt_descriptor.packaging.hobbit import package_hobbit
    from melt_descriptor.packaging.image import Builder
    from melt_descriptor.packaging.project import Contents

    contents = Contents(arguments.project, arguments.torch_index, arguments.aml)
    builder = None if arguments.no_build else Builder(arguments.engine, arguments.base_image, contents)
    package_hobbit(arguments.output, arguments.image, builder)
