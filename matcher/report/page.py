"""The review page: markup, style, scripts and data in one file that needs no network."""

import base64
import hashlib
import json
from importlib.resources import files
from os import PathLike
from pathlib import Path
from string import Template
from typing import Any

from matcher.core.files import check_writable, replacing
from matcher.errors import InputError

_SCRIPTS = (
    "dom.js",
    "model.js",
    "decisions.js",
    "sssom.js",
    "histogram.js",
    "list.js",
    "detail.js",
    "main.js",
)


def check_report(path: str | PathLike[str]) -> None:
    """Refuse, before a long run, a path that `write_page` would refuse after it."""
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{path}: the report is a web page; end its name in .html")
    check_writable(path)


def write_page(data: dict[str, Any], path: str | PathLike[str]) -> None:
    check_report(path)
    style, script = _asset("page.css"), '"use strict";\n' + "\n".join(map(_asset, _SCRIPTS))
    page = Template(_asset("page.html")).substitute(
        policy=f"default-src 'none'; style-src {_fingerprint(style)}; script-src {_fingerprint(script)}",
        style=style,
        script=script,
        # Without a `<`, no label can end the element that holds the data.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
    )
    with replacing(Path(path)) as file:
        file.write(page.encode(errors="backslashreplace"))


def _asset(name: str) -> str:
    return files("matcher.report").joinpath("assets", name).read_text(encoding="utf-8")


def _fingerprint(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
