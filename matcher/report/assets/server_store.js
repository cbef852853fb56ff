// The decisions of `twinmap review`: the rows of its file, under the changes that it has not yet confirmed.

const POLL_MS = 1000;
const SAVE_TIMEOUT_MS = 20_000;

/** The server's answer, or an error in words for the curator. */
async function ask(path, options = {}) {
  const headers = { "Content-Type": "application/json", "Twinmap-Review": data.server.review };
  const response = await fetch(path, { headers, ...options }).catch(() => {
    throw new Error("twinmap review does not answer; start it again with the same command");
  });
  if (!response.ok) throw new Error((await response.text()).trim());
  return response;
}

class ServerStore {
  rows = new Map();
  disputes = new Map();
  /** The rows that an edit took out of the file. An editor that had an older copy open does so unawares. */
  deleted = new Map();
  #saved = new Map();
  #edit = data.server.edit;
  #table;
  #version;
  #pending = new Map();
  /** Changes go to the server one request after another, so that they arrive in order. */
  #exchange = null;
  #isScoring = false;
  #failures = { saving: "", scoring: "" };
  #listeners;

  /** `listeners.onChange()` hears of new rows and a new status, and `listeners.onScores(scores)` of new scores. */
  constructor(listeners) {
    this.#listeners = listeners;
    this.#adopt({ ...data.server, text: data.decisions }, new Map());
    setInterval(() => this.sync(), POLL_MS);
    addEventListener("focus", () => this.sync());
  }

  get problem() {
    const { saving, scoring } = this.#failures;
    if (!saving || !this.#pending.size) return (saving || scoring) && `${saving || scoring}.`;
    const verb = this.#pending.size === 1 ? "is" : "are";
    return `${counted(this.#pending.size, "decision")} ${verb} not saved: ${saving}. This page keeps trying.`;
  }

  get status() {
    if (this.#pending.size) return this.#failures.saving ? "not saved" : "saving…";
    return this.#isScoring ? "saved; scoring…" : `saved in ${data.server.file}`;
  }

  get isAtRisk() {
    return this.#pending.size > 0;
  }

  isUnconfirmed(pair) {
    return this.#pending.has(pair);
  }

  write(changes) {
    for (const [pair, rows] of changes) {
      this.deleted.delete(pair);
      this.#pending.set(pair, rows);
      this.rows.set(pair, rows);
    }
    this.sync();
  }

  /** The text of a download, for when the file cannot be written. */
  export() {
    return writeSssom({ ...this.#table, rows: [...this.rows.values()].flat() });
  }

  /** Send what is pending, and fetch what has changed. It ends when nothing is pending, or on a failure. */
  sync() {
    this.#exchange ??= (async () => {
      do await this.#send();
      while (this.#pending.size && !this.#failures.saving);
      this.#exchange = null;
    })();
    return this.#exchange;
  }

  async #send() {
    const sent = new Map(this.#pending);
    const before = [this.#version, this.problem].join();
    try {
      const change = sent.size && { method: "POST", body: this.#describe(sent) };
      const signal = AbortSignal.timeout(SAVE_TIMEOUT_MS);
      const answer = await (await ask(`decisions?have=${this.#version}`, { ...change, signal })).json();
      for (const [pair, rows] of sent) if (this.#pending.get(pair) === rows) this.#pending.delete(pair);
      // The server scores while we read the rows.
      this.#rescore(answer.version);
      this.#adopt(answer, sent);
      this.#failures.saving = "";
    } catch (error) {
      this.#failures.saving = error.message;
    }
    if (sent.size || before !== [this.#version, this.problem].join()) this.#listeners.onChange();
  }

  /** The rows to drop, by their subject and object as the file has them, and those to put in their place. */
  #describe(changes) {
    const drop = [...changes.keys()].flatMap((pair) => [
      [pair.source.iri, pair.target.iri],
      ...(this.#saved.get(pair) ?? []).map((row) => [row.subject_id, row.object_id]),
    ]);
    return JSON.stringify({
      drop,
      put: writeSssom({ prefixes: {}, slots: {}, rows: [...changes.values()].flat() }),
    });
  }

  /** `text` is left out if we have this version. `sent` are the changes that led to it. */
  #adopt({ version, edit, text }, sent) {
    const before = this.#saved;
    if (text) {
      this.#table = readSssom(text);
      this.#saved = rowsByPair(this.#table.rows);
    }
    if (edit !== this.#edit)
      for (const [pair, rows] of before) if (decisionOf(rows).curated) this.deleted.set(pair, rows);
    for (const pair of this.deleted.keys())
      if (this.#saved.has(pair) || sent.has(pair) || this.#pending.has(pair)) this.deleted.delete(pair);
    [this.#version, this.#edit] = [version, edit];
    this.rows = new Map([...this.#saved, ...this.#pending]);
  }

  async #rescore(version) {
    if (this.#isScoring || scores.version === version) return;
    this.#isScoring = true;
    try {
      const fresh = await (await ask("scores")).json();
      this.#failures.scoring = "";
      this.#isScoring = false;
      this.#listeners.onScores(fresh);
    } catch (error) {
      this.#failures.scoring = `The scores are out of date: ${error.message}`;
      this.#isScoring = false;
    }
    if (version !== this.#version) this.#rescore(this.#version);
    this.#listeners.onChange();
  }
}
