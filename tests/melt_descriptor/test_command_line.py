import os
import subprocess

import matcher
from melt_descriptor.urls import local_file
from tests.melt_descriptor.client import TWINMAP


def melt(tmp_path, **flags):
    urls = [word for flag, path in flags.items() for word in (f"-{flag}", "file:" + path.as_uri()[7:])]
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    return subprocess.run([*TWINMAP, "melt", *urls], capture_output=True, text=True, env=environment)


def test_file_urls_go_in_and_the_only_line_out_is_the_url_of_the_result(tmp_path, pair, known):
    (parameters := tmp_path / "parameters.rdf").write_text(
        "http://oaei.ontologymatching.org/matchingInstances: false"
    )
    done = melt(tmp_path, s=pair[0], t=pair[1], i=known, p=parameters)
    [url] = done.stdout.splitlines()
    wanted = matcher.match(*pair, input_alignment=known, entities=["classes", "properties"])
    assert url.startswith("file:/")
    assert local_file(url).read_bytes() == wanted.to_bytes()


def test_the_outputs_suffix_names_its_format(tmp_path, pair):
    done = melt(tmp_path, s=pair[0], t=pair[1], i=tmp_path / "absent", o=tmp_path / "out.sssom.tsv")
    assert local_file(done.stdout.strip()).read_text().startswith("#curie_map")
    assert "skipped" in done.stderr


def test_a_failure_prints_no_url_and_leaves_no_file(tmp_path, pair):
    done = melt(tmp_path, s=tmp_path / "missing.rdf", t=pair[1])
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("twinmap: source: no such file")
    assert not list(tmp_path.iterdir())


def test_fetch_fails_clearly_where_a_model_cannot_be_had(tmp_path):
    empty = {**os.environ, "HF_HUB_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    done = subprocess.run([*TWINMAP, "fetch"], capture_output=True, text=True, env=empty)
    assert done.returncode == 1
    assert "cannot download it" in done.stderr.splitlines()[-1]
