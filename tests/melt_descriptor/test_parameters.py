import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

import matcher
from melt_descriptor.job import Job, run_job
from melt_descriptor.parameters import Parameters, read_parameters

KEY = "http://oaei.ontologymatching.org/"
SOURCE, TARGET = "http://example.org/source#", "http://example.org/target#"
CLASSES, PROPERTIES, INSTANCES = {"Person", "Author", "Paper"}, {"writes", "title", "cites"}, {"ada", "notes"}
EVERYTHING = CLASSES | PROPERTIES | INSTANCES


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("parameters") / "parameters.rdf"

    def read(data):
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return read_parameters(path)

    return read


@given(
    st.booleans(),
    st.frozensets(st.from_regex(r"http://x/\w{1,8}", fullmatch=True)),
    st.sampled_from([json.dumps, yaml.safe_dump]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_json_and_yaml_say_the_same_in_any_unicode_encoding(read, flag, types, dump, encoding):
    text = dump({KEY + "matchingClasses": flag, KEY + "matchingInstanceTypes": list(types), "other": [1]})
    assert read(text.encode(encoding)) == Parameters(classes=flag, instance_types=types)


def test_yaml_as_java_writes_it(read):
    text = f"{KEY}nonMatchingInstanceTypes: !!set {{'http://x/A': null}}\r\n{KEY}sourceLanguage: no\r\n"
    assert read(f"{text}{KEY}targetLanguage: GER\r\nspec: !!org.example.Spec {{}}") == Parameters(
        barred_instance_types=frozenset(["http://x/A"]), source_language="no", target_language="de"
    )


@pytest.mark.parametrize(
    "text",
    ["[1]", "[" * 2000, "#" * (2 << 20), '{"matchingInstanceTypes": [[]]}', "sourceLanguage: German"],
    ids=["list", "deep", "large", "types", "language"],
)
def test_unusable_parameters_are_left_out_with_their_fault(read, text):
    assert read(text) == Parameters()
    assert len(read(text).faults) == 1


def test_an_unusable_parameter_costs_no_other(read):
    assert read("matchingClasses: yes\nmatchingInstances: false") == Parameters(instances=False)


@given(st.text("{}[]:,&*!?-'\"\n a1\0", max_size=20))
def test_no_text_is_an_error(read, text):
    assert read(text) == Parameters()


@pytest.mark.parametrize(
    ("asked", "wanted"),
    [
        ({}, EVERYTHING),
        ({"classes": False, "data_properties": False}, INSTANCES | {"writes", "cites"}),
        ({"rdf_properties": False}, EVERYTHING - {"cites"}),
        ({"rdf_properties": True, "object_properties": False}, EVERYTHING - {"writes"}),
        ({"instance_types": frozenset([SOURCE + "Person"])}, EVERYTHING - {"notes"}),
        ({"instance_types": frozenset([SOURCE + "Person", TARGET + "Paper"])}, EVERYTHING - INSTANCES),
        ({"instance_types": frozenset(["http://example.org/Unknown"])}, EVERYTHING - INSTANCES),
        ({"barred_instance_types": frozenset([TARGET + "Person"])}, EVERYTHING - {"ada"}),
    ],
)
def test_parameters_choose_what_is_output(pair, asked, wanted):
    alignment = run_job(Job(*pair, None, Parameters(**asked)), matcher.Settings())
    assert {cell.source.removeprefix(SOURCE) for cell in alignment} - {"Quorum"} == wanted


def test_a_flag_overrules_the_settings(pair):
    job = Job(*pair, None, Parameters(instances=True))
    assert {cell.kind for cell in run_job(job, matcher.Settings(entities=["classes"]))} == {
        "class",
        "individual",
    }
    assert not len(
        run_job(Job(*pair, None, Parameters(classes=False)), matcher.Settings(entities=["classes"]))
    )


def test_a_language_is_given_to_untagged_labels(pair):
    job = Job(*pair, None, Parameters(source_language="en"))
    task = run_job(job, matcher.Settings()).run.task
    assert (set(task.source.names.language), set(task.target.names.language)) == ({"en"}, {""})


def test_a_faulty_cell_costs_no_other_known_mapping(pair, tmp_path, caplog):
    cells = [matcher.Correspondence(SOURCE + "Person", TARGET + "Person", sign) for sign in ("%", "?")]
    (known := tmp_path / "input.rdf").write_bytes(
        matcher.Alignment(tuple(cells)).to_bytes().replace(b">?<", b">odd<")
    )
    found = run_job(Job(*pair, known), matcher.Settings())
    assert cells[0][:2] not in [cell[:2] for cell in found]
    assert "left out 1 faulty cells" in caplog.text


def test_an_input_alignment_of_other_ontologies_costs_no_other(pair, tmp_path, caplog):
    denied = matcher.Correspondence(SOURCE + "Person", TARGET + "Person", "%")
    files = [tmp_path / "foreign.rdf", tmp_path / "own.rdf"]
    for file, cell in zip(files, (matcher.Correspondence("http://x#a", "http://y#b"), denied), strict=True):
        matcher.Alignment((cell,)).write(file)
    assert denied[:2] not in [cell[:2] for cell in run_job(Job(*pair, files), matcher.Settings())]
    assert "skipped input_alignment: none of its mappings" in caplog.text
