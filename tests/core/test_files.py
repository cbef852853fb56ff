import os
import stat
from pathlib import Path

import pytest

from matcher.core.files import check_not_input, check_writable, local_path
from matcher.errors import InputError


@pytest.mark.parametrize("start", ["file:", "file://", "FILE://localhost"])
def test_each_spelling_of_a_file_url(start):
    assert local_path(f"{start}/data/a%20b.owl") == Path("/data/a b.owl")


def test_a_path_is_not_unescaped():
    assert local_path("data/a%20b.owl") == Path("data/a%20b.owl")


def test_an_input_is_not_overwritten_however_it_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (source := tmp_path / "a b.owl").touch()
    for spelling in (source, source.as_uri(), "~/a b.owl"):
        check_not_input(tmp_path / "other.owl", spelling)
        with pytest.raises(InputError, match="it is an input too"):
            check_not_input(source, spelling)


def test_a_write_protected_file_is_refused(tmp_path, monkeypatch):
    if os.geteuid() == 0:  # Root may write anything, so answer as for an ordinary owner.
        monkeypatch.setattr(os, "access", lambda path, _: bool(os.stat(path).st_mode & stat.S_IWUSR))
    (kept := tmp_path / "kept.rdf").touch(0o444)
    check_writable(tmp_path / "new.rdf")
    with pytest.raises(InputError, match="write-protected"):
        check_writable(kept)
