// What the teacher can do to an editor, and what the page says of it all.

import { fetchStamp, fetchThisPage, inTurn, isBusy, isLastInQueue, post } from "./connection.js";
import { setText } from "./editor.js";
import { adopt, drop, editorAt, editors, store, update } from "./editors.js";

const $ = (id) => document.getElementById(id);
const LOOK_MS = 3000;
const otherTabs = new BroadcastChannel(location.pathname.split("/")[1]);
const viewing = JSON.parse(document.body.dataset.viewing);

let lastWord = { text: "" }; // on the latest action
let actions = 0; // that are not over
let released = Promise.resolve();

// What is shown is worked out afresh each time, so "Saved." cannot stand beside something that is not.
function status() {
  const drafts = editors().filter((editor) => editor.isDraft);
  const refused = drafts.find((editor) => editor.complaint);
  if (actions) return { text: lastWord.doing ?? "Saving…" };
  if (refused) return { text: `Not saved: ${refused.complaint}`, tone: "bad" };
  if (drafts.length && lastWord.tone !== "bad") return { text: "Not saved yet." };
  return lastWord;
}

export function draw() {
  for (const editor of editors()) editor.draw();
  const { text, tone } = status();
  setText($("status"), text);
  $("status").className = tone ?? "";
  document.body.setAttribute("aria-busy", isBusy() || actions > 0);
  store();
}

// Nothing may move while a button of the mouse is down, or the click would end on something else.
addEventListener("pointerdown", ({ target }) => {
  if (target.closest("select")) return; // its list swallows the release
  released = new Promise((resolve) => {
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => setTimeout(resolve), { once: true });
    setTimeout(resolve, 2000);
  });
});

async function catchUp() {
  if (!isLastInQueue()) return; // whatever follows will catch up too
  const page = await fetchThisPage();
  await released;
  const differs = (fact) => page.body.dataset[fact] !== document.body.dataset[fact];
  $("regraded").hidden = !differs("result");
  if (!differs("viewing")) update(page);
  if (lastWord.isOutOfDate) lastWord = { text: "" };
  document.dispatchEvent(new Event("updated"));
}

export async function refresh() {
  const done = inTurn(catchUp);
  document.body.setAttribute("aria-busy", true);
  await done.catch((error) => {
    if (lastWord.tone !== "bad") lastWord = { text: `This page may be out of date. ${error.message}`, tone: "bad", isOutOfDate: true };
  });
  draw();
}

otherTabs.addEventListener("message", refresh);

// Nothing tells of a save that ends after its tab has been reloaded or closed, or of one made in an editor.
let lastStamp = null;
setInterval(async () => {
  if (document.hidden || isBusy()) return;
  const stamp = await fetchStamp().catch(() => lastStamp);
  if (stamp === lastStamp) return;
  lastStamp = stamp;
  refresh();
}, LOOK_MS);

// `outcome` is a promise of what to say.
async function act(outcome, doing) {
  actions++;
  lastWord = { text: "", doing };
  document.body.setAttribute("aria-busy", true);
  released.then(draw);
  lastWord = await outcome.catch((error) => ({ text: error.message, tone: "bad" }));
  otherTabs.postMessage("changed");
  await refresh();
  actions--;
  draw();
}

async function send(editor, value) {
  const request = (change) => post("change", { ...change, ...viewing }).finally(() => released);
  const failure = await editor.send(value, inTurn, request);
  if (!failure) return { text: "Saved.", tone: "good" };
  return editor.isDraft ? { text: "" } : { text: failure, tone: "bad" }; // a draft says for itself what is wrong
}

// Save what is typed, unless it is waiting for the teacher to decide.
export function save(editor) {
  if (editor.isForm) return;
  if (editor.isDraft && !editor.complaint) return act(send(editor, editor.typed));
  editor.settle();
  released.then(draw);
}

// Save what is typed, whatever has been said against it.
export function insist(editor) {
  if (editor.isForm) return editor.element.requestSubmit();
  if (editor.isConflict) editor.base = editor.saved;
  if (editor.isDraft) act(send(editor, editor.typed));
}

export function discard(editor) {
  if (editor.saved === null && !editor.isForm) drop(editor);
  else editor.discard();
  draw();
}

export function remove(editor) {
  if (editor.deletion) return;
  if (editor.isConflict) editor.base = editor.saved; // the teacher has been shown it
  act(send(editor, null));
}

export function undo(editor) {
  if (!editor.deletion || editor.isSaving) return;
  editor.deletion = "";
  insist(editor);
}

// What a form holds becomes a row at once, so the form is free for the next thing while the row is saved.
export function addRow(form, { name, caption, line, file }) {
  const row = form.element.querySelector("template").content.firstElementChild.cloneNode(true);
  const key = JSON.stringify([JSON.parse(row.dataset.at)[0], name]);
  Object.assign(row.dataset, { at: key }, line && { line, file });
  if (caption) row.querySelector("[data-caption]").textContent = caption;
  const known = editorAt(key);
  const editor = known ?? adopt($(form.element.dataset.adds).appendChild(row));
  Object.assign(editor, { typed: form.typed, base: null, deletion: "", removed: null, problem: "" });
  form.discard();
  save(editor);
}

export function confirmVersion() {
  act(inTurn(() => post("confirm", viewing)).then(() => ({ text: "Saved.", tone: "good" })));
}

export function updateReports() {
  const said = (lines) => ({ text: lines.join("\n"), tone: "good" });
  act(inTurn(() => post("publish", {})).then(said), "Writing the reports…");
}
