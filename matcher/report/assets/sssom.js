// SSSOM text to a table and back. What the cells mean is the business of verdicts.js.
//
// A table is {prefixes, slots, rows}. `slots` has the lines of each entry of the header, which are carried
// along unread. A row has the text of each column, with its identifiers as full IRIs.

const ENTITY_COLUMNS = ["subject_id", "object_id"];
const FULL_IRI = /^([a-z][a-z0-9+.-]*:\/|urn:)/i;
const FORMULA = /^'*[=+\-@]./s;
const YAML_TEXT = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'`;
const LOCAL_PART = /^(?!\/)(?:[\w.~!$&'()*+,;=@/-]|%[0-9a-f]{2})+$/i;

/** Throws an error that names the line and the fault. */
function readSssom(text) {
  const titleLine = text.match(/^(?![ "]*#).*subject[ _]?id.*$/im)?.[0];
  if (!titleLine) throw new Error("it is no SSSOM table, since no column is titled subject_id");
  const separator = [..."\t;,"].find((candidate) => titleLine.includes(candidate)) ?? "\t";
  const comments = [];
  const lines = [];
  for (const line of splitCells(text, separator)) {
    if (line.cells[0].startsWith("#"))
      comments.push(
        line.cells
          .join(separator)
          .slice(1)
          .replace(/[\s;,]+$/, ""),
      );
    else if (line.cells.some((cell) => cell.trim())) lines.push(line);
  }
  const [titles, ...body] = lines.slice(
    lines.findIndex(({ cells }) => cells.some((cell) => /subject[ _]?id/i.test(cell))),
  );
  const columns = titles.cells.map((title, place) => columnName(title) || `column_${place + 1}`);
  const { curie_map: curieMap = [], ...slots } = headerEntries(comments);
  const prefixes = readPrefixes(curieMap);
  const rows = body
    .filter(({ cells }) => cells.join() !== titles.cells.join())
    .map(({ number, cells }) => {
      try {
        return readRow(cells, columns, prefixes);
      } catch (error) {
        throw new Error(`line ${number}: ${error.message}`);
      }
    });
  return { prefixes, slots, rows };
}

function* splitCells(text, separator) {
  const cell = new RegExp(`(?:"((?:[^"]|"")*)"|([^${separator}\n]*))(${separator}|\n)`, "gy");
  let line = { number: 1, cells: [] };
  for (const [, quoted, plain, end] of `${text.replace(/\r\n?/g, "\n")}\n`.matchAll(cell)) {
    line.cells.push(quoted?.replaceAll('""', '"') ?? plain);
    if (end !== "\n") continue;
    yield line;
    line = { number: line.number + line.cells.join().split("\n").length, cells: [] };
  }
}

function columnName(title) {
  const bare = (name) => name.toLowerCase().replace(/[\W_]/g, "");
  return data.sssom.columns.find((column) => bare(column) === bare(title)) ?? unguarded(title.trim());
}

function headerEntries(comments) {
  const margin = comments.find((line) => /^ *curie_map *:/.test(line))?.search(/\S/) ?? 0;
  const entries = {};
  let lines;
  for (const line of comments.map((each) => each.replace(new RegExp(`^ {0,${margin}}`), ""))) {
    const slot = line.match(/^(\w+) *:(\s|$)/)?.[1];
    if (slot) entries[slot] = lines = [];
    if (slot || (lines && /^([\s\]}-]|$)/.test(line))) lines.push(line);
    else if (line) entries[`#${line}`] = [line.replace(/^#?/, "#")]; // A remark, kept as a YAML comment.
  }
  return entries;
}

function readPrefixes(lines) {
  const plain = lines[0]?.includes("{") ? "[^,}\n]+" : ".+?(?= #|$)";
  const entry = new RegExp(String.raw`(${YAML_TEXT}|[\w.-]+) *: +(${YAML_TEXT}|${plain})`, "gm");
  const entries = lines
    .join("\n")
    .replace(/^curie_map *:/, "")
    .matchAll(entry);
  return Object.fromEntries(
    [...entries].map(([, prefix, namespace]) => [prefix, namespace].map(readYamlText)),
  );
}

function readYamlText(text) {
  if (text.startsWith("'")) return text.slice(1, -1).replaceAll("''", "'");
  if (!text.startsWith('"')) return text.trim();
  const unescape = (_, code, letter) => letter ?? String.fromCodePoint(parseInt(code.slice(1), 16));
  return text.slice(1, -1).replace(/\\(?:(x\w{2}|u\w{4}|U\w{8})|(.))/g, unescape);
}

/** The value of a header entry that is one line of text. */
const slotText = (table, slot) => readYamlText(table.slots[slot]?.[0].replace(/^\w+ *: */, "") ?? "");

const unguarded = (cell) => (cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell);

function readRow(cells, columns, prefixes) {
  if (cells.slice(columns.length).some((cell) => cell.trim()))
    throw new Error("it has more cells than titles");
  const row = {};
  columns.forEach((column, place) => {
    const text = unguarded(cells[place]?.trim() ?? "");
    if (!text) return;
    row[column] = mapIdentifiers(column, text, (curie) => expand(curie, prefixes));
    if (!ENTITY_COLUMNS.includes(column)) return;
    row[column] = expand(row[column], data.sssom.builtInPrefixes);
    if (row[column] === text && !FULL_IRI.test(text))
      throw new Error(`the curie_map lacks the prefix of ${text}`);
  });
  return row;
}

function mapIdentifiers(column, text, convert) {
  if (ENTITY_COLUMNS.includes(column)) return convert(text);
  return data.sssom.references.includes(column) ? text.split("|").map(convert).join("|") : text;
}

function expand(curie, prefixes) {
  const [, prefix, local] = curie.match(/^([^:]*):(.*)$/s) ?? [];
  return Object.hasOwn(prefixes, prefix) ? prefixes[prefix] + local : curie;
}

function writeSssom({ prefixes, slots, rows }) {
  const declared = { ...prefixes };
  const compress = compressor(declared);
  const used = new Set([
    ...data.sssom.usualColumns,
    ...rows.flatMap((row) => Object.keys(row).filter((key) => row[key])),
  ]);
  const columns = [...new Set([...data.sssom.usualColumns, ...data.sssom.columns, ...used])].filter((one) =>
    used.has(one),
  );
  const body = rows.map((row) =>
    columns.map((column) => {
      const convert = (text) =>
        text && (ENTITY_COLUMNS.includes(column) || FULL_IRI.test(text)) ? compress(text) : text;
      return mapIdentifiers(column, row[column] ?? "", convert);
    }),
  );
  const header = [
    Object.keys(declared).length ? "curie_map:" : "curie_map: {}",
    ...Object.entries(declared).map((entry) => `  ${entry.map(writeYamlText).join(": ")}`),
    ...Object.values(slots).flat(),
  ];
  const table = [columns, ...body].map((cells) => cells.map(writeCell).join("\t"));
  return [...header.map((line) => `#${line}`), ...table, ""].join("\n");
}

/** Gives a function from IRIs to CURIEs, which adds the prefixes that it needs to `declared`. */
function compressor(declared) {
  const known = Object.entries({ ...declared, ...data.sssom.builtInPrefixes });
  const prefixOf = new Map(
    [...data.sssom.prefixes, ...known].map(([prefix, namespace]) => [namespace, prefix]),
  );
  const lengths = [...new Set([...prefixOf.keys()].map((key) => key.length))].sort(
    (one, other) => other - one,
  );
  const taken = new Map(known);
  return (iri) => {
    const fits = (length) => prefixOf.has(iri.slice(0, length)) && LOCAL_PART.test(iri.slice(length));
    const namespace = iri.slice(0, lengths.find(fits) ?? iri.search(/[\w.~-]*$/));
    const wanted = prefixOf.get(namespace) ?? "ns";
    let prefix = wanted;
    for (let count = taken.size; (taken.get(prefix) ?? namespace) !== namespace; count++)
      prefix = `${wanted}_${count}`;
    prefixOf.set(namespace, prefix);
    if (!taken.has(prefix)) taken.set(prefix, (declared[prefix] = namespace));
    return `${prefix}:${iri.slice(namespace.length)}`;
  };
}

function writeYamlText(text) {
  const plain = /^(?!(y|n|yes|no|on|off|true|false|null)$)[a-z][\w:/#.~-]*[\w/#]$/i;
  return plain.test(text) ? text : JSON.stringify(text);
}

/** An apostrophe keeps a spreadsheet from taking text for a formula. */
function writeCell(text) {
  const cell = (FORMULA.test(text) ? "'" : "") + text.replaceAll("\0", " ").toWellFormed();
  return /["\t\r\n,;]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}
