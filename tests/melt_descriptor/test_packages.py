import json
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from zipfile import ZipFile

import pyoxigraph
import pytest
from lxml import etree

import matcher
from melt_descriptor.packaging.image import prepare_for_melt
from melt_descriptor.packaging.project import Contents
from melt_descriptor.packaging.seals import runtime_files
from melt_descriptor.packaging.seals_bridge import compile_bridge
from melt_descriptor.urls import local_file
from tests.melt_descriptor.client import TWINMAP

needs_jdk = pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")
FIT = {"ExposedPorts": {"8080/tcp": {}}, "User": "10001", "Cmd": ["serve", "--host", "0.0.0.0"]}


def package(*arguments, **options):
    return subprocess.run([*TWINMAP, "package", *arguments], capture_output=True, text=True, **options)


@pytest.fixture(scope="module")
def seals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("seals")
    package("seals", "--thin", "-o", folder / "thin.zip", check=True)
    shutil.unpack_archive(folder / "thin.zip", folder / "thin")
    return folder / "thin"


@needs_jdk
def test_the_seals_zip_has_what_its_descriptor_names(seals):
    assert sorted(path.name for path in seals.iterdir()) == ["bin", "conf", "descriptor.xml", "lib"]
    assert b"<ns:package " in (seals / "descriptor.xml").read_bytes()
    named = {element.text for element in etree.parse(seals / "descriptor.xml").iter("{*}script", "{*}jar")}
    assert named == {path.name for path in (seals / "bin").iterdir()}
    with ZipFile(seals / "bin" / "twinmap-bridge.jar") as jar:
        assert jar.namelist()[1:] == ["twinmap/seals/Bridge.class", "twinmap/seals/Relay.class"]
        assert jar.read("twinmap/seals/Bridge.class")[6:8] == (52).to_bytes(2)  # Java 8


@needs_jdk
def test_the_bridge_matches_files_and_urls_and_reports_failure(seals, pair, known, site, tmp_path):
    compile_bridge(classes := tmp_path / "classes")
    shutil.rmtree(classes / "twinmap")
    subprocess.run(
        ["javac", "-cp", classes, "-d", classes, Path(__file__).with_name("Caller.java")], check=True
    )
    (scratch := tmp_path / "scratch").mkdir()
    bridge = etree.parse(seals / "descriptor.xml").findtext(".//{*}class")
    java = ["java", f"-Djava.io.tmpdir={scratch}", "-cp", f"{classes}:{seals}/bin/twinmap-bridge.jar"]
    installed = os.environ | {"TWINMAP": str(Path(sys.executable).with_name("twinmap"))}

    def align(source):
        command = [*java, "Caller", bridge, source, f"{site.folder}/target.rdf", known.as_uri()]
        return subprocess.run(command, cwd=seals / "conf", env=installed, capture_output=True, text=True)

    assert "ToolException" in align((tmp_path / "missing").as_uri()).stderr
    done = align(pair[0].as_uri())
    result = local_file(done.stdout.strip())
    assert list(scratch.iterdir()) == [result]
    assert "logmap" not in done.stderr
    assert "failed" not in done.stderr
    pairs = {
        (cell.source.partition("#")[2], cell.target.partition("#")[2])
        for cell in matcher.Alignment.read(result)
    }
    assert pairs >= {("Paper", "Paper"), ("Quorum", "Zeppelin")}


def test_a_runtime_is_packed_without_links_or_second_copies(tmp_path):
    files = [
        "python/bin/python3.11",
        "python/share/py4j/py4j.jar",
        "models/hub/m/blobs/1",
        "python/lib/libz.so.1",
    ]
    links = {
        "python/bin/python": "python3.11",
        "python/lib/libz.so": "libz.so.1",
        "python/lib/again": ".",
        "models/hub/m/weights": "blobs/1",
    }
    for name in files:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    for name, target in links.items():
        (tmp_path / name).symlink_to(target)
    assert set(runtime_files(tmp_path)) == {files[1], files[3], "python/bin/python", "models/hub/m/weights"}


