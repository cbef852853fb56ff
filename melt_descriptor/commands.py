"""The commands that this package adds to `twinmap`."""

from __future__ import annotations

import argparse
import os
import tempfile
from collections.abc import Callable
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import matcher
from matcher.core.files import check_writable, local_path
from melt_descriptor.packaging.commands import register_package

_ONE_PAIR = "it belongs to one pair of ontologies"
_NOT_FOR_MANY = {
    "input_alignment": _ONE_PAIR,
    "base_alignments": _ONE_PAIR,
    "disjoint": _ONE_PAIR,
    "oracle_reference": _ONE_PAIR,
    "imports": "an upload must not make the server read other files",
}


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Add `serve`, `melt`, `hobbit` and `package`.

    :param commands: The subcommands of `twinmap`.
    """

    def add(name: str, purpose: str, run: Callable[[argparse.Namespace], None]) -> argparse.ArgumentParser:
        parser = commands.add_parser(name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.")
        parser.set_defaults(run=run)
        return parser

    _define_serve(add("serve", "match uploads, as a MELT web matcher", _serve))
    _define_melt(add("melt", "match one test case, as a MELT command-line matcher", _melt))
    _add_settings(add("hobbit", "match a benchmark's tasks, as a HOBBIT system", _hobbit), _NOT_FOR_MANY)
    register_package(commands)


def _define_serve(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in (default: %(default)s)")
    add("--port", type=int, default=8080, help="0 takes a free one (default: %(default)s)")
    add("--allow-url", action="append", metavar="PREFIX", help="let requests name files under it; repeatable")
    add("--max-upload", type=count, default=8192, metavar="MIB", help="of one request (default: %(default)s)")
    add(
        "--max-queue",
        type=count,
        default=64,
        metavar="N",
        help="requests held at once (default: %(default)s)",
    )
    _add_settings(parser, _NOT_FOR_MANY)


def _define_melt(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-s", "--source", required=True, metavar="URL", help="a file: URL or a path, like the others")
    add("-t", "--target", required=True, metavar="URL")
    add("-i", dest="input_alignment", action="append", metavar="URL", help="the same as --input-alignment")
    add("-p", "--parameters", metavar="URL", help="JSON or YAML")
    add(
        "-o",
        "--output",
        metavar="OUT",
        help="(default: a new temporary file, which is the caller's to delete)",
    )
    add("--oracle-pipe", action="store_true", help="ask an oracle over stdout and stdin, as SEALS needs")
    _add_settings(parser, {})


def count(text: str) -> int:
    """Read an option's value as a number from 1.

    :param text: As it was typed.
    """
    if int(text) < 1:
        raise argparse.ArgumentTypeError("it must be 1 or more")
    return int(text)


def _add_settings(parser: argparse.ArgumentParser, refused: dict[str, str]) -> None:
    """The options of `twinmap match`, with the defaults of an unattended run."""
    matcher.add_settings(parser)
    for option in parser._actions:
        if option.dest in refused:
            option.help, option.type = argparse.SUPPRESS, _refusal(refused[option.dest])
        elif option.dest == "imports":
            option.help = "which imports to read (default: none)"
        elif option.dest == "on_base_failure":
            option.help, option.default = "go on with the built-in base (default), or stop", "builtin"


def _refusal(reason: str) -> Callable[[str], str]:
    def refuse(_: str) -> str:
        raise argparse.ArgumentTypeError(f"not possible here, because {reason}")

    return refuse


def _settings(arguments: argparse.Namespace) -> matcher.Settings:
    return replace(matcher.read_settings(arguments), imports=arguments.imports or "none")


def _serve(arguments: argparse.Namespace) -> None:
    from melt_descriptor.web.server import serve

    serve(
        _settings(arguments),
        host=arguments.host,
        port=arguments.port,
        max_bytes=arguments.max_upload << 20,
        max_queue=arguments.max_queue,
        prefixes=arguments.allow_url or (),
    )


def _melt(arguments: argparse.Namespace) -> None:
    from melt_descriptor.job import Job, run_job
    from melt_descriptor.parameters import Parameters, read_parameters
    from melt_descriptor.relay import PipedOracle
    from melt_descriptor.urls import local_file

    output = local_file(arguments.output) if arguments.output else None
    if output:
        check_writable(output)
    known = [local_path(url) for url in arguments.input_alignment or ()]
    asked = read_parameters(local_path(arguments.parameters)) if arguments.parameters else Parameters()
    job = Job(local_file(arguments.source), local_file(arguments.target), known, asked)
    oracle = PipedOracle() if arguments.oracle_pipe else None
    result = run_job(job, replace(_settings(arguments), oracle=oracle))
    output = output or _new_file()
    result.write(output, default_format="rdf")
    print(output.absolute().as_uri())


def _new_file() -> Path:
    handle, path = tempfile.mkstemp(prefix="alignment-", suffix=".rdf")
    os.close(handle)
    return Path(path)


def _hobbit(arguments: argparse.Namespace) -> None:
    if not find_spec("pika"):
        raise matcher.TwinmapError(
            "the HOBBIT adapter needs pika; run `pip install '.[hobbit]'` in the clone"
        )
    from melt_descriptor.hobbit.adapter import run_adapter

    run_adapter(_settings(arguments))
