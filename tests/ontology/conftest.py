import pytest

from benchmarks.syntaxes import write_each_syntax


@pytest.fixture(scope="session")
def samples(tmp_path_factory):
    """One small ontology in every syntax, by suffix."""
    return {path.suffix[1:]: path for path in write_each_syntax(6, tmp_path_factory.mktemp("samples"))}
