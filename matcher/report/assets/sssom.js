// Decisions as the SSSOM table that --input-alignment reads.

const SSSOM_COLUMNS = {
  subject_id: (row, curie) => curie(row.source),
  subject_label: (row) => row.source_label,
  predicate_id: (row) => data.predicates[row.relation],
  predicate_modifier: (row) => (row.relation === "!=" ? "Not" : ""),
  object_id: (row, curie) => curie(row.target),
  object_label: (row) => row.target_label,
  // Only rows of the input alignment have these two of their own.
  mapping_justification: (row) =>
    `semapv:${(row.justification ?? "ManualMappingCuration") || "UnspecifiedMatching"}`,
  confidence: (row) => String(Math.min(Math.max(row.confidence ?? 1, 0), 1)),
};

function toSssom(rows) {
  const prefixes = new Map();
  const taken = new Set([...Object.keys(data.builtInPrefixes), "http", "https", "urn", "file"]);
  const curie = (iri) => {
    const [, namespace, local] = iri.match(/^(.*\/obo\/[A-Za-z][A-Za-z0-9]*_(?=\w+$)|.*[#/:]|)(.+)$/s);
    const builtIn = Object.keys(data.builtInPrefixes).find(
      (prefix) => data.builtInPrefixes[prefix] === namespace,
    );
    if (!builtIn && !prefixes.has(namespace)) prefixes.set(namespace, newPrefix(namespace, taken));
    return `${builtIn ?? prefixes.get(namespace)}:${local}`;
  };
  const key = (row) => `${row.source}\t${row.target}\t${row.relation}`;
  const table = rows
    .toSorted((one, other) => (key(one) > key(other)) - (key(one) < key(other)))
    .map((row) =>
      Object.values(SSSOM_COLUMNS)
        .map((cell) => tableCell(cell(row, curie)))
        .join("\t"),
    );
  return [
    prefixes.size ? "#curie_map:" : "#curie_map: {}",
    ...[...prefixes].map(([namespace, prefix]) => `#  ${yamlText(prefix)}: ${yamlText(namespace)}`),
    `#mapping_set_id: ${data.task}`,
    "#license: https://w3id.org/sssom/license/unspecified",
    Object.keys(SSSOM_COLUMNS).join("\t"),
    ...table,
    "",
  ].join("\n");
}

function newPrefix(namespace, taken) {
  const word =
    namespace
      .replace(/\.(owl|rdf|ttl|obo|org|com|net)\b/g, "")
      .match(/[A-Za-z][A-Za-z0-9]*/g)
      ?.at(-1) ?? "ns";
  const prefix = taken.has(word.toLowerCase()) ? `${word}_${taken.size}` : word;
  taken.add(prefix.toLowerCase());
  return prefix;
}

function yamlText(text) {
  const plain = /^(?!(y|n|yes|no|on|off|true|false|null)$)[a-z][\w:/#.~-]*[\w/#]$/i;
  return plain.test(text) ? text : JSON.stringify(text);
}

/** An apostrophe keeps a spreadsheet from taking a label for a formula. */
function tableCell(text) {
  const cell = text
    .replace(/[\0-\x1f\x7f-\x9f\u2028\u2029]+/g, " ")
    .trim()
    .replace(/^(?='*[=+\-@].)/, "'");
  return /[",;]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/tab-separated-values" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
