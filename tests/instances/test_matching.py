"""Records through the whole pipeline. The people and the works are invented."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import matcher
from matcher.core.pairs import Pairs
from matcher.pipeline import prepare
from matcher.task.known import KnownMappings
from matcher.task.task import Task
from melt_descriptor.job import Job, run_job
from melt_descriptor.parameters import Parameters
from tests.support import needs_shared, task_files, write_turtle

PEOPLE = {
    "a": ("Ada Lindqvist", "1951-04-12", "12 Harbour Road"),
    "b": ("Bruno Okafor", "1968-11-30", "7 Mill Lane"),
    "c": ("Chiara Novak", "1979-06-21", "48 Orchard Street"),
    "d": ("Dmitri Haddad", "1984-01-15", "3 Castle Square"),
    "e": ("Elena Marsh", "1990-09-27", "91 Beacon Hill"),
}


def flat(people):
    return "".join(
        f':{key} a :Person; rdfs:label "{name}"; :born "{born}"^^xsd:date; :street "{street}" .\n'
        for key, (name, born, street) in people.items()
    )


def nested(people):
    """With no labels, with other dates, and with the values on blank nodes."""
    return "".join(
        f':{key} a :Customer; :called [ :first "{name.split()[0]}"; :last "{name.split()[1]}" ];'
        f' :event [ :when [ :day "{"/".join(born.split("-")[::-1])}" ] ]; :address [ :line "{street}" ] .\n'
        for key, (name, born, street) in people.items()
    )


def opaque(body):
    """Individuals' IRIs that are no names."""
    for key in "abcdefgh":
        body = body.replace(f":{key} ", f":id{ord(key)} ").replace(f":{key};", f":id{ord(key)};")
    return body


@pytest.fixture
def files(tmp_path):
    return lambda *bodies: [
        write_turtle(tmp_path / f"{name}.ttl", opaque(body)) for name, body in zip("st", bodies, strict=True)
    ]


def iri(side, key):
    return f"http://example.org/{side}#id{ord(key)}"


def found(result):
    """As pairs of keys, such as `ab` for the source's `a` and the target's `b`."""
    ends = ([each.partition("#id")[2] for each in (cell.source, cell.target)] for cell in result)
    return {"".join(chr(int(number)) for number in pair) for pair in ends if all(pair)}


def schema(result):
    cells = (cell for cell in result if cell.kind != "individual")
    return {(cell.source.partition("#")[2], cell.target.partition("#")[2]) for cell in cells}


ALL = {key * 2 for key in PEOPLE}


def test_flat_values_match_nested_ones(files):
    assert found(matcher.match(*files(flat(PEOPLE), nested(PEOPLE)))) == ALL


@pytest.mark.parametrize("others", ["", "b", "bcde"])
def test_a_namesake_with_other_values_is_no_partner(files, others):
    ours = {key: PEOPLE[key] for key in "a" + others}
    theirs = ours | {"a": ("Ada Lindqvist", "1987-10-03", "250 Station Avenue")}
    assert found(matcher.match(*files(flat(ours), flat(theirs)))) == {key * 2 for key in others}


def test_another_date_of_birth_is_enough(files):
    ours = "".join(
        f':{key} a :Person; rdfs:label "{each[0]}"; :born "{each[1]}" .' for key, each in PEOPLE.items()
    )
    assert found(matcher.match(*files(ours, ours.replace("1951-04-12", "1987-10-03")))) == ALL - {"aa"}


def table(columns, *rows):
    """A row is a key, and a value for each column."""
    return "".join(
        f":{key} a :Thing"
        + "".join(f'; {column} "{value}"' for column, value in zip(columns.split(), values, strict=True))
        + " .\n"
        for key, *values in rows
    )


BOOKS = [
    ("b", "Emma", "Jane Austen", 1815),
    ("c", "Ulysses", "James Joyce", 1922),
    ("d", "Beloved", "Toni Morrison", 1987),
]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (("Home", "Toni Morrison", 2012), ("Home", "Marilynne Robinson", 2008)),
        (("Persuasion", "Jane Austen", 1817), ("Northanger Abbey", "Jane Austen", 1817)),
    ],
)
def test_the_last_two_books_are_not_paired_off(files, ours, theirs):
    bodies = (table(":title :author :year", ("a", *own), *BOOKS) for own in (ours, theirs))
    assert found(matcher.match(*files(*bodies))) == {"bb", "cc", "dd"}


