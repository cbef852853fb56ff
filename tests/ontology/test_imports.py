import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from matcher.ontology import imports
from matcher.ontology.loading import load
from tests.ontology.views import kinds, links, rdf_xml, refusal, saved
from tests.support import PREFIXES


def ontology(folder, name, iri, *imported, body=None):
    header = f"<{iri}> a owl:Ontology" + "".join(f"; owl:imports <{other}>" for other in imported)
    own = f"<http://x/{name.rpartition('/')[2].partition('.')[0]}> a owl:Class ."
    return saved(folder, f"{PREFIXES}{header} .\n{own if body is None else body}", name)


@pytest.fixture
def web(tmp_path):
    """A server of the folder `web` that notes what it is asked for, and never answers `/silent`."""
    asked, ended = [], threading.Event()

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            ended.wait(10) if self.path == "/silent" else super().do_GET()

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path / "web")) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        ended.set()
        server.shutdown()


def test_neighbours_are_found_by_name_or_by_their_iri_through_cycles(tmp_path):
    root = ontology(tmp_path, "a.ttl", "http://x/a", "http://x/b.owl", "http://x/gone", "http://x/d")
    ontology(tmp_path, "b.ttl", "http://x/b.owl", "http://x/a", "http://x/third#")
    ontology(tmp_path, "c.ttl", "http://x/third")
    ontology(tmp_path, "d.ttl", "http://unrelated.org/d")
    loaded = load(root)
    assert (set(kinds(loaded)), loaded.iri) == ({"a", "b", "c"}, "http://x/a")
    assert loaded.missing_imports == ("http://x/d", "http://x/gone")


def test_the_catalog(tmp_path):
    root = ontology(tmp_path, "a.ttl", "http://x/a", "http://x/b", "http://y/c.ttl")
    ontology(tmp_path, "my imports/b.ttl", "http://x/renamed")
    ontology(tmp_path, "mirror/c.ttl", "http://y/c.ttl")
    catalog = """<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">
        <group xml:base="my%20imports/"><uri name="http://x/b" uri="b.ttl"/></group>
        <rewriteURI uriStartString="http://y/" rewritePrefix="mirror/"/></catalog>"""
    saved(tmp_path, catalog, "catalog-v001.xml")
    assert (set(kinds(load(root))), load(root).missing_imports) == ({"a", "b", "c"}, ())


def test_blank_nodes_of_two_files_stay_apart(tmp_path):
    axiom = (
        "<http://x/{}> rdfs:subClassOf [ owl:onProperty <http://x/p>; owl:someValuesFrom <http://x/{}> ] ."
    )
    root = ontology(tmp_path, "a.ttl", "http://x/a", "parts/b.ttl", body=axiom.format("A", "B"))
    ontology(tmp_path, "parts/b.ttl", "http://y/other", body=axiom.format("C", "D"))
    assert links(load(root), "relations") == {"A p B", "C p D"}


def test_empty_without_its_imports(tmp_path):
    root = ontology(tmp_path, "a.ttl", "http://x/a", "http://x/b", body="")
    assert "empty without its imports (http://x/b); put them beside it" in refusal(root)


def test_only_the_catalog_reaches_beyond_the_folder(tmp_path):
    private = ontology(tmp_path, "private/notes.ttl", "http://x/notes").as_uri()
    below = ontology(tmp_path, "given/parts/b.ttl", "http://x/b").as_uri()
    (tmp_path / "given" / "mirror").mkdir()
    outside = (private, "file:///a/%2e%2e/private/notes.ttl", "http://y/%2e%2e/%2e%2e/private/notes.ttl")
    root = ontology(tmp_path, "given/a.ttl", "http://x/a", below, *outside)
    rewrite = '<rewriteURI uriStartString="http://y/" rewritePrefix="mirror/"/>'
    saved(tmp_path, f"<catalog>{rewrite}</catalog>", "given/catalog-v001.xml")
    assert (set(kinds(load(root))), set(load(root).missing_imports)) == ({"a", "b"}, set(outside))
    saved(tmp_path, f'<catalog><uri name="{private}" uri="{private}"/></catalog>', "given/catalog-v001.xml")
    assert set(kinds(load(root))) == {"a", "b", "notes"}


def test_an_upload_reads_nothing_else(tmp_path, web):
    address, asked = web
    secret = ontology(tmp_path, "secret.ttl", "http://x/secret")
    root = ontology(tmp_path, "a.ttl", "http://x/a", "http://x/secret", secret.as_uri(), address + "/b")
    loaded = load(root, imports="none")
    assert (set(kinds(loaded)), len(loaded.missing_imports)) == ({"a"}, 3)
    body = '<owl:Class rdf:ID="A"><rdfs:label>&e;</rdfs:label></owl:Class>'
    dtd = saved(tmp_path, '<!ENTITY e "leaked">', "outside.dtd").as_uri()
    for doctype in (
        f'[<!ENTITY e SYSTEM "{saved(tmp_path, "leaked", "text").as_uri()}">]',
        f'[<!ENTITY e SYSTEM "{address}/e">]',
        f'[<!ENTITY % p SYSTEM "{dtd}"> %p;]',
        f'SYSTEM "{dtd}"',
    ):
        path = saved(tmp_path, rdf_xml(body, f"<!DOCTYPE rdf:RDF {doctype}>"))
        assert "not valid XML" in refusal(path, imports="none", name="source")
    context = saved(tmp_path, f'{{"@context": "{address}/context", "@id": "http://x/A"}}')
    assert "context is in another document" in refusal(context, imports="none")
    assert asked == []


def test_remote_imports_are_fetched_only_on_request(tmp_path, web, monkeypatch):
    address, asked = web
    monkeypatch.setattr(imports, "SILENCE_SECONDS", 0.5)
    secret = ontology(tmp_path, "private/secret.ttl", "http://x/secret").as_uri()
    ontology(tmp_path, "web/b.ttl", address + "/b.ttl", address + "/c.ttl", secret)
    ontology(tmp_path, "web/c.ttl", address + "/c.ttl")
    saved(tmp_path, "<html></html>", "web/page")
    failing = [f"{address}/{name}" for name in ("absent", "page", "silent")]
    root = ontology(tmp_path, "a.ttl", "http://x/a", address + "/b.ttl", *failing)
    assert (set(kinds(load(root))), asked) == ({"a"}, [])
    loaded = load(root, imports="remote")
    assert (set(kinds(loaded)), loaded.missing_imports) == ({"a", "b", "c"}, (secret, *failing))
