"""The upload form, and the files that its match ends with."""

import io
import tempfile
import zipfile
from contextlib import suppress
from dataclasses import replace
from importlib import resources
from pathlib import Path, PureWindowsPath

from flask import Request, Response, abort

from matcher import InputError, MatchResult
from melt_descriptor.job import Job

_FORMATS = ("sssom.tsv", "rdf", "tsv", "owl", "ttl", "skos.ttl")
_REPORT, _SUMMARY = "report.html", "summary.txt"
_LONGEST_NAME = 100
_FORM_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'self'; connect-src 'self'; img-src data:;"
    " frame-ancestors 'none'"
)
_REPORT_POLICY = "frame-ancestors 'none'"  # The page states the rest itself.


def form_asset(name: str, mimetype: str) -> Response:
    """Give the form's page or its script.

    :param name: The file's name in this package.
    :param mimetype: Its type.
    """
    content = resources.files(__package__).joinpath(name).read_bytes()
    return Response(content, mimetype=mimetype, headers={"Content-Security-Policy": _FORM_POLICY})


def for_form(job: Job, request: Request) -> Job:
    """Give the job that answers with an archive of all results, and knows the uploads by their names.

    :param job: As MELT's request with the same fields would have it.
    :param request: The form's request.
    """
    source, target = (_shown_name(request, field) for field in ("source", "target"))
    return replace(job, names=(source, target), render=archive_of)


def _shown_name(request: Request, field: str) -> str:
    """Only ever shown. The report leaves out the folder, by which the form tells whose a message is."""
    upload = request.files.get(field)
    name = PureWindowsPath(upload.filename or "").name if upload else ""
    return f"{field}/{''.join(filter(str.isprintable, name))[:_LONGEST_NAME] or field}"


def archive_of(result: MatchResult) -> bytes:
    """Give a ZIP archive of the summary, the report, and the alignment in each format that can state it.

    :param result: The match.
    """
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive, tempfile.TemporaryDirectory() as folder:
        archive.writestr(_SUMMARY, result.summary)
        result.write_report(Path(folder, _REPORT))
        archive.write(Path(folder, _REPORT), _REPORT)
        for suffix in _FORMATS if len(result) else ():
            with suppress(InputError):
                archive.writestr(f"alignment.{suffix}", result.to_bytes(suffix))
    return content.getvalue()


def contents(archive: bytes) -> dict[str, object]:
    """Give what the form shows of a result: the summary and the names of the files.

    :param archive: What `archive_of` gave.
    """
    with zipfile.ZipFile(io.BytesIO(archive)) as files:
        return {"summary": files.read(_SUMMARY).decode(), "files": files.namelist()}


def result_file(archive: bytes, name: str) -> Response:
    """Give the report as a page, or another file of a result as a download.

    :param archive: What `archive_of` gave.
    :param name: One of its files.
    """
    try:
        with zipfile.ZipFile(io.BytesIO(archive)) as files:
            content = files.read(name)
    except (KeyError, zipfile.BadZipFile):
        abort(404, "the result has no such file")
    if name == _REPORT:
        return Response(content, mimetype="text/html", headers={"Content-Security-Policy": _REPORT_POLICY})
    headers = {"Content-Disposition": f"attachment; filename={name}"}
    return Response(content, mimetype="application/octet-stream", headers=headers)
