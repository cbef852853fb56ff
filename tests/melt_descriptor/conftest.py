import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import matcher
from tests.support import write_turtle

_ONTOLOGY = """
:Person a owl:Class . :Author a owl:Class ; rdfs:subClassOf :Person . :Paper a owl:Class .
:writes a owl:ObjectProperty ; rdfs:domain :Author ; rdfs:range :Paper .
:title a owl:DatatypeProperty ; rdfs:domain :Paper ; rdfs:range xsd:string .
:cites a rdf:Property ; rdfs:domain :Paper ; rdfs:range :Paper .
:ada a owl:NamedIndividual, :Author ; rdfs:label "Ada Lovelace" .
:notes a owl:NamedIndividual, :Paper ; rdfs:label "Notes on the analytical engine" .
"""


@pytest.fixture(scope="session")
def pair(tmp_path_factory):
    """Two ontologies with every kind of entity, in a folder whose name needs escaping."""
    folder = tmp_path_factory.mktemp("data") / "my ontologies é"
    folder.mkdir()
    return (
        write_turtle(folder / "source.rdf", _ONTOLOGY + ":Quorum a owl:Class ."),
        write_turtle(folder / "target.rdf", _ONTOLOGY + ":Zeppelin a owl:Class ."),
    )


@pytest.fixture(scope="session")
def expected(pair):
    alignment = matcher.match(*pair)
    assert len(alignment) >= 8
    return alignment.to_bytes()


@pytest.fixture(scope="session")
def known(pair):
    """A mapping that no matcher would find."""
    path = pair[0].with_name("input.rdf")
    cell = matcher.Correspondence("http://example.org/source#Quorum", "http://example.org/target#Zeppelin")
    matcher.Alignment((cell,)).write(path)
    return path


class _Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if not self.path.endswith("/moved"):
            return super().do_GET()
        self.send_response(302)
        self.send_header("Location", "/elsewhere")
        return self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def site(pair):
    """A web server for the pair's folder, at `site.folder`. It notes each request in `site.asked`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=pair[0].parents[1])) as server:
        server.asked, server.root = [], f"http://127.0.0.1:{server.server_port}"
        server.folder = f"{server.root}/my%20ontologies%20%C3%A9"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()
