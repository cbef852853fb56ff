"""A small real matcher, by equal labels, that speaks MELT's command-line protocol in many manners."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname
from xml.etree import ElementTree
from xml.sax.saxutils import quoteattr

RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
LABEL = "{http://www.w3.org/2000/01/rdf-schema#}label"
SLEEP = [sys.executable, "-c", "import time; time.sleep(600)"]


def document(pairs):
    cells = "".join(
        f"<map><Cell><entity1 rdf:resource={quoteattr(first)}/><entity2 rdf:resource={quoteattr(second)}/>"
        "<relation>=</relation><measure>0.9</measure></Cell></map>\n"
        for first, second in pairs
    )
    return (
        '<?xml version="1.0"?>\n<rdf:RDF xmlns="http://knowledgeweb.semanticweb.org/heterogeneity/alignment"'
        f' xmlns:rdf="{RDF[1:-1]}"><Alignment>{cells}</Alignment></rdf:RDF>'
    )


def align(source, target):
    first, second = (
        {node.findtext(LABEL): node.get(RDF + "about") for node in ElementTree.parse(file).getroot()}
        for file in (source, target)
    )
    return document((iri, second[label]) for label, iri in first.items() if label and label in second)


def hang(record):
    """Leave a child in a session of its own, and an orphan."""
    child = subprocess.Popen(SLEEP, start_new_session=True)
    orphan = subprocess.getoutput("sleep 600 >/dev/null 2>&1 & echo $!")
    Path(record + ".part").write_text(f"{os.getpid()} {child.pid} {orphan}")
    os.rename(record + ".part", record)
    time.sleep(600)


def main(source, target, manner="url", *rest):
    assert source.startswith("file:/") and not source.startswith("file://")
    answer = align(*(url2pathname(urlsplit(url).path) for url in (source, target)))
    path = Path(tempfile.gettempdir(), "my résult.rdf")
    path.write_text(answer, encoding="utf-8")
    if manner == "hang":
        hang(*rest)
    if manner == "crash":
        sys.exit("the dictionary is missing")
    if manner == "record":
        Path(rest[0]).write_text(repr(list(rest[1:])))
    printed = {
        "document": answer,
        "path": f"working\n{path}\n",
        "silent": "",
        "chatter": "all done",
        "truncated": answer[: answer.index("</Alignment>")],
        "foreign": document([("http://example.org/x", "http://example.org/y")]),
    }
    print(printed.get(manner, f"working\n{path.as_uri()}"))


if __name__ == "__main__":
    main(*sys.argv[1:])
