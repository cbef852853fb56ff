import gzip
import os
import subprocess
from urllib.parse import urlsplit

import pytest

import matcher
from melt_descriptor.web import results
from tests.melt_descriptor.client import BOUNDARY, TWINMAP, Server, answer, multipart
from tests.support import PREFIXES, eventually, needs_shared, task_files


@pytest.fixture(scope="module")
def server(tmp_path_factory, pair, site):
    allowed = "--allow-url", pair[0].parent.as_uri(), "--allow-url", site.folder
    with Server(tmp_path_factory.mktemp("server"), "--max-upload", 8, *allowed) as server:
        yield server


def test_an_early_request_waits_and_gets_the_bytes_of_the_command(server, pair):
    early = server.upload({"source": pair[0], "target": pair[1]})
    command = subprocess.run([*TWINMAP, "match", *pair], capture_output=True, check=True)
    assert answer(early) == (200, command.stdout)
    assert not server.files()


@needs_shared
def test_a_real_task_gives_the_same_bytes(server):
    source, target, _ = task_files("conference/cmt-ekaw")
    assert server.match(source, target) == (200, matcher.match(source, target).to_bytes())


def test_concurrent_requests_each_get_their_own_answer(server, pair, expected):
    orders = [pair, pair[::-1]] * 4
    sent = [server.upload({"source": source, "target": target}) for source, target in orders]
    assert list(map(answer, sent)) == [(200, expected), (200, matcher.match(*pair[::-1]).to_bytes())] * 4


def test_input_alignment_and_parameters_are_honoured(server, pair, known):
    only_classes = b'{"http://oaei.ontologymatching.org/matchingInstances": false, "other": 1}'
    wanted = matcher.match(*pair, input_alignment=known, entities=["classes", "properties"]).to_bytes()
    assert server.match(*pair, inputAlignment=known, parameters=only_classes) == (200, wanted)
    assert b"Zeppelin" in wanted
    assert b"#ada" not in wanted


def test_a_browser_can_use_the_form(server, pair, expected):
    status, page = answer(server.send("GET", "/match"))
    fields = {"source": gzip.compress(pair[0].read_bytes()), "target": pair[1]}
    fields |= {"inputAlignment": b"", "parameters": b""}  # A browser sends the unused fields empty.
    assert status == 200
    assert all(f'name="{field}"'.encode() in page for field in fields)
    own = {"Origin": f"http://127.0.0.1:{server.port}"}
    assert answer(server.upload(fields, headers=own)) == (200, expected)


@pytest.mark.parametrize("headers", [{}, {"Host": "example.org"}])
def test_another_site_cannot_use_a_local_server(server, pair, headers):
    fields = {"source": pair[0], "target": pair[1]}
    assert answer(server.upload(fields, headers={"Origin": "http://example.org", **headers}))[0] == 403


@pytest.mark.parametrize(
    ("field", "content"),
    [
        ("source", b""),
        ("source", b"<!doctype html><html><body>Not found</body></html>"),
        ("target", PREFIXES.encode() + b"<http://example.org/a> a owl:Cl"[:-7]),
        ("target", bytes(range(256))),
    ],
)
def test_bad_input_is_a_400_of_one_line_that_names_the_field(server, pair, field, content):
    status, body = answer(server.upload({"source": pair[0], "target": pair[1], field: content}))
    assert (status, body.count(b"\n"), body.partition(b":")[0]) == (400, 1, field.encode())
    assert not server.files()


@pytest.mark.parametrize(
    ("field", "content"),
    [
        ("inputAlignment", b"<html></html>"),
        ("inputAlignment", b"http://example.org/x\thttp://example.org/y"),
        ("parameters", b"{]"),
        ("parameters", b"matchingClasses: yes"),
    ],
)
def test_an_unusable_optional_input_is_skipped(server, pair, expected, field, content):
    assert answer(server.upload({"source": pair[0], "target": pair[1], field: content})) == (200, expected)


