"""Running a native parser in a process of its own, because some inputs crash it or exhaust its memory."""

import re
import subprocess
import sys
from pathlib import Path

from matcher.ontology.syntaxes import problems
from matcher.ontology.syntaxes.problems import Unreadable, malformed

_CONVERTER = Path(__file__).with_name("converter.py")
_MEMORY, _MEMORY_PER_BYTE = 512 << 20, 200
_SECONDS, _BYTES_PER_SECOND = 60, 100_000


def convert(data: bytes, form: str, syntax: str, base: str) -> bytes:
    """Give RDF/XML for a document in one of OWL's syntaxes, and N-Quads for any other.

    :param data: The document, in UTF-8.
    :param form: The syntax's usual suffix.
    :param syntax: What messages call the syntax.
    :param base: What relative IRIs are resolved against.
    """
    memory = _MEMORY + _MEMORY_PER_BYTE * len(data)
    command = [sys.executable, "-P", str(_CONVERTER), form, base, str(memory)]
    seconds = _SECONDS + len(data) // _BYTES_PER_SECOND
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=seconds, check=False)
    except subprocess.TimeoutExpired as error:
        raise Unreadable(f"reading it as {syntax} took over {seconds} s; save it as RDF/XML") from error
    if done.returncode:
        raise _failure(syntax, done.returncode, done.stderr.decode(errors="replace"))
    return done.stdout


def _failure(syntax: str, status: int, message: str) -> Unreadable:
    if "memory allocation" in message or "MemoryError" in message:
        return Unreadable(f"reading it as {syntax} takes too much memory; save it as RDF/XML")
    if status != 1 or "recursion limit" in message.lower():
        return problems.too_deep()
    if "remote context" in message.lower():
        return Unreadable("its JSON-LD context is in another document, which is not read; put it in the file")
    if place := re.search(r"line_col: \w+\(\((\d+),", message):
        return malformed(syntax, f"line {place[1]} is not understood")
    return malformed(syntax, message.strip().rpartition("\n")[2].removeprefix("Failed to open ontology: "))
