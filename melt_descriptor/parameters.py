"""A test case's parameters, which MELT writes as JSON or YAML."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

MAX_BYTES = 1 << 20
_NAMESPACE = "http://oaei.ontologymatching.org/"
_FLAGS = {"true": True, "false": False}
# ISO 639-2 to 639-1, for the languages that have a stemmer or an OAEI track.
_TWO_LETTERS = {
    long: group[:2]
    for group in re.findall(
        r"\w\w:[\w,]+",
        "ar:ara ca:cat cs:ces,cze da:dan de:deu,ger el:ell,gre en:eng es:spa et:est eu:eus,baq fi:fin "
        "fr:fra,fre ga:gle hi:hin hr:hrv hu:hun hy:hye,arm id:ind it:ita ja:jpn ko:kor lt:lit ne:nep "
        "nl:nld,dut no:nor pl:pol pt:por ro:ron,rum ru:rus sl:slv sr:srp sv:swe ta:tam tr:tur zh:zho,chi",
    )
    for long in group[3:].split(",")
}


@dataclass(frozen=True, kw_only=True)
class Parameters:
    """A flag that is None leaves the choice to the settings."""

    classes: bool | None = None
    data_properties: bool | None = None
    object_properties: bool | None = None
    rdf_properties: bool | None = None
    instances: bool | None = None
    instance_types: frozenset[str] = frozenset()
    barred_instance_types: frozenset[str] = frozenset()
    source_language: str = ""
    target_language: str = ""
    faults: tuple[str, ...] = field(default=(), compare=False)
    """Why some or all of what was given is left out."""


def read_parameters(path: Path) -> Parameters:
    """Read the well-known keys. What is unusable is left out, and named among the `faults`.

    :param path: A map in JSON or YAML. Its other keys are MELT's own business.
    """
    try:
        with path.open("rb") as file:
            given = _parse(file.read(MAX_BYTES + 1))
    except (OSError, ValueError) as error:
        return Parameters(faults=(f"parameters: {error}",))
    keys: dict[str, tuple[str, Callable[[Any], Any]]] = {
        "matchingClasses": ("classes", _flag),
        "matchingDataProperties": ("data_properties", _flag),
        "matchingObjectProperties": ("object_properties", _flag),
        "matchingRDFProperties": ("rdf_properties", _flag),
        "matchingInstances": ("instances", _flag),
        "matchingInstanceTypes": ("instance_types", _iris),
        "nonMatchingInstanceTypes": ("barred_instance_types", _iris),
        "sourceLanguage": ("source_language", _language),
        "targetLanguage": ("target_language", _language),
    }
    usable, faults = {}, []
    for key in sorted(keys.keys() & given.keys()):
        name, read = keys[key]
        try:
            usable[name] = read(given[key])
        except ValueError as error:
            faults.append(f"parameters: {key}: {error}")
    return Parameters(**usable, faults=tuple(faults))


def _parse(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_BYTES:
        raise ValueError(f"larger than the limit of {MAX_BYTES >> 20} MiB; check that it is the right file")
    try:
        try:
            given = json.loads(data)
        except ValueError:
            # This loader builds only strings, lists and maps: Java's tags pass, and `no` stays Norwegian.
            given = yaml.load(data, yaml.BaseLoader) or {}
    except (yaml.YAMLError, RecursionError) as error:
        cause = " ".join(str(error).split())[:200]
        raise ValueError(f"neither JSON nor YAML ({cause}); correct it") from error
    if not isinstance(given, dict):
        raise ValueError("it is no map of keys to values; write it as a JSON object or as `key: value` lines")
    known = {key.removeprefix(_NAMESPACE): value for key, value in given.items()}
    return {key: value for key, value in known.items() if value not in (None, "", "null", "~")}


def _flag(value: object) -> bool:
    if isinstance(value, bool):
        return value
    if isinstance(value, str) and value.lower() in _FLAGS:
        return _FLAGS[value.lower()]
    raise ValueError("it is not a flag; write true or false")


def _iris(value: object) -> frozenset[str]:
    iris = [value] if isinstance(value, str) else value
    # YAML writes a set as a map.
    if isinstance(iris, list | dict) and all(isinstance(iri, str) for iri in iris):
        return frozenset(iris)
    raise ValueError("it is not a list of IRIs; write it as one")


def _language(value: object) -> str:
    if not isinstance(value, str) or not (code := re.fullmatch(r"([a-z]{2,3})([-_].*)?", value.lower())):
        raise ValueError("it is not an ISO 639 code; write it as en or eng")
    # A longer code would differ from every tag, so the matcher had better detect that language itself.
    return code[1] if len(code[1]) == 2 else _TWO_LETTERS.get(code[1], "")
