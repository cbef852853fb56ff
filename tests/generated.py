"""A seeded task about machine parts, with an exact reference, that gives every kind of evidence some work."""

import random
from itertools import product

from matcher import Alignment, Correspondence
from tests.support import write_turtle

MACHINES = ["crane", "tractor", "turbine", "printer", "elevator", "dishwasher", "forklift", "windmill"]
PARTS = ["valve", "bearing", "gasket", "pulley", "nozzle", "piston", "hinge", "sensor"]
PLACES = ["front", "rear", "inner", "outer"]
OTHER_WORD = {"gasket": "seal", "nozzle": "spout", "elevator": "lift", "rear": "back", "inner": "internal"}
KEPT = 0.8  # share of the leaves on each side


def classes():
    """Each class's key, its words, and its parent's key."""
    yield "part", ["machine", "part"], None
    for part in PARTS:
        yield part, [part], "part"
    for machine, part in product(MACHINES, PARTS):
        yield f"{machine}_{part}", [machine, part], part
        variants = PLACES if len(machine + part) % 2 else ["type 1", "type 2", "type 3"]
        for variant in variants:
            words = [machine, part, variant] if variant[-1].isdigit() else [variant, machine, part]
            yield f"{machine}_{part}_{variant.replace(' ', '')}", words, f"{machine}_{part}"


def reworded(words, rng):
    """As another author would have it: with other words, in another order, or in the plural."""
    words = [OTHER_WORD.get(word, word) if rng.random() < 0.5 else word for word in words]
    if len(words) == 2 and rng.random() < 0.3:
        return f"{words[1]} of {words[0]}"
    return " ".join(words).capitalize() + ("s" if rng.random() < 0.1 and words[-1].isalpha() else "")


def write_task(folder, seed=0):
    """Write the two ontologies, and return their paths with the reference."""
    rng, everything = random.Random(seed), list(classes())
    number = {key: f"N{place:04}" for place, (key, _, _) in enumerate(everything)}
    paths, kept = [], []
    for side in ("source", "target"):
        lines, keys = [], set()
        for key, words, parent in everything:
            if len(words) == 3 and rng.random() > KEPT:
                continue
            keys.add(number[key])
            label = " ".join(words) if side == "source" else reworded(words, rng)
            facts = [f":{number[key]} a owl:Class", f'rdfs:label "{label}"@en']
            facts += [f"rdfs:subClassOf :{number[parent]}"] if parent else []
            if rng.random() < 0.5:
                facts.append(f'skos:definition "A spare for the {" and the ".join(words)}."@en')
            if side == "source" and rng.random() < 0.4:
                facts.append(f'oio:hasExactSynonym "{reworded(words, rng)}"@en')
            if side == "source" and len(words) == 3 and rng.random() < 0.1:
                facts.append(f'oio:hasBroadSynonym "{parent.replace("_", " ")}"@en')
            lines.append(" ; ".join(facts) + " .")
        for name, part in product(
            ["drives", "isMountedOn"] if side == "source" else ["drives", "mounted_on"], PARTS[:1]
        ):
            lines.append(
                f":{name} a owl:ObjectProperty ; rdfs:domain :{number[part]} ; rdfs:range :{number['part']} ."
            )
        button = "emergency stop button" if side == "source" else "ESB"
        lines.append(f':N9999 a owl:Class ; rdfs:label "{button}"@en ; rdfs:subClassOf :{number["part"]} .')
        keys.add("N9999")
        hand = "left" if side == "source" else "right"
        lines.append(
            f':N9998 a owl:Class ; rdfs:label "{hand} pedal"@en ; oio:hasExactSynonym "treadle"@en .'
        )
        paths.append(write_turtle(folder / f"{side}.ttl", "\n".join(lines)))
        kept.append(keys)
    same = [(key, key) for key in sorted(kept[0] & kept[1])] + [
        ("drives", "drives"),
        ("isMountedOn", "mounted_on"),
    ]
    cells = (
        Correspondence(f"http://example.org/source#{s}", f"http://example.org/target#{t}") for s, t in same
    )
    return *paths, Alignment(tuple(cells))