def test_another_country_tells_a_namesake(files):
    towns = [("b", "Lyon", "France"), ("c", "Porto", "Portugal"), ("d", "Graz", "Austria")]
    bodies = (table("rdfs:label :in", ("a", "Paris", own), *towns) for own in ("France", "United States"))
    assert found(matcher.match(*files(*bodies))) == {"bb", "cc", "dd"}


def test_a_relative_at_the_same_address_is_no_partner(files):
    theirs = PEOPLE | {"a": ("Nils Lindqvist", "1949-02-03", "12 Harbour Road")}
    assert found(matcher.match(*files(flat(PEOPLE), flat(theirs)))) == ALL - {"aa"}


def test_slips_and_short_forms_are_forgiven(files):
    theirs = {
        "a": ("Lindquist, Ada", "1951-04-12", "12 Harbor Rd"),
        "b": ("B. Okafor", "1968-11-30", "7 Mill Ln"),
        "c": ("Chiara Novak", "1979-06-12", "48 Orchard St"),
        "d": ("Dimitri Hadad", "1984-01-15", "3 Castle Sq."),
        "e": ("Elena Marsh-Jones", "1990-09-27", "91 Beacon Hill"),
    }
    assert found(matcher.match(*files(flat(PEOPLE), flat(theirs)))) == ALL


def test_an_abbreviation_is_no_other_word(files):
    theirs = PEOPLE | {"b": (*PEOPLE["b"][:2], "7 Mill Ln"), "a": (*PEOPLE["a"][:2], "12 Harbour Rd")}
    result = matcher.match(*files(flat(PEOPLE), flat(theirs)))
    for key in "ab":
        assert result.explain(iri("s", key), iri("t", key)).evidence.get("values that disagree", 0) > -0.2


def test_a_period_agrees_with_a_year_within_it(files):
    ours = table(":title :author :year", ("a", "Walden", "Henry Thoreau", 1847), *BOOKS)
    assert "aa" in found(matcher.match(*files(ours, ours.replace("1847", "1845/1854"))))
    assert "aa" not in found(matcher.match(*files(ours, ours.replace("1847", "1961/1969"))))


def test_a_move_alone_is_forgiven(files):
    moved = PEOPLE | {"a": (*PEOPLE["a"][:2], "250 Station Avenue")}
    assert found(matcher.match(*files(flat(PEOPLE), flat(moved)))) == ALL


def test_values_tell_namesakes_apart(files):
    smiths = {key: ("John Smith", *rest) for key, (_, *rest) in PEOPLE.items()}
    assert found(matcher.match(*files(flat(smiths), flat(smiths)))) == ALL


def test_strangers_are_not_paired_off(files):
    strangers = {
        "f": ("Farid Novak", "1955-02-02", "9 Mill Road"),
        "g": ("Elena Grant", "1972-07-19", "5 Hill Lane"),
    }
    ours, theirs = {key: PEOPLE[key] for key in "abce"}, {key: PEOPLE[key] for key in "ab"} | strangers
    assert found(matcher.match(*files(flat(ours), flat(theirs)))) == {"aa", "bb"}
    assert found(matcher.match(*files(flat(PEOPLE), flat(strangers)))) == set()


def test_records_that_nothing_tells_apart_are_left_alone(files):
    twins = PEOPLE | {"f": PEOPLE["a"]}
    assert found(matcher.match(*files(flat(twins), flat(twins)))) == ALL - {"aa"}


def test_row_numbers_make_no_mapping(files):
    def rows(colours):
        return "".join(
            f':{key} a :Row; :number {n}; :colour "{c}" .'
            for n, (key, c) in enumerate(zip("abcd", colours, strict=True), 1)
        )

    ours, theirs = ["red", "green", "blue", "black"], ["white", "pink", "grey", "brown"]
    assert found(matcher.match(*files(rows(ours), rows(theirs)))) == set()


def test_a_record_with_only_a_name_is_matched_by_it(files):
    extra = ':f a :Person; rdfs:label "Farid Quennell" .'
    assert found(matcher.match(*files(flat(PEOPLE) + extra, flat(PEOPLE) + extra))) == ALL | {"ff"}


