// Files that leave the page, and files that come to it.

function downloadDecisions() {
  download("decisions.sssom.tsv", store.export());
  followChange();
}

async function downloadAlignment(format) {
  try {
    await store.sync();
    if (store.isAtRisk) throw new Error("it would lack the decisions that are not saved");
    download(`alignment.${format}`, await (await ask(`alignment.${format}`)).blob());
    tell(`Downloaded alignment.${format}.`);
  } catch (error) {
    tell(`The alignment was not downloaded: ${error.message}.`);
  }
}

/** Add a file's decisions to ours, as one step. On a pair that both have decided, the file wins. */
async function loadDecisions(file) {
  let table;
  try {
    table = await readDecisionsFile(file);
  } catch (error) {
    return tell(`${file.name} was not loaded: ${error.message}.`);
  }
  const isWanted = ([pair, rows]) => decisionOf(rows).curated || !decisions.of(pair).curated;
  const changes = new Map([...rowsByPair(table.rows)].filter(isWanted));
  const isChanged = ([pair, rows]) =>
    decisions.of(pair).curated && decisions.of(pair).verdict !== decisionOf(rows).verdict;
  const changed = [...changes].filter(isChanged).length;
  const passed = table.rows.length - [...changes.values()].flat().length;
  decisions.apply(changes, table);
  store.keepHeader(table);
  const notes = [
    changed && `changed ${counted(changed, "earlier verdict")}`,
    passed && `kept your verdicts over ${counted(passed, "uncurated row")}`,
  ];
  tell(
    `${[`Loaded ${counted(table.rows.length - passed, "row")} from ${file.name}`, ...notes].filter(Boolean).join(", and ")}.`,
  );
  followChange();
}

async function readDecisionsFile(file) {
  const encodingOf = ([first]) => ({ 0xff: "utf-16le", 0xfe: "utf-16be" })[first] ?? "utf-8";
  const text = await file
    .arrayBuffer()
    .then((bytes) => new TextDecoder(encodingOf(new Uint8Array(bytes)), { fatal: true }).decode(bytes))
    .catch(() => Promise.reject(new Error("it is not UTF-8 text; save the table as UTF-8")));
  const table = readSssom(text);
  for (const {
    predicate_id: predicate = "",
    predicate_modifier: modifier = "Not",
    subject_id: subject,
  } of table.rows) {
    const isKnown =
      Object.hasOwn(data.sssom.relations, lastWord(predicate)) || /^(?!skos:|owl:).+:/i.test(predicate);
    if (!isKnown)
      throw new Error(
        `the predicate_id “${predicate}” of ${subject} is unknown; write one such as skos:exactMatch`,
      );
    if (modifier.toLowerCase() !== "not")
      throw new Error(`the predicate_modifier “${modifier}” is unknown; write Not, or nothing`);
  }
  const isOurs = (row) => SIDES.every((side) => ontologies[side].has(pairOfRow(row)[side].iri));
  if (table.rows.length && !table.rows.some(isOurs))
    throw new Error("none of its rows is about these two ontologies");
  return table;
}
