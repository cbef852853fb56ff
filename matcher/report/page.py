"""The review page: markup, style, scripts and data in one document."""

import base64
import hashlib
import json
from importlib.resources import files
from os import PathLike
from pathlib import Path
from string import Template
from typing import Any

from matcher.core.files import check_writable, local_path, replacing
from matcher.errors import InputError

_SCRIPTS = (
    *("dom", "search", "model", "conflicts"),
    *("sssom", "verdicts", "decisions", "browser_items", "browser_store", "server_store"),
    *("views", "histogram", "list", "tree", "evidence", "detail", "partner_finder", "frame"),
    *("transfers", "main", "controls"),
)


def check_report(path: str | PathLike[str]) -> None:
    """Refuse, before a long run, a path that `write_page` would refuse after it.

    :param path: Where the report is to go.
    """
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{path}: the report is a web page; end its name in .html")
    check_writable(local_path(path))


def write_page(data: dict[str, Any], path: str | PathLike[str]) -> None:
    """Write a report, which needs no network.

    :param data: What `page_data` gives.
    :param path: A failure leaves an earlier file there whole.
    """
    check_report(path)
    page = render_page(data)
    with replacing(local_path(path)) as file:
        file.write(page)


def render_page(data: dict[str, Any]) -> bytes:
    """Give the page. It may make requests only if it has a server, and only to that.

    :param data: What the scripts read.
    """
    style, script = (
        _asset("page.css"),
        '"use strict";\n' + "\n".join(_asset(f"{name}.js") for name in _SCRIPTS),
    )
    sources = f"img-src data:; style-src {_fingerprint(style)}; script-src {_fingerprint(script)}"
    page = Template(_asset("page.html")).substitute(
        policy=f"default-src 'none'; {sources}" + "; connect-src 'self'" * ("server" in data),
        style=style,
        script=script,
        # Without a `<`, no label can end the element that holds the data.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
    )
    return page.encode(errors="backslashreplace")


def _asset(name: str) -> str:
    return files("matcher.report").joinpath("assets", name).read_text(encoding="utf-8")


def _fingerprint(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
