import ipaddress
import runpy
import shutil

import psutil
import pytest
from py4j.java_gateway import GatewayParameters, JavaGateway
from py4j.protocol import Py4JError
from werkzeug import Response

from java_bridge.errors import BridgeError
from java_bridge.logmap import load_ontology, logmap_jvm, match_with_logmap, prepare_logmap
from java_bridge.logmap_jars import logmap_jar
from java_bridge.runtime import heap_option
from matcher.alignment.alignment import read_alignment
from tests.bases.cases import serving
from tests.support import ROOT, write_turtle


def write_rdf(path, body):
    path.write_text(
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"'
        ' xmlns:owl="http://www.w3.org/2002/07/owl#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#">'
        f"{body}</rdf:RDF>"
    )
    return path


def heart(iri):
    return f'<owl:Class rdf:about="{iri}"><rdfs:label>heart</rdfs:label></owl:Class>'


@pytest.fixture(scope="module")
def jvm(tmp_path_factory):
    """A user's own LogMap, whose parameters ask for the online features."""
    home = tmp_path_factory.mktemp("own logmap")
    shutil.copy(logmap_jar(), home)
    (home / "java-dependencies").symlink_to(logmap_jar().parent / "java-dependencies")
    (home / "parameters.txt").write_text(
        "allow_multilingual|true\ncall_online_translator|true\nuse_umls_lexicon|false\n"
        "annotation_URI|http://www.w3.org/2000/01/rdf-schema#label\n"
    )
    with logmap_jvm(home) as running:
        prepare_logmap(running)
        yield running


def test_the_gateway_is_on_loopback_and_demands_a_token_that_others_cannot_see(jvm):
    process, parameters = psutil.Process(jvm.process.pid), jvm.gateway.gateway_parameters
    (address,) = [ipaddress.ip_address(c.laddr.ip) for c in process.net_connections() if c.status == "LISTEN"]
    assert (getattr(address, "ipv4_mapped", None) or address).is_loopback
    assert parameters.auth_token not in repr((process.cmdline(), process.environ(), jvm.output()))
    assert jvm.workspace.folder.stat().st_mode & 0o077 == 0
    without_token = JavaGateway(gateway_parameters=GatewayParameters(port=parameters.port))
    with pytest.raises(Py4JError):
        without_token.jvm.java.lang.System.nanoTime()


def test_own_parameters_apply_but_online_features_stay_off(jvm, tmp_path):
    source = write_rdf(tmp_path / "a.rdf", heart("http://example.org/a#x"))
    target = write_rdf(tmp_path / "b.rdf", heart("http://example.org/b#z"))
    (row,) = match_with_logmap(jvm, source, target).mappings
    assert row[:3] == ("http://example.org/a#x", "http://example.org/b#z", "=")
    now = jvm.java.uk.ac.ox.krr.logmap2.Parameters
    assert not (now.allow_multilingual or now.call_online_translator or now.allow_bioportal)
    assert now.use_umls_lexicon is False


def test_imports_are_never_followed(jvm, tmp_path):
    requests = []
    with serving(lambda request: requests.append(request.path) or Response("")) as url:
        header = f'<owl:Ontology rdf:about="urn:x:a"><owl:imports rdf:resource="{url}/b"/></owl:Ontology>'
        source = write_rdf(tmp_path / "a.rdf", header + heart("http://example.org/a#x"))
        target = write_rdf(tmp_path / "b.rdf", heart("http://example.org/b#y"))
        assert len(match_with_logmap(jvm, source, target).mappings) == 1
    assert not requests


def test_a_truncated_file_is_an_error_and_the_jvm_lives_on(jvm, tmp_path):
    whole = write_rdf(tmp_path / "a.rdf", heart("http://example.org/a#x"))
    (tmp_path / "cut.rdf").write_text(whole.read_text()[:-20])
    with pytest.raises(BridgeError, match=r"cut\.rdf; lineNumber: 1"):
        match_with_logmap(jvm, whole, tmp_path / "cut.rdf")
    assert load_ontology(jvm, whole).getClassesInSignature().size() == 1


def test_many_escaped_characters_pass_javas_xml_limits(jvm, tmp_path):
    comment = f"<rdfs:comment>{'&amp;' * 200_000}</rdfs:comment>"
    path = write_rdf(
        tmp_path / "a.rdf", f'<owl:Class rdf:about="http://example.org/a#x">{comment}</owl:Class>'
    )
    assert load_ontology(jvm, path).getAxiomCount() == 2


@pytest.mark.parametrize(
    ("size", "option"), [("800m", "-Xmx800m"), ("1.5G", "-Xmx1536m"), ("8 GB", "-Xmx8192m")]
)
def test_heap_sizes_as_people_write_them(size, option):
    assert heap_option(size) == option


def test_the_speed_baseline_writes_logmaps_alignment(tmp_path):
    source = write_rdf(tmp_path / "a.rdf", heart("http://example.org/a#x"))
    target = write_turtle(tmp_path / "b.ttl", ':y a owl:Class ; rdfs:label "heart" .')
    runpy.run_path(ROOT / "benchmarks" / "logmap_alone.py")["main"](source, target, tmp_path / "out.rdf")
    cells = read_alignment(tmp_path / "out.rdf")
    assert [cell[:2] for cell in cells] == [("http://example.org/a#x", "http://example.org/b#y")]
