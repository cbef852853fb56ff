import subprocess
import sys

import pytest

import matcher


@pytest.mark.parametrize("settings", [{"method": "paper"}, {"encoder": "any"}])
def test_what_needs_torch_names_the_extra(monkeypatch, settings):
    for library in "torch", "sentence_transformers":
        monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(matcher.InputError, match=r"pip install '\.\[torch\]'"):
        matcher.Settings(**settings)


def test_a_match_that_trains_loads_neither_torch_nor_openmp(tmp_path):
    path = tmp_path / "parts.obo"
    terms = (
        f'[Term]\nid: P:{n}\nname: part {n}\nsynonym: "piece {n}" EXACT []\nis_a: P:0' for n in range(1, 150)
    )
    path.write_text("\n\n".join(["format-version: 1.4\n\n[Term]\nid: P:0\nname: machine", *terms]))
    other = tmp_path / "other.obo"
    other.write_text(path.read_text().replace("P:", "Q:"))
    code = (
        "import sys, matcher, threadpoolctl; matcher.match(*sys.argv[1:])\n"
        "print(*sys.modules, *(pool['user_api'] for pool in threadpoolctl.threadpool_info()))"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", code, path, other], text=True).split())
    assert "matcher.learning.siamese" in loaded
    assert not {"torch", "openmp"} & loaded
