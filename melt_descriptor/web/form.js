// Sends the form once, shows how far it is, and ends with the results or an error in the form's own words.
"use strict";

const byId = (id) => document.getElementById(id);
const form = document.querySelector("form");
const fields = [...form.querySelectorAll("input")];
const bar = document.querySelector("progress");
const FAILURES = {
  0: "The connection to the server was lost. It may have stopped, or the files may be larger than it accepts.",
  403: "The server takes no requests from this address. Open the form at the address that it printed.",
  413: "These files are larger than this server accepts. Try them compressed with gzip.",
  503: "The server is too busy, or is stopping. Try again in a while.",
};

const titleOf = (field) => field.closest("label").querySelector("span").textContent;

/** Advice that names an option is for the command line. */
const withoutOptions = (text) => text.replace(/; [^;\n]*(?<![\w-])--[a-z][^;\n]*/g, "");

/** The server starts a message with the field's name, and perhaps the file's. */
function inOwnWords(message) {
  const named = (field) => `${titleOf(field)} (${field.files[0]?.name ?? "none"})`;
  const culprit = fields.find(({ name }) => new RegExp(`^${name}[:/]`).test(message));
  let text = withoutOptions(message.trim());
  if (culprit) text = named(culprit) + text.slice(text.indexOf(": "));
  for (const field of fields)
    text = text.replaceAll(`${field.name}/${field.files[0]?.name}`, () => field.files[0].name);
  for (const field of fields) field.ariaInvalid = field === culprit;
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}

function show(part) {
  for (const id of ["progress", "error", "result"]) byId(id).hidden = id !== part;
  form.querySelector("fieldset").disabled = part === "progress";
  if (part) byId(part).scrollIntoView({ block: "nearest" });
}

function showResult({ summary, files, folder }) {
  const [headline, ...rest] = withoutOptions(summary).split("\n");
  byId("headline").textContent = headline;
  byId("summary").textContent = rest.join("\n");
  for (const link of document.querySelectorAll("[data-file]")) {
    link.href = folder + link.dataset.file;
    (link.closest("li") ?? link).hidden = !files.includes(link.dataset.file);
  }
  show("result");
  byId("headline").focus();
}

function showError(text) {
  byId("error").textContent = text;
  show("error");
}

function send() {
  const [request, body, started] = [new XMLHttpRequest(), new FormData(form), Date.now()];
  const tick = () => (byId("elapsed").textContent = `${Math.floor((Date.now() - started) / 1000)} s so far.`);
  const clock = setInterval(tick, 1000);
  request.upload.onprogress = ({ loaded, total }) => Object.assign(bar, { max: total, value: loaded });
  request.upload.onload = () => {
    byId("stage").textContent = "Matching…";
    bar.removeAttribute("value");
  };
  request.onload = request.onerror = () => {
    if (request.status === 200) showResult(JSON.parse(request.responseText));
    else showError(FAILURES[request.status] ?? inOwnWords(request.responseText));
  };
  request.onabort = () => (show(null), form.querySelector("button").focus());
  request.onloadend = () => clearInterval(clock);
  byId("cancel").onclick = (event) => event.detail < 2 && request.abort();
  byId("stage").textContent = "Uploading…";
  bar.value = 0;
  for (const field of fields) field.ariaInvalid = false;
  tick();
  show("progress");
  request.open("POST", "form");
  request.send(body);
}

form.onsubmit = (event) => {
  event.preventDefault();
  if (byId("progress").hidden) send();
};
