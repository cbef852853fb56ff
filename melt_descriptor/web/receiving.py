"""From a request's fields to a job whose files lie in a private folder, under names of our choice."""

import logging
from collections import Counter
from concurrent.futures import CancelledError
from pathlib import Path

from flask import Request
from werkzeug.exceptions import RequestEntityTooLarge

from matcher import InputError
from melt_descriptor.job import Job
from melt_descriptor.parameters import Parameters, read_parameters
from melt_descriptor.web.allowed import AllowedUrls

FIELDS = ("source", "target", "inputAlignment", "parameters")


def names_urls(request: Request) -> bool:
    """Tell whether a request names its files by URL, and does not upload them.

    :param request: One to match.
    """
    return request.mimetype == "application/x-www-form-urlencoded"


def require_client(request: Request) -> None:
    """Raise `CancelledError` if the client has gone.

    :param request: One to match.
    """
    if request.environ["waitress.client_disconnected"]():
        raise CancelledError


def receive(request: Request, folder: Path, allowed: AllowedUrls) -> Job:
    """Save a request's files, and make a job of them.

    :param request: One to match.
    :param folder: A private one for this request.
    :param allowed: The URLs that may be read.
    """
    _check_fields(request)
    if names_urls(request):
        _copy_urls(request, folder, allowed)
    else:
        _save_uploads(request, folder)
    source, target, known, parameters = (folder / field for field in FIELDS)
    for path in source, target:
        if not path.exists():
            raise InputError(f"{path.name}: it is missing; upload source and target as multipart/form-data")
    asked = read_parameters(parameters) if parameters.exists() else Parameters()
    return Job(source, target, known if known.exists() and known.stat().st_size else None, asked)


def _check_fields(request: Request) -> None:
    given = Counter(field for part in (request.form, request.files) for field, _ in part.items(multi=True))
    for field, count in given.items():
        if field not in FIELDS:
            raise InputError(f"{field[:50]!r}: no such field; choose from {', '.join(FIELDS)}")
        if count > 1:
            raise InputError(f"{field}: it is given {count} times; give it once")


def _save_uploads(request: Request, folder: Path) -> None:
    for field, upload in request.files.items():
        upload.save(folder / field)
        upload.close()
    for field, text in request.form.items():
        if field == "parameters":
            (folder / field).write_text(text, encoding="utf-8")
        elif text:
            raise InputError(f"{field}: it came as text; upload it as a file, as in curl -F {field}=@FILE")


def _copy_urls(request: Request, folder: Path, allowed: AllowedUrls) -> None:
    room = request.max_content_length or 0

    def check(size: int) -> None:
        nonlocal room
        require_client(request)
        room -= size
        if room < 0:
            raise RequestEntityTooLarge

    for field, url in request.form.items():
        try:
            if url:
                allowed.copy(field, url, folder / field, check)
        except InputError as error:
            (folder / field).unlink(missing_ok=True)
            _skip_if_optional(field, error)


def _skip_if_optional(field: str, fault: InputError) -> None:
    if field in FIELDS[:2]:
        raise fault
    logging.getLogger(__name__).warning("skipped %s", fault)
