// The decisions of a report that was opened from a file: the input alignment, under this browser's entries.
//
// Each download gets a stamp in its header. When a file with that stamp comes back as input, it rules over
// every entry that was downloaded by then, so rows that were edited or deleted by hand stay that way.
//
// An entry has the pair's `rows`, its `time`, when it was first `downloaded`, the stance of the input that it
// `replaces`, the `file` that this input was, and the file of which it is a mere `copy`, if any.

const STAMP = data.sssom.stamp;
const STORAGE_SETTLES_MS = 20;
const EMPTY_TABLE = { prefixes: {}, slots: {}, rows: [] };

const identityOf = (table) => slotText(table, STAMP) || slotText(table, "mapping_set_id");

/** A verdict, and whether it is a curator's, as text that can be compared. */
function stanceOf(rows) {
  const { verdict, curated } = decisionOf(rows);
  return verdict && !curated ? `given ${verdict}` : verdict;
}

class BrowserStore {
  rows;
  /** For each pair on which file and browser differ without the curator's knowing: {file, browser} rows. */
  disputes;
  /** Only a server sees its file change. */
  deleted = new Map();
  #input = data.decisions ? readSssom(data.decisions) : EMPTY_TABLE;
  #inputRows = rowsByPair(this.#input.rows);
  #file = identityOf(this.#input);
  #isDecisionsFile = Boolean(this.#file) && (!this.#input.rows.length || this.#input.rows.some(isCurated));
  #stored;
  /** The items that the browser refused. */
  #unsaved = new Map();
  #isBlocked = false;
  #clock = 0;

  constructor(onChangeElsewhere) {
    this.#read();
    let timer;
    addEventListener("storage", () => {
      clearTimeout(timer);
      timer = setTimeout(() => (this.#read(), onChangeElsewhere()), STORAGE_SETTLES_MS);
    });
  }

  get problem() {
    const isFailing = this.#isBlocked || this.#unsaved.size;
    return isFailing
      ? "This browser cannot store your decisions. Download them before you close the page."
      : "";
  }

  get status() {
    const count = this.#notDownloaded().length;
    return count ? `${formatCount(count)} not yet downloaded` : "";
  }

  /** Whether closing the page would lose a decision. */
  get isAtRisk() {
    return this.#notDownloaded().some(([, entry]) => this.#unsaved.has(entry.key));
  }

  isUnconfirmed(pair) {
    return this.#unsaved.has(this.#stored.entries.get(pair)?.key);
  }

  /** `loaded` is the table that the rows come from, if they were loaded. */
  write(changes, loaded) {
    const origin = loaded && identityOf(loaded) !== this.#file ? identityOf(loaded) : undefined;
    this.#unsaved.set(itemKey("review"), JSON.stringify(sampleOfEntities()));
    for (const [pair, rows] of changes) {
      const inFile = this.#inputRows.get(pair) ?? [];
      const isAsInFile = JSON.stringify(rows) === JSON.stringify(inFile);
      this.#put(pair, {
        key: entryKey(pair),
        rows,
        time: this.#now(),
        replaces: stanceOf(inFile),
        file: this.#file,
        copy: isAsInFile ? this.#file : origin,
        firstFormat: this.#stored.entries.get(pair)?.firstFormat,
      });
      this.#settle(pair);
    }
    this.#flush();
  }

  /** Keep the licence, creators and other slots of a loaded table for the next download. */
  keepHeader(table) {
    const { prefixes, slots } = this.#header(table);
    this.#stored.header = { prefixes, slots, time: this.#now() };
    this.#unsaved.set(itemKey("header"), JSON.stringify(this.#stored.header));
    this.#flush();
  }

