// The two ontologies, and the pairs between them with their latest scores.

const data = JSON.parse(byId("data").textContent);
const SIDES = ["source", "target"];
const OTHER_SIDE = { source: "target", target: "source" };
const UNSCORED = -1;
const VALUES_IN_LABEL = 2;
const ARRAYS = { int8: Int8Array, int16: Int16Array, int32: Int32Array };

/** The numbers that packing.py turned into text. */
function unpack([type, text]) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = letters.charCodeAt(place);
  return new ARRAYS[type](bytes.buffer);
}

/** Call `visit` with each row of a packed table of two columns. */
function forEachRow(table, visit) {
  const cells = unpack(table);
  for (let place = 0; place < cells.length; place += 2) visit(cells[place], cells[place + 1]);
}

function append(lists, key, item) {
  if (lists.has(key)) lists.get(key).push(item);
  else lists.set(key, [item]);
}

class Entity {
  /** Its place in its ontology, or -1 if only a decision names it. */
  number = -1;
  kinds = 0;
  /** Why it is never mapped, if that is so. */
  exclusion = "";
  parents = [];
  children = [];
  isIndividual = false;
  /** The individuals that an individual is linked to, either way round. */
  neighbours = [];
  /** Its pairs, by their other entity. */
  pairs = new Map();

  constructor(side, [iri, label, synonyms = [], definition = "", links = []]) {
    Object.assign(this, { side, iri, label, synonyms, definition, links });
    /** The label that files get, while `label` is the one to show. */
    this.statedLabel = label;
  }

  /** An individual that only its IRI names is shown by its first values. */
  becomeIndividual() {
    this.isIndividual = true;
    const values = this.links.slice(0, VALUES_IN_LABEL).map(([, value]) => value);
    if (values.length && /\d/.test(this.label) && this.iri.endsWith(this.label))
      this.label = values.join(", ");
  }

  /** Whether it stands for the partner that an entity does not have. */
  get isNothing() {
    return this.iri === data.sssom.noTermFound;
  }
}

class Ontology {
  #byIri;

  constructor(side, { entities, kinds, hierarchy, individuals, neighbours, exclusions, ...facts }) {
    Object.assign(this, facts, { side, entities: entities.map((row) => new Entity(side, row)) });
    unpack(kinds).forEach((own, number) => Object.assign(this.entities[number], { number, kinds: own }));
    forEachRow(hierarchy, (child, parent) => {
      this.entities[child].parents.push(this.entities[parent]);
      this.entities[parent].children.push(this.entities[child]);
    });
    for (const number of unpack(individuals)) this.entities[number].becomeIndividual();
    forEachRow(neighbours, (one, other) => {
      this.entities[one].neighbours.push(this.entities[other]);
      this.entities[other].neighbours.push(this.entities[one]);
    });
    for (const [reason, numbers] of exclusions)
      for (const number of unpack(numbers)) this.entities[number].exclusion ||= reason;
    this.nothing = new Entity(side, [data.sssom.noTermFound, ""]);
    this.#byIri = new Map([...this.entities, this.nothing].map((entity) => [entity.iri, entity]));
  }

  has(iri) {
    return this.#byIri.get(iri)?.number >= 0 || iri === this.nothing.iri;
  }

  /** Whether it has this entity by this name. Unrelated files may share their IRIs, but not their names too. */
  recognises(iri, label) {
    const entity = this.#byIri.get(iri);
    const isSame = (name) => fold(name).trim().split(/\s+/).join() === fold(label).trim().split(/\s+/).join();
    return entity?.number >= 0 && [entity.statedLabel, ...entity.synonyms].some(isSame);
  }

  /** The entity, or a stand-in for one that the ontology no longer has. */
  entity(iri, label) {
    if (!this.#byIri.has(iri)) this.#byIri.set(iri, new Entity(this.side, [iri, label || iri]));
    return this.#byIri.get(iri);
  }
}

const ontologies = Object.fromEntries(SIDES.map((side) => [side, new Ontology(side, data[side])]));

/** `place` is the pair's among the scores, and `relation` is what the alignment states of it. */
const NOT_SCORED = { place: -1, confidence: UNSCORED, relation: "" };

/** The one object for two entities, given in either order. */
function pairOf(one, other) {
  if (!one.pairs.has(other)) {
    const [source, target] = one.side === "source" ? [one, other] : [other, one];
    const pair = { source, target, ...NOT_SCORED };
    one.pairs.set(other, pair);
    other.pairs.set(one, pair);
  }
  return one.pairs.get(other);
}

/** An entity by itself is a pair too, so that it can be listed, and be said to have no match. */
const alone = (entity) => pairOf(entity, ontologies[OTHER_SIDE[entity.side]].nothing);
const loneEntity = ({ source, target }) => (source.isNothing ? target : target.isNothing ? source : null);
const partnerIn = (pair, entity) => pair[OTHER_SIDE[entity.side]];

let scores = { pairs: [] };

/** Take over what scores.py hands us. */
function loadScores(given) {
  for (const pair of scores.pairs) Object.assign(pair, NOT_SCORED);
  const unpackEach = (named) => named.map(([name, values]) => [name, unpack(values)]);
  const columns = Object.fromEntries(unpackEach(Object.entries(given.columns)));
  const pairs = Array.from(columns.source, (source, place) => {
    const pair = pairOf(
      ontologies.source.entities[source],
      ontologies.target.entities[columns.target[place]],
    );
    pair.place = place;
    pair.confidence =
      columns.confidence[place] < 0 ? UNSCORED : columns.confidence[place] / given.fullConfidence;
    pair.relation = given.relations[columns.relation[place]];
    return pair;
  });
  const lists = unpackEach(given.lists).map(([name, places]) => [
    name,
    Array.from(places, (at) => pairs[at]),
  ]);
  scores = {
    ...given,
    columns,
    pairs,
    lists: new Map(lists),
    evidence: unpackEach(given.evidence),
    bases: unpackEach(given.bases),
  };
}

/** The pair itself; or for an entity alone, its best candidate, if it has one. */
function leadOf(pair) {
  const others = loneEntity(pair)?.pairs.values() ?? [];
  return [...others].reduce((best, other) => (other.confidence > best.confidence ? other : best), pair);
}

const reasonOf = (pair) => scores.reasons[scores.columns.reason[pair.place]];
const formatConfidence = (pair) => (pair.confidence === UNSCORED ? "–" : pair.confidence.toFixed(2));

function pairInWords(pair) {
  return loneEntity(pair)?.label ?? `${pair.source.label} ↔ ${pair.target.label}`;
}
