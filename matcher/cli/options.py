"""The options that become `Settings`. One that is not given keeps the default of `Settings`."""

import argparse
from dataclasses import fields
from typing import Any

from matcher.cli.paper_options import add_paper_options, paper_settings
from matcher.settings.match import BASES, CARDINALITIES, ENTITIES, RELATIONS, Settings
from matcher.settings.methods import METHODS


def add_settings(parser: argparse.ArgumentParser) -> None:
    """Add an option for each field of `Settings`.

    :param parser: That of any command.
    """
    _add_bases(parser.add_argument_group("base matcher").add_argument)
    _add_method(parser.add_argument_group("method").add_argument)
    _add_scope(parser.add_argument_group("scope").add_argument)
    add_knowledge(parser)
    _add_oracle(parser.add_argument_group("oracle").add_argument)
    _add_division(parser.add_argument_group("division").add_argument)
    add_reading(parser)
    add_publishing(parser)
    add_paper_options(parser)


def read_settings(arguments: argparse.Namespace) -> Settings:
    """Turn the options that `add_settings` added into settings.

    :param arguments: The parsed command line.
    """
    return Settings(**given_settings(arguments))


def given_settings(arguments: argparse.Namespace) -> dict[str, Any]:
    """Pick out the fields of `Settings` that the user gave.

    :param arguments: The parsed command line.
    """
    given = {field.name: getattr(arguments, field.name, None) for field in fields(Settings)}
    given["paper"] = paper_settings(arguments) if hasattr(arguments, "method") else None
    return {name: value for name, value in given.items() if value is not None}


def add_reading(parser: argparse.ArgumentParser) -> None:
    """Add `--quiet`, and the options that say how to read an ontology.

    :param parser: That of any command.
    """
    add = parser.add_argument_group("reading").add_argument
    add("--imports", choices=("none", "local", "remote"), help="which imports to read (default: local)")
    for role in ("label", "synonym"):
        add(
            f"--{role}-property",
            dest=f"{role}_properties",
            action="append",
            metavar="IRI",
            help=f"one more property that gives a {role}; repeatable",
        )
    parser.add_argument("-q", "--quiet", action="store_true", help="print warnings and errors only")


def add_knowledge(parser: argparse.ArgumentParser) -> None:
    """Add the options that say what a match may learn from.

    :param parser: That of any command.
    """
    add = parser.add_argument_group("knowledge").add_argument
    add(
        "--input-alignment",
        action="append",
        metavar="FILE",
        help="known mappings, true and false; repeatable",
    )
    add("--background", action="append", metavar="FILE", help="a mediating ontology; repeatable")
    add("--encoder", metavar="MODEL", help="a sentence-transformers model, by name or folder")
    add("--seed", type=int, metavar="N", help="for training (default: 0)")


def _add_oracle(add: Any) -> None:
    add("--oracle-url", metavar="URL", help="ask a chat-completions server; its key is $TWINMAP_ORACLE_KEY")
    add("--oracle-model", metavar="NAME", help="the language model on that server")
    add("--oracle-reference", metavar="FILE", help="instead, simulate an oracle from this alignment")
    add("--oracle-error", type=float, metavar="E", help="its share of wrong answers (a model's is measured)")
    add("--questions", type=int, metavar="N", help="the most questions (default: as long as they pay)")


def _add_bases(add: Any) -> None:
    add("--base", dest="bases", action="append", choices=BASES, help="repeatable (default: builtin)")
    add(
        "--base-alignment",
        dest="base_alignments",
        action="append",
        metavar="FILE",
        help="any matcher's output",
    )
    add(
        "--base-command",
        dest="base_commands",
        action="append",
        metavar="TEMPLATE",
        help="a MELT command-line matcher",
    )
    add("--base-url", dest="base_urls", action="append", metavar="URL", help="a MELT web matcher")
    add("--base-timeout", type=float, metavar="SECONDS", help="a base's deadline (default: 3600)")
    add(
        "--on-base-failure",
        choices=("stop", "builtin"),
        help="stop (default), or go on with the built-in base",
    )
    add("--logmap-home", metavar="DIR", help="your own LogMap (default: $LOGMAP_HOME, else the cached one)")
    add("--aml-home", metavar="DIR", help="an unpacked AML release (default: $AML_HOME)")
    add("--java-memory", metavar="SIZE", help="each JVM's heap, such as 8g")


def _add_method(add: Any) -> None:
    add("--method", choices=METHODS, help="paper: as published; base: the base's own alignment")
    add(
        "--entities",
        action="extend",
        type=comma_list,
        metavar="KINDS",
        help=f"what to output, of: {', '.join(ENTITIES)}",
    )
    add(
        "--disjoint",
        metavar="FILE",
        help="pairs of source and target classes whose branches must not be mapped",
    )
    add("--threshold", type=float, metavar="X", help="the least confidence to output, from 0 to 1")
    add(
        "--cardinality",
        choices=CARDINALITIES,
        help="auto (default) allows a second partner that is as strong",
    )
    add("--no-repair", dest="repair", action="store_false", default=None, help="keep incoherent mappings")


def _add_scope(add: Any) -> None:
    for side in ("source", "target"):
        add_side_scope(add, side)
    add(
        "--relations", choices=RELATIONS, help="all adds broader and narrower mappings (default: equivalence)"
    )
    add(
        "--new-only",
        action="store_true",
        default=None,
        help="leave out what the ontologies or the input alignments already state",
    )


def add_side_scope(add: Any, side: str) -> None:
    """Add the options that narrow one ontology.

    :param add: The `add_argument` of a parser or a group.
    :param side: `source` or `target`.
    """
    for option, metavar, what in (
        ("prefix", "P", "this CURIE prefix or namespace"),
        ("branch", "C", "what lies under this class, given by IRI, CURIE or label"),
    ):
        add(f"--{side}-{option}", action="append", metavar=metavar, help=f"map only {what}; repeatable")


def _add_division(add: Any) -> None:
    add(
        "--subtasks",
        type=number_or_auto,
        metavar="N|auto",
        help="run an outside base on N parts (default: auto)",
    )
    add("--max-subtask-size", type=int, metavar="N", help="instead, the most entities in one part")
    add("--workers", type=int, metavar="N", help="how many parts run at once (default: by cores and memory)")
    add("--scheduler", metavar="ADDRESS", help="run the parts on this Dask cluster")


def add_publishing(parser: argparse.ArgumentParser) -> None:
    """Add the options for the header of SSSOM output.

    :param parser: That of a command which writes it.
    """
    add = parser.add_argument_group("SSSOM output").add_argument
    add("--license", metavar="URL", help="the mapping set's licence (default: the input alignment's)")
    add("--mapping-set-id", metavar="URL", help="its identifier (default: derived from its content)")


def comma_list(text: str) -> list[str]:
    """Split an option's value at its commas.

    :param text: As it was given.
    """
    return [item.strip() for item in text.split(",")]


def number_or_auto(text: str) -> int | str:
    """Read a whole number, or the word `auto`.

    :param text: An option's value.
    """
    return text if text == "auto" else int(text)
