import gzip

import pytest

from matcher.alignment.alignment import read_alignment
from matcher.alignment.correspondence import Correspondence
from matcher.errors import InputError
from matcher.ontology.vocabulary import RDF
from tests.support import SHARED, needs_shared

NAMESPACE = "http://knowledgeweb.semanticweb.org/heterogeneity/alignment"
ENTITIES = '<entity1 rdf:resource="http://a#é"/><entity2 rdf:resource="http://b#y"/>'
PLAIN = Correspondence("http://a#é", "http://b#y")


def document(cell=ENTITIES, *, prolog="", header="", root=""):
    return (
        f'{prolog}<rdf:RDF xmlns="{NAMESPACE}" xmlns:rdf="{RDF}" {root}>'
        f"<Alignment>{header}\n<map><Cell>{cell}</Cell></map></Alignment></rdf:RDF>"
    )


@pytest.mark.parametrize(
    "data",
    [
        document().encode(),
        document().replace(NAMESPACE, NAMESPACE + "#").encode(),
        document().replace("rdf:", "r:").replace("xmlns:rdf", "xmlns:r").encode(),
        document().replace("<Cell>", '<Cell cid="1"><!-- note -->').encode(),
        document().replace("Cell", "rdf:Description").encode(),
        document(prolog='\ufeff\n <?xml version="1.0"?>').encode(),
        document(prolog='<?xml version="1.0" encoding="ISO-8859-1"?>').encode("latin-1"),
        document(prolog='<?xml version="1.0" encoding="UTF-16"?>').encode("utf-16"),
        document(
            ENTITIES.replace("http://a#", "&a;"), prolog='<!DOCTYPE x [<!ENTITY a "http://a#">]>'
        ).encode(),
        document(ENTITIES.replace("http://a#", "#"), root='xml:base="http://a"').encode(),
        document('<entity1><Class rdf:about="http://a#é"/></entity1><entity2>http://b#y</entity2>').encode(),
        document(ENTITIES + "<relation> = </relation><measure/>").encode(),
        document(ENTITIES + "<relation>fr.inrialpes.exmo.align.impl.rel.EquivRelation</relation>").encode(),
        document(ENTITIES + '<x:measure xmlns:x="http://x/">high</x:measure>').encode(),
    ],
)
def test_quirks_give_the_same_cell(data):
    assert list(read_alignment(data)) == [PLAIN]


@pytest.mark.parametrize(
    ("text", "relation"),
    [("&lt;", "<"), ("&gt;=", ">"), ("%", "%"), ("?", "?"), ("PartOf", "~"), ("owl:differentFrom", "!=")],
)
def test_relations_and_measures(text, relation):
    [cell] = read_alignment(document(f"{ENTITIES}<relation>{text}</relation><measure>1.5</measure>").encode())
    assert cell[2:4] == (relation, 1.5)


def test_a_bare_ampersand_is_repaired():
    [cell] = read_alignment(document(ENTITIES.replace("é", "A&B&amp;C")).encode())
    assert cell.source == "http://a#A&B&C"


def test_ontologies_as_text_or_as_nodes():
    header = (
        '<onto1><Ontology rdf:about="http://a"><location>x:y</location></Ontology></onto1><onto2>null</onto2>'
    )
    alignment = read_alignment(document(header=header).encode())
    assert (alignment.source_iri, alignment.target_iri) == ("http://a", "")


def test_a_cell_without_an_entity_is_left_out_aloud(caplog):
    data = document(header='<map><Cell><entity1 rdf:resource="http://a#z"/></Cell></map>').encode()
    assert list(read_alignment(data)) == [PLAIN]
    assert "left out 1 " in caplog.text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b"<!DOCTYPE html><html><p>Not found", "web page"),
        (b"PK\x03\x04...", "workbook"),
        (gzip.compress(b"x"), "compressed"),
        (b"@prefix a: <http://a#> .", "Turtle"),
        (b"just some words", "no alignment"),
        (b"<Ontology><Class/></Ontology>", "no Alignment element"),
        (document().encode()[:-12], "cut short"),
        (document(ENTITIES + "<relation>alike</relation>").encode(), "line 2: the relation 'alike'"),
        (document(ENTITIES + "<measure>NaN</measure>").encode(), "line 2: the confidence 'NaN'"),
        (document("<entity1><Class><and/></Class></entity1><entity2>b:c</entity2>").encode(), "EDOAL"),
    ],
)
def test_bad_input_gets_one_line_with_its_cause(data, cause):
    with pytest.raises(InputError, match=f"^upload: .*{cause}.*$"):
        read_alignment(data, name="upload")


@pytest.mark.parametrize(
    "doctype", ['[<!ENTITY e SYSTEM "{text}">]', 'SYSTEM "{dtd}"', '[<!ENTITY % p SYSTEM "{dtd}">%p;]']
)
def test_external_entities_are_never_read(tmp_path, doctype):
    text, dtd = tmp_path / "private.txt", tmp_path / "private.dtd"
    text.write_text("http://hidden")
    dtd.write_text('<!ENTITY e "http://hidden">')
    prolog = f"<!DOCTYPE x {doctype.format(text=text.as_uri(), dtd=dtd.as_uri())}>"
    with pytest.raises(InputError) as caught:
        read_alignment(document(prolog=prolog, header="<onto1>&e;</onto1>").encode())
    assert "hidden" not in str(caught.value)


def test_runaway_entity_expansion_is_refused():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    data = document(prolog=f'<!DOCTYPE x [<!ENTITY e0 "ha">{entities}]>', header="<onto1>&e10;</onto1>")
    with pytest.raises(InputError, match="XML"):
        read_alignment(data.encode())


def test_paths_and_file_urls(tmp_path):
    path = tmp_path / "my é%20.rdf"
    path.write_text(document(), encoding="utf-8")
    for source in (path, str(path), path.as_uri(), path.as_uri().replace("///", "/")):
        assert list(read_alignment(source)) == [PLAIN]
    with pytest.raises(InputError, match="absent: cannot read it"):
        read_alignment(tmp_path / "absent")


@needs_shared
@pytest.mark.parametrize("path", sorted(SHARED.glob("formats/alignment/*")), ids=lambda path: path.name)
def test_real_files_give_every_cell(path):
    assert len(read_alignment(path)) == path.read_bytes().count(b"<entity1")