  /** The text of a download. */
  export() {
    this.#read();
    const [stamp, time] = [crypto.getRandomValues(new BigUint64Array(1))[0].toString(36), this.#now()];
    const { prefixes, slots } = this.#header();
    const rows = [...this.rows.values()].flat();
    const text = writeSssom({ prefixes, slots: { ...slots, [STAMP]: [`${STAMP}: d${stamp}`] }, rows });
    this.#unsaved.set(itemKey("download", `d${stamp}`), JSON.stringify(time));
    for (const [pair, entry] of this.#stored.entries)
      if (!entry.downloaded) this.#put(pair, { ...entry, downloaded: time });
    this.#flush();
    return text;
  }

  /** When this browser made the download that the input comes from; undefined if it did not. */
  get #inputDownloaded() {
    return this.#stored.downloads.get(this.#file);
  }

  #header(...more) {
    const loaded = this.#stored.header;
    const isCurrent = loaded && !(loaded.time < this.#inputDownloaded);
    const tables = [readSssom(data.sssom.blank), this.#input, ...(isCurrent ? [loaded] : []), ...more];
    const slots = tables.flatMap((table) => Object.entries(table.slots));
    const isPlaceholder = ([, [line]]) => line.includes(data.sssom.unspecifiedLicence);
    return {
      prefixes: Object.assign(
        Object.fromEntries(data.sssom.mainPrefixes),
        ...tables.map((table) => table.prefixes),
      ),
      slots: Object.fromEntries([
        ...slots.filter(isPlaceholder),
        ...slots.filter((slot) => !isPlaceholder(slot)),
      ]),
    };
  }

  #notDownloaded() {
    const isNew = (pair, entry) =>
      !entry.downloaded && !entry.copy && (entry.rows.length || this.#inputRows.has(pair));
    return [...this.#stored.entries].filter(
      ([pair, entry]) => isNew(pair, entry) && this.rows.get(pair) !== this.#inputRows.get(pair),
    );
  }

  #now() {
    return (this.#clock = Math.max(Date.now(), this.#clock + 1));
  }

  #read() {
    let items = [];
    try {
      items = Object.entries(localStorage);
    } catch {
      this.#isBlocked = true;
    }
    this.#stored = readItems(new Map([...items, ...this.#unsaved]));
    this.rows = new Map(this.#inputRows);
    this.disputes = new Map();
    for (const [pair, entry] of this.#stored.entries) {
      this.#clock = Math.max(this.#clock, entry.time, entry.downloaded ?? 0);
      this.#settle(pair);
    }
  }

  /** Choose between a pair's entry and its rows in the input. */
  #settle(pair) {
    const entry = this.#stored.entries.get(pair);
    const file = this.#inputRows.get(pair) ?? [];
    const { rows, isDisputed } = this.#choose(entry, file);
    if (rows.length) this.rows.set(pair, rows);
    else this.rows.delete(pair);
    if (isDisputed) this.disputes.set(pair, { file, browser: entry.rows });
    else this.disputes.delete(pair);
  }

  #choose(entry, file) {
    if (entry.downloaded <= this.#inputDownloaded || (entry.copy && entry.copy === this.#file))
      return { rows: file };
    const [own, filed] = [stanceOf(entry.rows), stanceOf(file)];
    const isLater = this.#inputDownloaded !== undefined || entry.replaces === filed;
    if (own && own === filed) return { rows: isLater ? overlaid(file, entry.rows) : file };
    if (entry.file === this.#file && entry.replaces === filed) return { rows: entry.rows };
    if (decisionOf(file).curated)
      return { rows: isLater ? entry.rows : file, isDisputed: entry.replaces !== filed };
    if (!own) return { rows: file };
    // If the file is not known to be older than the entry, the row may have been deleted from it.
    const mayBeDeleted = this.#inputDownloaded === undefined && (entry.downloaded || !entry.time);
    return { rows: entry.rows, isDisputed: this.#isDecisionsFile && mayBeDeleted };
  }

  #put(pair, entry) {
    this.#stored.entries.set(pair, entry);
    this.#unsaved.set(entry.key, textOfEntry(pair, entry));
  }

  #flush() {
    try {
      for (const [key, text] of this.#unsaved) {
        localStorage.setItem(key, text);
        this.#unsaved.delete(key);
      }
    } catch {
      // The rest stay unsaved, which `problem` reports, and are tried again with the next decision.
    }
  }
}

/** Rows with the same verdict twice: the earlier ones keep the cells that the later ones lack. */
function overlaid(earlier, later) {
  const [old, recent] = [decisionOf(earlier).row, decisionOf(later).row];
  return earlier.map((row) =>
    row === old && isTurned(row) === isTurned(recent) ? { ...row, ...recent } : row,
  );
}
