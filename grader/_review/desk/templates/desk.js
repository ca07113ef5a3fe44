// The page's keys and clicks.

import { whenIdle } from "./connection.js";
import { editorAt, editorOf, editors, start } from "./editors.js";
import { addRow, confirmVersion, discard, draw, insist, refresh, remove, save, undo, updateReports } from "./saving.js";

const $ = (id) => document.getElementById(id);
const main = document.querySelector("main");
const BUTTONS = { save: insist, discard, delete: remove, undo, confirm: confirmVersion, publish: updateReports };

// Typing

addEventListener("input", ({ target }) => {
  const editor = editorOf(target);
  if (editor?.boxes.includes(target)) editor.problem = "";
  if (target.id === "text") stopReusing();
  if (target.id === "line" || target.id === "file") showChosenLine();
  draw();
});

addEventListener("change", ({ target }) => {
  if (target.id === "reuse") reuse(target.value);
  else if (target.id === "section") showSection();
  else if (target.matches("select, [type=checkbox]")) save(editorOf(target));
});

addEventListener("focusout", ({ target, relatedTarget }) => {
  const editor = editorOf(target);
  if (editor?.boxes.includes(target) && !editor.boxes.includes(relatedTarget)) save(editor);
});

// Adding a row

const randomId = () => crypto.randomUUID().slice(0, 8);

function describeRow(form) {
  switch (form.id) {
    case "new-comment": {
      const [line, file] = [$("line").value, chosenFile()];
      const ofFile = $("file").length > 1 ? ` of ${file.text}` : "";
      return { name: randomId(), line, file: file.value, caption: line ? `Line ${line}${ofFile}` : "Overall" };
    }
    case "new-line": {
      const title = $("line-title").value.trim();
      return { name: title, caption: `${title}, out of` };
    }
    case "new-override":
      return { name: "" };
    default:
      return { name: randomId() };
  }
}

addEventListener("submit", (event) => {
  event.preventDefault();
  const form = editorOf(event.target);
  if (!form.isDraft) return form.boxes[0].focus(); // Enter was pressed twice
  if (!form.element.reportValidity()) return;
  addRow(form, describeRow(form.element));
  if (form.element.id === "new-comment") {
    $("line").value = "";
    showChosenLine();
    stopReusing();
  }
  // The keyboard stays in a box, so that the next letters are text and not shortcuts.
  const next = form.element.id === "new-override" ? $("override").querySelector("textarea") : form.boxes[0];
  next.focus();
  next.scrollIntoView({ block: "nearest" });
});

// Reusing a comment adds it to the draft. Going on through the list swaps only what was added.

let beforeReuse = null;

function reuse(text) {
  beforeReuse ??= $("text").value;
  $("text").value = [beforeReuse.trimEnd(), text].filter(Boolean).join("\n");
  draw();
}

function stopReusing() {
  beforeReuse = null;
  $("reuse").value = "";
}

// The program, and the list

const chosenFile = () => $("file").selectedOptions[0] ?? $("file").options[0];

function showChosenLine() {
  const { anchor, lines } = chosenFile().dataset;
  $("line").max = lines;
  document.querySelector(".chosen")?.classList.remove("chosen");
  $(anchor + $("line").value)?.classList.add("chosen");
}

function showSection() {
  const section = $("section").value;
  for (const row of $("rows").rows) row.hidden = Boolean(section) && row.dataset.section !== section;
}

document.addEventListener("updated", () => $("section") && showSection());

// Leaving

// Follow a link once everything is saved. Meanwhile nothing can be typed, as it would be meant for the next page.
async function leaveFor(address) {
  document.activeElement.blur();
  main.inert = true;
  await whenIdle();
  const drafts = editors().filter((editor) => editor.isDraft);
  if (!drafts.length) return location.assign(address);
  main.inert = false;
  for (const editor of drafts) editor.problem ||= "This has not been added yet. Add it or discard it, and then go on.";
  draw();
  bringIntoView(drafts[0]);
}

function bringIntoView({ element }) {
  element.closest("details")?.setAttribute("open", "");
  element.scrollIntoView({ block: "center" });
}

addEventListener("beforeunload", (event) => {
  if (editors().some((editor) => editor.isDraft || editor.isSaving)) event.preventDefault();
});

// A file is fetched once what it should hold has been saved.
async function openWhenSaved(address) {
  await whenIdle();
  window.open(address);
}

addEventListener("click", (event) => {
  const { target } = event;
  const [line, button, link] = [".source [id^=line-]", "[data-do]", "a[href]"].map((each) => target.closest(each));
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey);
  if (line && getSelection().isCollapsed) {
    $("line").value = line.id.split("-").at(-1);
    $("file").value = line.closest("[data-module]").dataset.module;
    showChosenLine();
    $("text").focus();
    draw();
  } else if (target.id === "take-time") {
    const editor = editorAt(JSON.stringify(["handed_in", ""]));
    editor.typed = { value: target.value };
    insist(editor);
  } else if (button && event.detail < 2) { // the second click of two may land on what has taken the button's place
    if (button.dataset.do === "discard" && button.closest("#new-comment")) stopReusing();
    BUTTONS[button.dataset.do](editorOf(button));
  } else if (link?.matches("[data-leaves]") && isPlain) {
    event.preventDefault();
    leaveFor(link.href);
  } else if (link?.target && isPlain && editors().some((editor) => editor.isSaving)) {
    event.preventDefault();
    openWhenSaved(link.href);
  }
});

// Keys

function pressInBox(event, box) {
  const editor = editorOf(box);
  const withControl = event.ctrlKey || event.metaKey;
  if (event.key === "Escape") box.blur();
  if (event.key !== "Enter" || !editor) return;
  if (withControl) {
    event.preventDefault();
    if (editor.isConflict) return; // that takes a choice
    insist(editor);
  } else if (!editor.isForm && box.matches("input")) {
    editor.problem = "";
    box.blur();
  }
}

function pressShortcut(event) {
  const controls = [...document.querySelectorAll("[data-key]")];
  const control = controls.find((each) => each.dataset.key === event.key && each.offsetParent);
  if (!control) return;
  event.preventDefault();
  if (control.href) return control.click();
  const boxes = [...control.querySelectorAll("input")];
  const box = boxes.find((each) => !each.value) ?? boxes[0] ?? control;
  box.focus();
  if (box.matches("input")) box.select();
}

addEventListener("keydown", (event) => {
  if (event.isComposing || main.inert) return;
  const box = event.target.closest("input, textarea, select");
  if (box) pressInBox(event, box);
  else if (!(event.ctrlKey || event.metaKey || event.altKey || event.repeat)) pressShortcut(event);
});

// Starting

// The file may have been changed in an editor, or by another `grader review`.
addEventListener("focus", (event) => event.target === window && refresh());
addEventListener("pageshow", (event) => {
  main.inert = false;
  if (event.persisted) refresh();
});

start();
draw();
main.hidden = false; // only now, so that nothing is typed into a box that has yet to be filled
if ($("code")) {
  showChosenLine();
  const firstMistake = document.querySelector("#code .marked");
  if (firstMistake) $("code").scrollTop = firstMistake.offsetTop - $("code").clientHeight / 2;
}
if (location.hash) $(location.hash.slice(1))?.scrollIntoView();
const restored = editors().find((editor) => editor.isDraft);
if (restored) bringIntoView(restored);