def test_only_the_source_is_staged():
    with Contents().staged() as folder:
        names = {path.name for path in folder.iterdir()}
        assert not list(folder.rglob("*.pyc"))
    assert names >= {"Dockerfile", "setup.cfg", "matcher", "java_bridge", "melt_descriptor"}
    assert not names & {".venv", ".git", "tests", "benchmarks"}


def saved_image(folder, config, tag="twinmap:latest", **more):
    manifest = [{"Config": "config.json", "RepoTags": [tag], "Layers": ["blobs/sha256/abc"]}]
    with tarfile.open(folder / "image.tar", "w") as archive:
        for name, content in {"manifest.json": manifest, "config.json": {"config": config}, **more}.items():
            (folder / name).write_text(json.dumps(content))
            archive.add(folder / name, name)
    return folder / "image.tar"


def test_an_archive_gets_the_entry_that_melt_reads_once(tmp_path):
    path = saved_image(tmp_path, FIT)
    assert [prepare_for_melt(path), prepare_for_melt(path)] == ["twinmap", "twinmap"]
    with tarfile.open(path) as archive:
        assert archive.getnames().count("repositories") == 1
        assert json.load(archive.extractfile("repositories")) == {"twinmap": {"latest": "abc"}}


def test_of_several_names_the_first_counts(tmp_path):
    names = {"twinmap": {"latest": "abc"}, "localhost/twinmap": {"latest": "abc"}}
    assert prepare_for_melt(saved_image(tmp_path, FIT, repositories=names)) == "twinmap"


@pytest.mark.parametrize(
    ("change", "tag", "fault"),
    [
        ({"User": ""}, "twinmap:latest", "root"),
        ({"ExposedPorts": {"22/tcp": {}, "8080/tcp": {}}}, "twinmap:latest", "8080 alone"),
        ({"Cmd": ["hobbit"]}, "twinmap:latest", "listen"),
        ({}, "twinmap:1", "latest"),
    ],
)
def test_an_image_that_melt_cannot_run_is_refused(tmp_path, change, tag, fault):
    with pytest.raises(matcher.TwinmapError, match=fault):
        prepare_for_melt(saved_image(tmp_path, FIT | change, tag))


def test_system_ttl_names_the_image(tmp_path):
    package("hobbit", "--no-build", "--image", "example.org:4567/me/twinmap:7", "-o", tmp_path, check=True)
    said = {
        (t.predicate.value.partition("#")[2], t.object.value)
        for t in pyoxigraph.parse(path=tmp_path / "system.ttl")
    }
    assert said >= {
        ("imageName", "example.org:4567/me/twinmap:7"),
        ("implementsAPI", "http://w3id.org/bench#AnatomyAPI"),
        ("type", "http://w3id.org/hobbit/vocab#SystemInstance"),
    }


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["docker", "-o", "image.tar"], "suffix"),
        (["docker", "-o", "old.tar.gz", "--image", "twinmap:2"], "latest"),
        (["docker", "-o", "old.tar.gz"], "docker: it is not on the PATH"),
        (["hobbit", "-o", ".", "--image", 'a" .'], "not an image's name"),
        (["seals", "-o", "a.zip"], "JDK"),
        (["seals", "-o", "a.zip", "--thin", "--aml", "x"], "carries nothing"),
    ],
)
def test_a_failure_is_one_line_and_loses_nothing(tmp_path, arguments, cause):
    (old := tmp_path / "old.tar.gz").write_text("earlier")
    done = package(*arguments, cwd=tmp_path, env=os.environ | {"PATH": str(tmp_path)})
    assert (done.returncode, done.stderr.count("\n"), cause in done.stderr) == (1, 1, True)
    assert (list(tmp_path.iterdir()), old.read_text()) == ([old], "earlier")