def test_malformed_requests_are_400(server, pair):
    kind = {"Content-Type": f"multipart/form-data; boundary={BOUNDARY}"}
    whole = b"".join(multipart({"source": pair[0], "target": pair[1]}))
    bodies = {
        whole[: len(whole) // 2]: b"it is missing",
        whole.replace(b'name="target"', b'name="source"'): b"given 2 times",
        whole.replace(b'name="target"', b'name="Target"'): b"no such field",
        whole.replace(b'; filename="target.rdf"', b""): b"came as text",
    }
    for body, cause in bodies.items():
        status, message = answer(server.send("POST", "/match", body, kind))
        assert status == 400
        assert cause in message
    assert answer(server.send("POST", "/match", b"{}", {"Content-Type": "application/json"}))[0] == 400


def test_a_request_past_the_limit_is_refused_before_its_body(server):
    assert answer(server.send("POST", "/match", headers={"Content-Length": str(9 << 20)}))[0] == 413


def test_an_upload_opens_no_file_or_url(server, pair, site, tmp_path):
    secret = tmp_path / "secret.ttl"
    secret.write_text(f"{PREFIXES}<http://example.org/hidden#Zeppelin> a owl:Class .")
    (tmp_path / "word").write_text("hidden")
    imports = (
        f"<http://example.org/source> a owl:Ontology ; owl:imports <{secret.as_uri()}>, <{site.root}/a> ."
    )
    entities = f"""<?xml version="1.0"?>
        <!DOCTYPE rdf:RDF SYSTEM "{site.root}/b" [<!ENTITY word SYSTEM "{(tmp_path / "word").as_uri()}">]>
        <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
            xmlns:owl="http://www.w3.org/2002/07/owl#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#">
        <owl:Class rdf:about="http://example.org/x#Paper"><rdfs:label>paper &word;</rdfs:label></owl:Class>
        </rdf:RDF>"""
    context = f'{{"@context": "{site.root}/c", "@id": "http://example.org/x"}}'
    site.asked.clear()
    status, body = server.match(pair[0].read_bytes() + imports.encode(), pair[1])
    assert status == 200
    for document in entities.encode(), context.encode(), secret.as_uri().encode():
        body += server.match(document, pair[1])[1] + server.match(*pair, inputAlignment=document)[1]
    assert b"hidden" not in body
    assert not site.asked


def test_a_file_name_is_never_a_path(server, pair, expected, tmp_path):
    fields = {"source": pair[0], "target": pair[1]}
    assert answer(server.upload(fields, filename=f"../../../../../../..{tmp_path}/x")) == (200, expected)
    assert not list(tmp_path.iterdir())


def test_urls_under_an_allowed_prefix_give_the_url_of_the_result(server, pair, site, expected):
    one_slash = pair[0].as_uri().replace("file:///", "file:/")
    status, url = server.match_urls(source=one_slash, target=f"{site.folder}/target.rdf")
    assert status == 200
    assert url.startswith(f"http://127.0.0.1:{server.port}/".encode())
    assert answer(server.send("GET", urlsplit(url.decode()).path)) == (200, expected)
    assert answer(server.send("GET", f"/results/{'0' * 32}"))[0] == 404


def test_no_other_url_is_opened(server, pair, site):
    folder = pair[0].parent
    beside = folder.with_name(f"{folder.name}-private")
    beside.mkdir()
    (beside / "x").write_bytes(pair[0].read_bytes())
    (folder / "link").symlink_to(beside / "x")
    files = [(beside / "x").as_uri(), (folder / "link").as_uri(), str(pair[0]), f"{folder.as_uri()}/%00"]
    ends = ["/../x", "/%2e%2e/x", "/..%2fx", "/%252e%252e/x", "/..;/x", "-private/x"]
    site.asked.clear()
    for url in [*files, *(base + end for base in (folder.as_uri(), site.folder) for end in ends)]:
        assert server.match_urls(source=url, target=pair[1].as_uri())[0] == 400, url
    assert not site.asked
    assert b"status 302" in server.match_urls(source=f"{site.folder}/moved", target=pair[1].as_uri())[1]
    assert len(site.asked) == 1


def test_a_named_file_must_be_plain_and_within_the_limit(server, pair):
    os.mkfifo(pipe := pair[0].with_name("pipe"))
    (large := pair[0].with_name("large")).write_bytes(bytes(9 << 20))
    assert server.match_urls(source=pipe.as_uri(), target=pair[1].as_uri())[0] == 400
    assert server.match_urls(source=large.as_uri(), target=pair[1].as_uri())[0] == 413


def test_a_dropped_upload_leaves_no_open_file(server):
    server.abandon_upload(2 << 20)
    answer(server.send("GET", "/match"))
    eventually(
        lambda: not [file for file in os.scandir(f"/proc/{server.process.pid}/fd") if _is_scratch(file)]
    )
    assert answer(server.send("GET", "/"))[0] == 302


def _is_scratch(descriptor):
    return "(deleted)" in os.path.realpath(descriptor)


def test_results_are_dropped_after_their_hour(tmp_path):
    kept = results.Results(tmp_path)
    old, new = kept.keep(b"old"), kept.keep(b"new")
    os.utime(tmp_path / f"{old}.rdf", (0, 0))
    kept.drop_old()
    assert (kept.find(old), kept.find(new)) == (None, b"new")


@pytest.mark.parametrize(
    "options",
    [
        ["--imports", "local"],
        ["--input-alignment", "x"],
        ["--base-alignment", "x"],
        ["--disjoint", "x"],
        ["--allow-url", "/data"],
        ["--max-queue", "0"],
        ["--port", "70000"],
        ["--port", "0", "-q", "--base", "aml", "--aml-home", "nowhere"],
    ],
)
def test_an_option_that_cannot_work_stops_the_server_with_one_line(options):
    done = subprocess.run([*TWINMAP, "serve", *options], capture_output=True, timeout=120)
    assert done.returncode
    assert done.stderr.count(b"\n") == 1


def test_a_port_in_use_is_reported(server):
    done = subprocess.run([*TWINMAP, "serve", "--port", str(server.port)], capture_output=True, timeout=60)
    assert (done.returncode, b"already in use" in done.stderr) == (1, True)
