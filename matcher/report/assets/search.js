// Finding entities by the words of their names, synonyms, IRIs and values, whatever the case or accents.

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const wordsOf = (query) => fold(query).split(/\s+/).filter(Boolean);

function textsOf({ label, synonyms, iri, isIndividual, links }) {
  return [label, ...synonyms, iri, ...(isIndividual ? links.map(([, value]) => value) : [])];
}

function mentions(entity, word) {
  if (entity.isNothing) return false;
  entity.folded ??= fold(textsOf(entity).join("\n"));
  // OBO identifiers are cited with a colon, and have an underscore in the IRI.
  return (
    entity.folded.includes(word) || (word.includes(":") && entity.folded.includes(word.replace(":", "_")))
  );
}

/** The entities that have every word, those with the query as their name first, and then the short names. */
function searchOntology(ontology, query) {
  const words = wordsOf(query);
  const rank = ({ label, synonyms }) => {
    if ([label, ...synonyms].some((name) => fold(name) === words.join(" "))) return 0;
    return words.every((word) => fold(label).includes(word)) ? 1 : 2;
  };
  return ontology.entities
    .filter((entity) => words.every((word) => mentions(entity, word)))
    .map((entity) => [rank(entity), entity])
    .sort(([first, one], [second, other]) => first - second || one.label.length - other.label.length)
    .map(([, entity]) => entity);
}
