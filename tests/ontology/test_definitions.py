import pytest


def defined(read, *statements):
    body = "".join(f":c{number} a owl:Class; {each} .\n" for number, each in enumerate(statements))
    return read(body).definitions


@pytest.mark.parametrize(
    "statement",
    [
        'rdfs:comment "check"; :TextDefinition.term "A pump."; :definitionSource "me"',
        'skos:definition ").", ".", "1", "A pump."',
        'skos:definition ", which beats."; rdfs:comment "A pump."',
        'skos:definition "Eine Pumpe."@de; rdfs:comment "A pump."@en',
    ],
)
def test_a_real_definition_is_chosen(read, statement):
    assert defined(read, statement) == {0: "A pump."}


def test_bare_punctuation_is_no_definition(read):
    assert defined(read, 'skos:definition ")."', 'skos:definition ".NET code"') == {1: ".NET code"}


def test_definitions_are_in_the_language_that_most_are_in(read):
    french = ['rdfs:comment "Une pompe."@fr'] * 8
    rest = 'rdfs:comment "Eine Pumpe."@de, "A pump."@en, "Une pompe."@fr', 'rdfs:comment "Μια αντλία."@el'
    assert defined(read, *french, *rest) == dict.fromkeys(range(9), "Une pompe.")


def test_a_file_in_several_languages_keeps_each(read):
    assert len(defined(read, 'rdfs:comment "Une pompe."@fr', 'rdfs:comment "Ein Rohr."@de')) == 2
