// All the editors on the page. It keeps them in step with the server, and keeps their drafts through a reload.
//
// The server draws the page, and marks three kinds of part. A `data-view` holds no box, and is replaced when it
// differs. A `data-at` is an editor, and is never replaced or moved. A `data-list` holds editors that come and go.

import { Editor, keyOf } from "./editor.js";

const byKey = new Map();
const drawn = new Map(); // each view's HTML, as it came from the server
const STORE = `review ${document.body.dataset.page}`;

export const editors = () => [...byKey.values()];
export const editorAt = (key) => byKey.get(key);

export function editorOf(element) {
  const holder = element.closest?.("[data-at]");
  return holder && byKey.get(keyOf(holder));
}

export function adopt(element) {
  const editor = new Editor(element);
  byKey.set(editor.key, editor);
  return editor;
}

export function drop(editor) {
  byKey.delete(editor.key);
  editor.element.remove();
}

export function start() {
  for (const view of document.querySelectorAll("[data-view]")) drawn.set(view.id, view.innerHTML);
  document.querySelectorAll("[data-at]").forEach(adopt);
  JSON.parse(ifAllowed(() => sessionStorage.getItem(STORE)) ?? "[]").forEach(restore);
}

// Bring the page up to date with a newer copy of itself.
export function update(page) {
  page.querySelectorAll("[data-view]").forEach(updateView);
  const fresh = new Map([...page.querySelectorAll("[data-at]")].map((element) => [keyOf(element), element]));
  for (const editor of editors()) updateEditor(editor, fresh.get(editor.key));
  for (const list of page.querySelectorAll("[data-list]")) addNewRows(list);
}

function updateView(fresh) {
  const view = document.getElementById(fresh.id);
  if (!view || drawn.get(fresh.id) === fresh.innerHTML || view === document.activeElement) return;
  drawn.set(fresh.id, fresh.innerHTML);
  view.innerHTML = fresh.innerHTML;
}

function updateEditor(editor, fresh) {
  editor.saved = fresh ? JSON.parse(fresh.dataset.saved) : null;
  editor.settle();
  const captions = editor.element.querySelectorAll("[data-caption]");
  fresh?.querySelectorAll("[data-caption]").forEach((caption, n) => { captions[n].textContent = caption.textContent; });
  const canBeUndone = editor.element.querySelector(".undo");
  if (editor.deletion && !canBeUndone) drop(editor);
}

function addNewRows(fresh) {
  const list = document.getElementById(fresh.id);
  let above = null;
  for (const row of list ? [...fresh.children] : []) {
    if (!byKey.has(keyOf(row))) {
      if (above) above.after(row);
      else list.prepend(row);
      adopt(row);
    }
    const { element } = byKey.get(keyOf(row));
    if (element.parentNode === list) above = element;
  }
}

// Drafts, and deletions that can be undone, last as long as the tab.
export function store() {
  const worthKeeping = editors().filter((editor) => editor.isDraft || editor.isSaving || editor.removed);
  const records = worthKeeping.map(({ key, typed, base, deletion, removed, element }) => ({
    key, typed, base, deletion, removed,
    line: element.querySelector("#line")?.value,
    file: element.querySelector("#file")?.value,
    html: element.outerHTML,
    list: element.parentNode.id,
    position: [...element.parentNode.children].indexOf(element),
  }));
  ifAllowed(() => sessionStorage.setItem(STORE, JSON.stringify(records)));
}

// A browser can be set to store nothing. It still asks before a page with a draft is left.
function ifAllowed(useStorage) {
  try {
    return useStorage();
  } catch {
    return null;
  }
}

function restore(record) {
  const editor = byKey.get(record.key) ?? restoreRow(record);
  const { typed, base, deletion, removed } = record;
  Object.assign(editor, { typed, base, deletion, removed, problem: "This was typed before the page was loaded again." });
  if (record.line) editor.element.querySelector("#line").value = record.line;
  if (record.file) editor.element.querySelector("#file").value = record.file;
  editor.settle();
}

function restoreRow({ html, list, position }) {
  const row = new DOMParser().parseFromString(html, "text/html").body.firstElementChild;
  const holder = document.getElementById(list) ?? document.getElementById("strays");
  row.dataset.saved = "null";
  holder.insertBefore(row, holder.children[position] ?? null);
  return adopt(row);
}
