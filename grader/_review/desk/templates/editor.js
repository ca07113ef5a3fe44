// The boxes of one field, and how they stand to the review file.
//
// An editor knows three things: what the file holds (`saved`), what the teacher began from (`base`), and what is
// in the boxes (`typed`). Each is an object of texts, and null stands for a row that the file does not have.
// The boxes follow the file only while nothing has been typed in them.

const tidy = (text = "") => text.replace(/\r\n?/g, "\n").trim();

function same(one, other) {
  const names = Object.keys({ ...one, ...other });
  return names.every((name) => tidy(one?.[name]) === tidy(other?.[name]));
}

export const keyOf = (element) => JSON.stringify(JSON.parse(element.dataset.at));

export class Editor {
  problem = ""; // why what is typed has not been saved
  deletion = ""; // for a deleted row, which stays in its place: what to say of it
  removed = null; // what the server needs to undo the deletion
  #unanswered = []; // the values that have been sent

  constructor(element) {
    this.element = element;
    this.key = keyOf(element);
    this.boxes = [...element.querySelectorAll("[name]")];
    this.isForm = element.matches("form"); // it only adds rows, and is never saved itself
    this.saved = this.base = JSON.parse(element.dataset.saved);
    this.typed = this.saved;
  }

  get typed() {
    const textOf = (box) => (box.type !== "checkbox" ? box.value : box.checked ? "yes" : "");
    return Object.fromEntries(this.boxes.map((box) => [box.name, textOf(box)]));
  }

  set typed(values) {
    for (const box of this.boxes) {
      const text = values?.[box.name] ?? "";
      if (box.type === "checkbox") box.checked = Boolean(text);
      else if (!text || tidy(box.value) !== tidy(text)) setKeepingSelection(box, text);
    }
  }

  get isSaving() {
    return this.#unanswered.length > 0;
  }

  // Whether the boxes hold something that has been neither saved nor sent.
  get isDraft() {
    if (this.deletion) return false;
    if (this.isSaving) return this.#unanswered.at(-1) !== null && !same(this.typed, this.#unanswered.at(-1));
    return !same(this.typed, this.base) || (!this.isForm && this.base === null);
  }

  get isConflict() {
    return this.isDraft && !this.isSaving && !same(this.saved, this.base);
  }

  // `request` sends a change and gives the server's answer. It is called by `inTurn`, when `base` is up to date.
  async send(value, inTurn, request) {
    this.#unanswered.push(value);
    this.problem = "";
    return inTurn(async () => {
      try {
        const place = { line: Number(this.element.dataset.line) || null, file: this.element.dataset.file };
        this.#take(value, await request({ at: JSON.parse(this.key), value, was: this.base, ...place, undone: this.removed }));
      } catch (error) {
        this.problem = error.message;
      }
      this.#unanswered.shift();
      const failure = this.problem;
      this.settle();
      return failure;
    });
  }

  #take(sent, answer) {
    this.saved = answer.saved;
    if (answer.is_conflict) {
      this.problem = sent ? "This was changed in another tab, or in the file." : "It was not deleted, as it has just been changed elsewhere.";
      return;
    }
    if (sent === null) {
      const marks = Object.keys(answer.removed?.marks ?? {}).length;
      this.deletion = marks ? `Deleted, with ${marks} ${marks === 1 ? "mark" : "marks"}.` : "Deleted.";
      if (same(this.typed, null)) this.typed = this.base;
    } else if (same(this.typed, sent)) {
      this.typed = answer.saved; // as the file spells it
    }
    [this.base, this.removed, this.problem] = [answer.saved, answer.removed, ""];
  }

  // Follow the file, if that loses nothing.
  settle() {
    if (this.isSaving || this.isForm) return;
    const agrees = this.saved !== null && same(this.typed, this.saved);
    if (this.isDraft && !agrees) return;
    if (this.saved !== null) [this.typed, this.deletion, this.removed] = [this.saved, "", null];
    else this.deletion ||= "Deleted elsewhere.";
    [this.base, this.problem] = [this.saved, ""];
  }

  discard() {
    [this.typed, this.base, this.problem] = [this.saved, this.saved, ""];
  }

  // Why the draft is waiting for the teacher, if it is.
  get complaint() {
    if (!this.isConflict) return this.isDraft ? this.problem : "";
    if (this.saved === null) return "This was deleted in another tab, or in the file.";
    const theirs = same(this.saved, null) ? "is now empty" : `now says “${Object.values(this.saved).join(": ")}”`;
    return `This was changed in another tab, or in the file, and ${theirs}.`;
  }

  draw() {
    const { element, complaint, isConflict } = this;
    element.dataset.state = this.isSaving ? "saving" : this.deletion ? "deleted" : this.isDraft ? "draft" : "saved";
    for (const box of this.boxes) {
      box.readOnly = Boolean(this.deletion) || this.#unanswered.includes(null);
      box.setAttribute("aria-invalid", Boolean(complaint));
    }
    element.querySelector(".problem").hidden = !complaint;
    setText(element.querySelector(".problem span"), complaint && `Not saved: ${complaint}`);
    setText(element.querySelector("[data-do=save]"), isConflict ? "Save mine" : this.isForm ? "Add it" : "Save");
    setText(element.querySelector("[data-do=discard]"), isConflict ? "Discard mine" : "Discard");
    setText(element.querySelector(".undo span"), this.deletion);
  }
}

export function setText(element, text) {
  if (element && element.textContent !== text) element.textContent = text;
}

// Tab selects a box's text, so that typing replaces it. That must still be so after the box has been updated.
function setKeepingSelection(box, text) {
  if (box.value === text) return;
  const isAllSelected = box === document.activeElement && box.selectionStart === 0 && box.selectionEnd === box.value.length;
  box.value = text;
  if (isAllSelected) box.select();
}
