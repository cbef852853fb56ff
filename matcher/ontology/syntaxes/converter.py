"""A program that runs one native parser: a document on stdin, RDF on stdout, or the cause on stderr."""

import sys


def main(form: str, base: str, memory: str) -> None:
    """Convert what is on stdin.

    :param form: The syntax's usual suffix.
    :param base: What relative IRIs are resolved against.
    :param memory: The most bytes of address space to use.
    """
    if sys.platform == "linux":
        import resource

        ceiling = resource.getrlimit(resource.RLIMIT_AS)[1]
        resource.setrlimit(
            resource.RLIMIT_AS, (int(memory) if ceiling < 0 else min(int(memory), ceiling), ceiling)
        )
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    data = sys.stdin.buffer.read()
    try:
        (_owl_to_rdf_xml if form in ("ofn", "omn", "owx") else _rdf_to_quads)(data, form, base)
    except (SyntaxError, ValueError) as error:
        sys.stderr.buffer.write(str(error.args[0]).encode())
        sys.exit(1)


def _owl_to_rdf_xml(data: bytes, form: str, base: str) -> None:
    from pyhornedowl import open_ontology_from_string

    ontology = open_ontology_from_string(data.decode(), form)  # type: ignore[arg-type]
    sys.stdout.buffer.write(ontology.save_to_string("rdf").encode())


def _rdf_to_quads(data: bytes, form: str, base: str) -> None:
    from pyoxigraph import RdfFormat, Triple, parse, serialize

    quads = parse(data, RdfFormat.from_extension(form), base_iri=base, lenient=True)
    plain = (quad for quad in quads if type(quad.object) is not Triple)
    # Gathered here, not streamed, so that the memory limit also bounds the output.
    sys.stdout.buffer.write(serialize(plain, format=RdfFormat.N_QUADS) or b"")


if __name__ == "__main__":
    main(*sys.argv[1:])