def test_a_person_is_not_the_town_of_that_name(files):
    both = flat(PEOPLE) + ':g a :Town; rdfs:label "Oslo"; :code "0301" .'
    ours, theirs = ':f a :Person; rdfs:label "Florence" .', ':f a :Town; rdfs:label "Florence" .'
    assert found(matcher.match(*files(both + ours, both + theirs))) == ALL | {"gg"}


def test_neighbours_tell_namesakes_apart(files):
    def works(by, *makers):
        return "".join(
            f':{key} a :Work; rdfs:label "Requiem"; :{by} :{maker} .'
            for key, maker in zip("fgh", makers, strict=True)
        )

    result = matcher.match(*files(flat(PEOPLE) + works("by", *"abc"), flat(PEOPLE) + works("maker", *"bad")))
    assert found(result) == ALL | {"fg", "gf"}
    assert result.explain(iri("s", "f"), iri("t", "g")).evidence["matched neighbours"] > 0


def test_the_next_in_a_series_is_no_partner(files):
    def works(*numbers):
        return "".join(
            f':{key} a :Work; :record [ :heading [ :text "Symphony no. {number}" ] ]; :event [ :agent :a ] .'
            for key, number in zip("fgh", numbers, strict=True)
        )

    result = matcher.match(*files(flat(PEOPLE) + works(1, 2, 3), flat(PEOPLE) + works("II", "I", "IV")))
    assert found(result) == ALL | {"fg", "gf"}


def test_classes_and_properties_follow_their_records(files):
    ours = ":Person a owl:Class . :born a owl:DatatypeProperty . :street a owl:DatatypeProperty ." + flat(
        PEOPLE
    )
    theirs = ours.replace(":Person", ":Kunde").replace(":born", ":dob").replace(":street", ":line")
    paths, expected = files(ours, theirs), {("Person", "Kunde"), ("born", "dob"), ("street", "line")}
    assert schema(matcher.match(*paths)) == expected
    assert len(matcher.match(*paths, entities=["classes", "properties"])) == len(expected)


def test_an_explanation_shows_the_values_and_adds_up(files):
    theirs = PEOPLE | {"a": ("Ada Lindqvist", "1987-10-03", "250 Station Avenue")}
    result = matcher.match(*files(flat(PEOPLE), nested(theirs)))
    namesake, partner = (result.explain(iri("s", key), iri("t", key)) for key in "ab")
    assert namesake.evidence["values that disagree"] < 0 < partner.evidence["values that agree"]
    assert ("event / when / day", "03/10/1987") in namesake.target.links
    assert partner.confidence == pytest.approx(1 / (1 + math.exp(-sum(partner.evidence.values()))), abs=1e-3)
    assert "Individuals of t.ttl compared by their values and neighbours: 5" in result.summary
    assert "left out" not in result.summary


def test_a_verdict_settles_the_twin(files):
    twins = PEOPLE | {"f": PEOPLE["a"]}
    prepared = prepare(*files(flat(twins), flat(twins)), matcher.Settings())
    source, target = prepared.task.source.index, prepared.task.target.index

    def pairs(*keys):
        return Pairs.of(
            [source[iri("s", key[0])] for key in keys], [target[iri("t", key[1])] for key in keys]
        )

    mappings = prepared.decide(KnownMappings(true=pairs("af"), false=pairs("bb"))).selection.mappings
    assert pairs("af", "fa", "cc").within(mappings).all()
    assert not pairs("aa", "ff", "bb").within(mappings).any()


def test_an_oracle_is_asked_about_the_twins(files):
    twins, true = PEOPLE | {"f": PEOPLE["a"]}, ALL - {"aa"} | {"af", "fa"}
    iris = {(iri("s", ours), iri("t", theirs)) for ours, theirs in true}
    result = matcher.match(*files(flat(twins), flat(twins)), oracle=lambda *pair: pair in iris, questions=2)
    assert found(result) == true


