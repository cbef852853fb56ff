// The state of the review, and what keys and clicks do to it.

const decisions = new Decisions(draw);
const list = new PairList(decisions, move);
// The mappings open with the most doubtful; what was left out, with the most promising.
const views = data.views.map(([name, places]) => {
  const members = places.map((place) => pairs[place]);
  return { name, members: () => members, sort: "confidence", order: members[0]?.mapped ? 1 : -1 };
});
views.push({ name: "Decided", members: () => decisions.pairs(), sort: "source", order: 1 });
const state = { view: views[0].members().length ? views[0] : views.at(-2), band: null, inspected: null };

const shown = () => state.inspected ?? list.current;

function refill() {
  list.fill(state.view.members(), { ...state.view, query: byId("search").value, band: state.band });
  move(0);
}

function move(place) {
  list.moveTo(place);
  inspect(null);
}

/** Show a pair that need not be in the list, such as a runner-up; or with null, the list's own. */
function inspect(pair) {
  state.inspected = pair;
  draw();
  byId("detail").scrollTop = 0;
}

function decide(verdict) {
  if (!shown()) return;
  decisions.set(shown(), verdict);
  move(list.place + (verdict && !state.inspected ? 1 : 0));
}

function undo() {
  const pair = decisions.undo();
  if (list.pairs.includes(pair)) move(list.pairs.indexOf(pair));
  else if (pair) inspect(pair);
}

function nextUndecided() {
  const later = list.pairs.findIndex((pair, place) => place > list.place && !decisions.of(pair));
  const place = later < 0 ? list.pairs.findIndex((pair) => !decisions.of(pair)) : later;
  if (place >= 0) move(place);
}

function openView(number) {
  state.view = views.at(number % views.length);
  refill();
}

function chooseBand(band) {
  state.band = band === state.band ? null : band;
  const fits = (view) => view.members().some((pair) => bandOf(pair) === band);
  if (state.band !== null && !fits(state.view)) state.view = views.find(fits) ?? state.view;
  refill();
}

function sortBy(sort) {
  Object.assign(state.view, { sort, order: sort === state.view.sort ? -state.view.order : 1 });
  refill();
}

function save() {
  download("decisions.sssom.tsv", toSssom(decisions.rows()));
}

function draw() {
  const decided = decisions.pairs();
  const accepted = decided.filter((pair) => decisions.of(pair) === "accepted").length;
  byId("progress").textContent =
    `${formatCount(accepted)} accepted, ${formatCount(decided.length - accepted)} rejected`;
  byId("warning").hidden = !decisions.unsaved;
  byId("count").textContent =
    `${formatCount(list.pairs.length && list.place + 1)} of ${formatCount(list.pairs.length)}`;
  byId("band").hidden = state.band === null;
  byId("band").textContent = `${bandName(state.band)} ×`;
  byId("histogram")
    .querySelectorAll("button")
    .forEach((bar, band) => (bar.ariaPressed = band === state.band));
  views.forEach((view, number) => {
    const tab = byId("views").children[number];
    tab.ariaPressed = view === state.view;
    tab.lastChild.textContent = formatCount(view.members().length);
  });
  for (const column of byId("columns").children) {
    column.dataset.order = column.dataset.sort === state.view.sort ? state.view.order : "";
  }
  list.draw();
  drawDetail(shown(), decisions, { decide, inspect, back: state.inspected && (() => inspect(null)) });
}

const MOVES = {
  j: () => move(list.place + 1),
  k: () => move(list.place - 1),
  ArrowDown: () => move(list.place + 1),
  ArrowUp: () => move(list.place - 1),
  PageDown: () => move(list.place + list.rowsInSight),
  PageUp: () => move(list.place - list.rowsInSight),
  Home: () => move(0),
  End: () => move(Infinity),
  ArrowRight: () => openView(views.indexOf(state.view) + 1),
  ArrowLeft: () => openView(views.indexOf(state.view) - 1),
  Escape: () => inspect(null),
  n: nextUndecided,
  "/": () => byId("search").select(),
};
// These do not repeat, or a key held a little too long would decide pairs unseen.
const ACTS = {
  a: () => decide("accepted"),
  r: () => decide("rejected"),
  c: () => decide(""),
  u: undo,
  d: save,
};

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.target === byId("search")) {
    if (["Enter", "Escape", "ArrowDown"].includes(event.key)) byId("list").focus();
    return;
  }
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const runner = /^[1-9]$/.test(key) && byId("detail").querySelectorAll(".runner")[key - 1];
  const action = runner ? () => runner.click() : (MOVES[key] ?? (!event.repeat && ACTS[key]));
  if (!action) return;
  event.preventDefault();
  action();
}

function start() {
  byId("names").textContent = data.names.join(" ↔ ");
  document.title = `${data.names.join(" ↔ ")} · twinmap`;
  byId("summary").append(...data.summary.map((line) => element("li", line)));
  byId("views").append(
    ...views.map((view, number) =>
      element("button", { onclick: () => openView(number) }, `${view.name} `, element("span.faint")),
    ),
  );
  for (const column of byId("columns").children) column.onclick = () => sortBy(column.dataset.sort);
  byId("search").oninput = refill;
  byId("band").onclick = () => chooseBand(null);
  byId("download").onclick = save;
  addEventListener("keydown", onKey);
  addEventListener("beforeunload", (event) => decisions.unsaved && event.preventDefault());
  drawHistogram(new Set(views.slice(0, -1).flatMap((view) => view.members())), chooseBand);
  refill();
  byId("list").focus({ preventScroll: true });
}

start();
