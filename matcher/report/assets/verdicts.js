// What the rows of an SSSOM table say about pairs, and the row that states a verdict.

const CURATED = "semapv:ManualMappingCuration";
const ORCID = /^(?:(?:https?:\/\/)?orcid\.org\/|orcid:)?(\d{4}-\d{4}-\d{4}-\d{3}[\dX])$/i;
/** The columns that tell who came to a verdict and how, and so do not pass on to another verdict. */
const PROVENANCE = /^(predicate|author|reviewer?|curation_rule|mapping_(date|tool|cardinality))/;

/** A pair with several rows has the first of these verdicts that any of them states. */
const VERDICTS = {
  exact: { predicate: "skos:exactMatch", mark: "✓ accepted", tone: "yes" },
  broader: { predicate: "skos:broadMatch", mark: "< broader", tone: "partly" },
  narrower: { predicate: "skos:narrowMatch", mark: "> narrower", tone: "partly" },
  close: { predicate: "skos:closeMatch", mark: "≈ close", tone: "partly" },
  related: { mark: "~ related", tone: "partly" },
  wrong: { predicate: "skos:exactMatch", modifier: "Not", mark: "✗ rejected", tone: "no" },
  unmatched: { predicate: "skos:exactMatch", mark: "∅ no match", tone: "no" },
};
const VERDICT_BY_RELATION = {
  "=": "exact",
  "<": "broader",
  ">": "narrower",
  "~": "related",
  "!=": "wrong",
  "%": "wrong",
};
const CONVERSES = { broader: "narrower", narrower: "broader" };

/** What the alignment says of a pair, if that is not "exact". */
const proposalFor = (pair) => (["<", ">"].includes(pair.relation) ? VERDICT_BY_RELATION[pair.relation] : "");

const lastWord = (name = "") => name.replace(/^.*[#/:]|[\s_]/g, "").toLowerCase();
const isCurated = (row) =>
  ["manualmappingcuration", "mappingreview"].includes(lastWord(row.mapping_justification));

/** Whether a row names the target's entity first. */
function isTurned({ subject_id: subject, object_id: object }) {
  const fits = (one, other) => ontologies.source.has(one) && ontologies.target.has(other);
  return !fits(subject, object) && fits(object, subject);
}

/** The row with the source's entity first. Its predicate is left to the caller. */
function sourceFirst(row) {
  const other = { subject_: "object_", object_: "subject_" };
  const turn = ([column, text]) => [column.replace(/^(subject|object)_/, (side) => other[side]), text];
  return isTurned(row) ? Object.fromEntries(Object.entries(row).map(turn)) : row;
}

function pairOfRow(row) {
  const { subject_id: source = "", subject_label, object_id: target = "", object_label } = sourceFirst(row);
  return pairOf(
    ontologies.source.entity(source, subject_label),
    ontologies.target.entity(target, object_label),
  );
}

function rowsByPair(rows) {
  const grouped = new Map();
  for (const row of rows) append(grouped, pairOfRow(row), row);
  return grouped;
}

/** One of VERDICTS, or "" for a row that settles nothing, such as one that denies a broader match. */
function verdictOfRow(row) {
  if (!row.subject_id || !row.object_id) return "";
  const word = lastWord(row.predicate_id);
  const stated =
    word === "closematch" ? "close" : (VERDICT_BY_RELATION[data.sssom.relations[word] ?? "~"] ?? "");
  if (row.predicate_modifier) return stated === "exact" || stated === "close" ? "wrong" : "";
  if ([row.subject_id, row.object_id].includes(data.sssom.noTermFound))
    return stated === "exact" ? "unmatched" : "";
  if (stated === "exact" && /^0*[.,]?0+$/.test(row.confidence ?? "")) return "wrong";
  return (isTurned(row) && CONVERSES[stated]) || stated;
}

const UNDECIDED = { verdict: "", curated: false, row: {} };

/** What a pair's rows come to: the verdict, whether a curator gave it, and the row that states it. */
function decisionOf(rows) {
  const rank = ({ verdict, curated }) => Object.keys(VERDICTS).indexOf(verdict) - curated / 2;
  const decisions = rows.map((row) => ({ verdict: verdictOfRow(row), curated: isCurated(row), row }));
  return (
    decisions.filter(({ verdict }) => verdict).sort((one, other) => rank(one) - rank(other))[0] ?? UNDECIDED
  );
}

/** The row that states a verdict. It keeps the other cells of the row that it replaces. */
function rowFor(pair, verdict, replaced = {}) {
  const kept = Object.entries(sourceFirst(replaced)).filter(([column]) => !PROVENANCE.test(column));
  const cells = {
    ...Object.fromEntries(kept),
    subject_id: pair.source.iri,
    subject_label: pair.source.statedLabel.replace(/\s+/g, " "),
    predicate_id: VERDICTS[verdict].predicate,
    predicate_modifier: VERDICTS[verdict].modifier,
    object_id: pair.target.iri,
    object_label: pair.target.statedLabel.replace(/\s+/g, " "),
    mapping_justification: CURATED,
    confidence: "1",
  };
  // SSSOM asks for the ontology in which no match was found.
  if (pair.source.isNothing) cells.subject_source = ontologies.source.iri;
  if (pair.target.isNothing) cells.object_source = ontologies.target.iri;
  return Object.fromEntries(Object.entries(cells).filter(([, text]) => text));
}

/** The cells that say who gave a verdict, and when. `author` is a name or an ORCID. */
function signature(author) {
  const orcid = author.match(ORCID)?.[1];
  const who = orcid
    ? { author_id: `https://orcid.org/${orcid.toUpperCase()}` }
    : author && { author_label: author };
  return { ...who, mapping_date: new Date().toLocaleDateString("sv") };
}
