// What the report keeps in localStorage, which every report opened from a file may share.
//
//   twinmap:2:decision:REVIEW:["source","target"]   an entry; one item each, so that tabs cannot collide
//   twinmap:2:review:REVIEW                         a sample of that review's entities, to recognise it by
//   twinmap:2:header:REVIEW                         the header of a decisions file that was loaded
//   twinmap:2:download:STAMP                        when the download with this stamp was made
//   twinmap:1:TASK:["source","target"]              a decision in the first format; read, and never changed

const ITEM = /^twinmap:(1|2:\w+):([^[]+?)(?::(\[.*))?$/s;
const SAMPLE_SIZE = 24;
const FIRST_FORMAT_VERDICTS = { "=": "exact", "!=": "wrong", accepted: "exact", rejected: "wrong" };

const itemKey = (kind, id = data.review) => `twinmap:2:${kind}:${id}`;
const entryKey = (pair) => `${itemKey("decision")}:${JSON.stringify([pair.source.iri, pair.target.iri])}`;

function sampleOfEntities() {
  return SIDES.map((side) => {
    const { entities } = ontologies[side];
    const step = Math.ceil(entities.length / SAMPLE_SIZE);
    return entities.filter((_, number) => number % step === 0).map((each) => [each.iri, each.statedLabel]);
  });
}

/** Whether entities that were stored are of these two ontologies, in this version or another. */
function isRecognised(sample) {
  return SIDES.every((side, number) => {
    const found = sample[number].filter(([iri, label]) => ontologies[side].recognises(iri, label));
    return 2 * found.length >= sample[number].length;
  });
}

const sampleOf = (items) =>
  SIDES.map((side, number) => items.map(({ iris, value }) => [iris[number], value[`${side}_label`] ?? ""]));

/** The latest entry of each pair, the loaded header and the downloads' times, out of [key, text] items. */
function readItems(stored) {
  const byKind = new Map();
  for (const [key, text] of stored) {
    const [, kind, id, iris] = key.match(ITEM) ?? [];
    try {
      if (kind)
        append(byKind, kind, { key, id, iris: JSON.parse(iris ?? "[]"), value: JSON.parse(text) ?? {} });
    } catch {
      // A damaged item must not hide the others.
    }
  }
  const items = (kind) => byKind.get(kind) ?? [];
  const reviews = items("2:review").filter(({ value }) => isRecognised(value));
  const related = new Set([data.review, ...reviews.map(({ id }) => id)]);
  const byTime = (one, other) => one.value.time - other.value.time;
  const entries = new Map(
    items("2:decision")
      .filter((item) => related.has(item.id) || isRecognised(sampleOf([item])))
      .sort(byTime)
      .map((item) => [pairOfItem(item), entryOfItem(item)]),
  );
  for (const [pair, entry] of firstFormatEntries(items("1")))
    if (entries.get(pair)?.firstFormat !== entry.firstFormat) entries.set(pair, entry);
  return {
    entries,
    header: items("2:header")
      .filter(({ id }) => related.has(id))
      .sort(byTime)
      .at(-1)?.value,
    downloads: new Map(items("2:download").map(({ id, value }) => [id, value])),
  };
}

function pairOfItem({ iris, value }) {
  return pairOf(
    ...SIDES.map((side, number) => ontologies[side].entity(iris[number], value[`${side}_label`])),
  );
}

function entryOfItem({ key, iris: [subject_id, object_id], value }) {
  return { ...value, key, rows: value.rows.map((row) => ({ subject_id, object_id, ...row })) };
}

/** The item's text. Storage is scarce, so IRIs that the key has are left out. */
function textOfEntry(pair, { key, ...entry }) {
  const implied = { subject_id: pair.source.iri, object_id: pair.target.iri };
  const labels = { source_label: pair.source.statedLabel, target_label: pair.target.statedLabel };
  return JSON.stringify({ ...entry, ...labels }, (name, value) =>
    implied[name] === value ? undefined : value,
  );
}

/** That format files a decision under the ontologies' IRIs or, if they have none, under a mere namespace. */
function firstFormatEntries(items) {
  const byTask = new Map();
  for (const item of items) append(byTask, item.id, item);
  const own = byTask.get(data.firstFormatTask) ?? [];
  const isOwn = SIDES.every((side) => ontologies[side].iri) || isRecognised(sampleOf(own));
  const recognised = items.filter((item) => isRecognised(sampleOf([item])));
  return new Map(
    [...recognised, ...(isOwn ? own : [])].map((item) => {
      const pair = pairOfItem(item);
      const verdict = FIRST_FORMAT_VERDICTS[item.value.relation];
      const rows = verdict ? [rowFor(pair, verdict)] : [];
      const replaces = FIRST_FORMAT_VERDICTS[item.value.replaces] ?? "";
      return [pair, { key: entryKey(pair), rows, replaces, time: 0, firstFormat: verdict ?? "" }];
    }),
  );
}