def test_a_known_mapping_counts_for_its_neighbours(files, tmp_path):
    works = ':g a :Work; rdfs:label "Requiem"; :by :a . :h a :Work; rdfs:label "Requiem"; :by :f .'
    paths = files(*[flat(PEOPLE | {"f": PEOPLE["a"]}) + works] * 2)
    (known := tmp_path / "known.tsv").write_text(f"{iri('s', 'a')}\t{iri('t', 'f')}\t1\n")
    assert found(matcher.match(*paths)) == ALL - {"aa"}
    assert found(matcher.match(*paths, input_alignment=known)) == ALL - {"aa"} | {"af", "fa", "gh", "hg"}


def test_melt_chooses_among_the_records_by_type(files):
    body = flat(PEOPLE) + ':Town a owl:Class . :g a :Town; rdfs:label "Oslo"; :code "0301" .'
    towns = frozenset(["http://example.org/s#Town"])
    for asked, expected in (
        (Parameters(instance_types=towns), {"gg"}),
        (Parameters(barred_instance_types=towns), ALL),
        (Parameters(instances=False), set()),
    ):
        assert found(run_job(Job(*files(body, body), None, asked), matcher.Settings())) == expected


def test_a_base_is_heard_but_gives_no_second_partner(files, tmp_path):
    votes = tmp_path / "votes.tsv"
    votes.write_text("".join(f"{iri('s', 'a')}\t{iri('t', key)}\t1\n" for key in "ab"))
    result = matcher.match(*files(flat(PEOPLE), flat(PEOPLE)), base_alignments=[votes])
    assert found(result) == ALL
    assert result.explain(iri("s", "a"), iri("t", "a")).evidence["base matchers"] > 0


def test_a_division_covers_the_records(files):
    assert found(matcher.match(*files(flat(PEOPLE), nested(PEOPLE)), subtasks=2)) == ALL


def test_terms_stay_with_the_model_for_names(files):
    units = ["metre", "second", "gram", "metre per second", "gram per metre", "gram per second", "gram metre"]
    described = "".join(f':u{n} a :Unit; rdfs:label "{name}"; :factor {n} .' for n, name in enumerate(units))
    bare = ":Monday a :Day . :Tuesday a :Day ."
    for body, are_records in ((described, False), (bare, False), (flat(PEOPLE), True)):
        task = Task(*map(matcher.load, files(body, body)))
        assert bool(task.records) == are_records
    assert not any(task.source.kinds[name.entity] == 8 for name in task.names[0])


NODES = st.sampled_from([":a", ":b", ":c", "_:x", "_:y"])
VALUES = st.sampled_from(
    ['""', '"?"', "7", '"1916-03-07"', '"Ada"', '"Ada 2"', '"007123"', "<http://example.org/Oslo>"]
)
GRAPHS = st.lists(st.tuples(NODES, st.sampled_from([":p", ":q", "rdfs:label"]), NODES | VALUES), max_size=8)


@settings(max_examples=40)
@given(GRAPHS, GRAPHS)
def test_any_two_graphs_get_the_same_probabilities_in_either_order(tmp_path_factory, one, other):
    folder, typed = tmp_path_factory.mktemp("graphs"), ":a a :T . :b a :T . :c a :U . "
    source, target = (
        matcher.load(
            write_turtle(folder / name, opaque(typed + "".join(" ".join(row) + " . " for row in rows)))
        )
        for name, rows in (("s.ttl", one), ("t.ttl", other))
    )
    forward, backward = Task(source, target).records, Task(target, source).records
    assert bool(forward) == bool(backward)
    if forward:
        pairs, swapped = forward.settled.pairs, backward.settled.pairs.swapped()
        assert pairs.keys.tolist() == swapped.keys.tolist()
        assert pairs.score.tolist() == pytest.approx(swapped.score.tolist(), abs=1e-3)


@needs_shared
@pytest.mark.parametrize(("name", "least"), [("restaurants", 0.98), ("abt-buy", 0.94)])
def test_real_records_are_found(name, least):
    source, target, reference = task_files(f"instances/{name}")
    expected = {(cell.source, cell.target) for cell in matcher.Alignment.read(reference)}
    sources = {one for one, _ in expected}
    pairs = {(cell.source, cell.target) for cell in matcher.match(source, target) if cell.source in sources}
    assert 2 * len(pairs & expected) / (len(pairs) + len(expected)) >= least
