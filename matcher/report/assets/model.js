// The match, as data.py hands it over.

const data = JSON.parse(byId("data").textContent);

const toEntity = ([iri, label, synonyms = [], definition = "", parents = [], links = []]) => ({
  iri,
  label,
  synonyms,
  definition,
  parents,
  links,
  pairs: [],
  folded: null,
});
const sources = data.sources.map(toEntity);
const targets = data.targets.map(toEntity);

function toPair(source, target, facts) {
  const pair = { source, target, place: -1, confidence: -1, mapped: false, ...facts };
  source.pairs.push(pair);
  target.pairs.push(pair);
  return pair;
}

const pairs = data.pairs.source.map((source, place) =>
  toPair(sources[source], targets[data.pairs.target[place]], {
    place,
    confidence: data.pairs.confidence[place],
    mapped: Boolean(data.pairs.mapped[place]),
  }),
);

const sourcesByIri = new Map(sources.map((entity) => [entity.iri, entity]));

/** The pair that a decision is about. One from an earlier run may have no evidence in this one. */
function pairOf(row) {
  const source = sourcesByIri.get(row.source) ?? toEntity([row.source, row.source_label || row.source]);
  sourcesByIri.set(row.source, source);
  const found = source.pairs.find((pair) => pair.target.iri === row.target);
  return found ?? toPair(source, toEntity([row.target, row.target_label || row.target]));
}

function runnersUp(pair, side) {
  const others = pair[side].pairs.filter((other) => other !== pair && other.confidence >= 0);
  return others.sort((one, other) => other.confidence - one.confidence).slice(0, data.runnersUp);
}

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function mentions(entity, word) {
  entity.folded ??= fold([entity.label, ...entity.synonyms, entity.iri].join("\n"));
  return entity.folded.includes(word);
}

const formatConfidence = (pair) => (pair.confidence < 0 ? "–" : pair.confidence.toFixed(2));
