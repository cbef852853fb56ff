// Which key or click does what, and the start.

const AUTHOR_ITEM = "twinmap:author";
const NARROW = matchMedia("(max-width: 900px)");

const stepView = (step) =>
  openView(views.names.at((views.names.indexOf(state.view) + step) % views.names.length));

function findPartner(side) {
  if (shown()) partnerFinder.open(loneEntity(shown()) ?? shown()[side]);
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
  ArrowRight: () => stepView(1),
  ArrowLeft: () => stepView(-1),
  Escape: () => inspect(null),
  n: nextUndecided,
  "/": () => byId("search").select(),
};
// These do not repeat, or a key held a little too long would decide pairs unseen.
const ACTS = {
  a: () => shown() && decide(decisions.acceptanceOf(shown())),
  e: () => decide("exact"),
  r: () => decide("wrong"),
  b: () => decide("broader"),
  s: () => decide("narrower"),
  l: () => decide("close"),
  x: () => decide("unmatched"),
  c: () => decide(""),
  u: undo,
  m: () => byId("comment").focus(),
  f: (event) => findPartner(event.shiftKey ? "target" : "source"),
  g: decideGroup,
  d: () => byId("download").click(),
  "?": () => byId("help").showModal(),
};

function onKey(event) {
  if (event.key === "Enter" && event.repeat) return event.preventDefault();
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || event.target.closest("dialog"))
    return;
  if (event.target.matches("input")) {
    const leaves = ["Enter", "Escape", event.target.type === "search" && "ArrowDown"].includes(event.key);
    if (leaves) byId("list").focus({ preventScroll: true });
    return;
  }
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const runner = /^[1-9]$/.test(key) && byId("facts").querySelectorAll(".runner")[key - 1];
  const action = runner ? () => runner.click() : (MOVES[key] ?? (!event.repeat && ACTS[key]));
  if (!action) return;
  event.preventDefault();
  action(event);
}

/** By the second click of a double click, another pair or another button lies under the pointer. */
function dropRepeatedClick(event) {
  if (event.detail < 2 || !event.target.closest("#verdicts, #facts button, #undo, .banner, dialog")) return;
  event.preventDefault();
  event.stopPropagation();
}

function toggleVerdict(button) {
  if (button.ariaPressed !== "true") return decide(button.dataset.verdict);
  if (button.dataset.verdict === "unmatched") inspect(alone(loneEntity(shown()) ?? shown().source));
  decide("");
}

function saveComment() {
  decisions.comment(byId("comment").pair, byId("comment").value.trim());
  drawStatus();
}

/** The name is a convenience, so a browser that stores nothing just asks for it again. */
function rememberAuthor() {
  const field = byId("author");
  const quietly = (action) => {
    try {
      action();
    } catch {}
  };
  quietly(() => (decisions.author = field.value = localStorage.getItem(AUTHOR_ITEM) ?? ""));
  field.oninput = () => {
    decisions.author = field.value.trim();
    quietly(() => localStorage.setItem(AUTHOR_ITEM, decisions.author));
  };
}

function connectFiles() {
  byId("rescue").onclick = downloadDecisions;
  byId("load").hidden = Boolean(data.server);
  byId("load").onclick = () => byId("file").click();
  byId("file").onchange = ({ target }) => loadDecisions(target.files[0]).then(() => (target.value = ""));
  setText("download-what", data.server ? "alignment" : "decisions");
  byId("download").onclick = data.server ? () => byId("formats").showModal() : downloadDecisions;
  const choice = ([format, name]) =>
    element(
      "button",
      { onclick: () => downloadAlignment(format) },
      name,
      element("span.faint", `.${format}`),
    );
  byId("format-choices").append(...(data.server?.formats ?? []).map(choice));
}

function start() {
  for (const id of ["search", "low", "high"]) byId(id).oninput = followFilter;
  for (const button of byId("verdicts").children) button.onclick = () => toggleVerdict(button);
  for (const title of byId("columns").children)
    title.onclick = () => (views.sortBy(state.view, title.dataset.sort), openView(state.view));
  byId("comment").onchange = saveComment;
  byId("back").onclick = () => (byId("list").focus({ preventScroll: true }), inspect(null));
  byId("undo").onclick = undo;
  byId("decide-all").onclick = decideGroup;
  byId("show-help").onclick = ACTS["?"];
  byId("show-disputes").onclick = () => openView("Disputed");
  byId("keep-browser").onclick = () => settleDisputes("browser");
  byId("keep-file").onclick = () => settleDisputes("file");
  byId("put-back").onclick = putBack;
  byId("leave-out").onclick = () => (store.deleted.clear(), drawStatus());
  byId("overview").open = !NARROW.matches || !scores.lists.get("Mappings").length;
  addEventListener("keydown", onKey);
  addEventListener("click", dropRepeatedClick, { capture: true });
  addEventListener("beforeunload", (event) => {
    if (document.activeElement === byId("comment")) saveComment();
    if (store.isAtRisk) event.preventDefault();
  });
  rememberAuthor();
  connectFiles();
  drawHeading();
  drawOverview();
  const firstChoices = [QUEUE, "Mappings", "Near misses", "Unmapped in source"];
  openView(firstChoices.find((name) => views.members(name).length) ?? "Mappings");
  byId("list").focus({ preventScroll: true });
}

start();
