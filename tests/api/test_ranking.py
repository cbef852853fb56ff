import json

import matcher
from matcher.alignment.ranking_files import NIL
from matcher.cli import main
from tests.support import write_turtle

S, T = "http://example.org/s#", "http://example.org/t#"


def test_nil_goes_first_only_without_a_partner_and_another_kind_goes_last(tmp_path, caplog):
    source = write_turtle(tmp_path / "s.ttl", ":Harbour a owl:Class . :Sonnet a owl:Class .")
    target = write_turtle(
        tmp_path / "t.ttl", ":Harbour a owl:Class . :Tax a owl:Class . :harbour a owl:DatatypeProperty ."
    )
    pool = [T + "harbour", T + "Tax", T + "Harbour", NIL]
    lines = (
        {"qid": qid, "source": S + name, "candidates": pool} for qid, name in enumerate(["Harbour", "Sonnet"])
    )
    (pools := tmp_path / "pools.jsonl").write_text("\n".join(map(json.dumps, lines)))
    main(["rank", *map(str, (source, target, pools)), "--scores", "-o", str(tmp_path / "out.jsonl")])
    harbour, sonnet = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert harbour["ranking"] == [T + "Harbour", NIL, T + "Tax", T + "harbour"]
    assert harbour["scores"][0] > 0.5 > harbour["scores"][1] > harbour["scores"][2] > 0
    assert sonnet["ranking"][0] == NIL
    assert "lacks" not in caplog.text
    assert matcher.rank(source, target, pools)[0].scores == tuple(harbour["scores"])
