// Sends each change, and then fetches the page again. What is being typed elsewhere is kept.

const $ = (id) => document.getElementById(id);
let queue = Promise.resolve();
let released = Promise.resolve();
let waiting = 0;
let swapping = false;

function say(text, isError = false) {
  $("status").textContent = text;
  $("status").classList.toggle("bad", isError);
}

async function post(url, body) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(body) }).catch(() => {
    throw new Error("`grader review` is not running. Start it again, with the same --port.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}

function valueOf(field) {
  if (field.type === "checkbox") return field.checked || null;
  if (!field.value.trim()) return null;
  return field.type === "number" ? field.valueAsNumber : field.value.trim();
}

const fields = () => [...document.querySelectorAll("main :is(input, textarea)")];
const isDirty = (field) => field.type !== "checkbox" && field.value !== field.defaultValue;

async function refresh() {
  const response = await fetch(location.href);
  if (!response.ok) throw new Error(await response.text());
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  await released; // or a click would begin on one element and end on another
  const [drafts, open] = [fields().filter(isDirty), [...document.querySelectorAll("details[open]")]];
  const [focused, top] = [document.activeElement, $("code")?.scrollTop];
  const caret = [focused.selectionStart, focused.selectionEnd];
  swapping = true;
  document.querySelector("main").replaceWith(page.querySelector("main"));
  for (const draft of drafts) $(draft.id)?.replaceWith(draft);
  for (const { id } of open) $(id)?.setAttribute("open", "");
  if (top) $("code").scrollTop = top;
  $(focused.id)?.focus({ preventScroll: true });
  if (Number.isInteger(caret[0])) $(focused.id)?.setSelectionRange(...caret);
  swapping = false;
}

// One at a time, as each says what it expects to find.
function send(control, fill, saved = () => {}) {
  const student = "own" in control.dataset && { student: JSON.parse($("student").dataset.file), version: $("student").dataset.version };
  waiting++;
  say("Saving…");
  queue = queue.then(async () => {
    const step = { ...JSON.parse(control.dataset.step), value: null };
    fill(step);
    try {
      await post("change", { step, ...student });
    } catch (error) {
      say(`Not saved: ${error.message}`, true);
      return false;
    }
    saved(step);
    await refresh().then(() => say("Saved."), (error) => say(`Saved, but ${error.message}`, true));
    return true;
  }).finally(() => waiting--);
}

addEventListener("change", ({ target }) => {
  if (target.id === "reuse") {
    $("text").value = target.value;
  } else if (target.id === "section") {
    for (const row of $("class").tBodies[0].rows) row.hidden = Boolean(target.value) && row.dataset.section !== target.value;
  } else if (target.dataset.step && target.matches("select, [type=checkbox]")) {
    send(target, (step) => { step.value = valueOf(target); });
  }
});

// "Saved." is not true of what is being typed now.
addEventListener("input", () => $("status").textContent === "Saved." && say(""));

addEventListener("focusout", ({ target }) => {
  if (swapping || !target.dataset?.step || !target.matches("input, textarea") || !isDirty(target)) return;
  if (!target.checkValidity()) return say(`Not saved: ${target.validationMessage}`, true);
  const [value, typed] = [valueOf(target), target.value];
  send(target, (step) => { step.value = value; }, (step) => {
    target.defaultValue = typed;
    target.dataset.step = JSON.stringify({ ...step, was: value });
  });
});

addEventListener("pointerdown", () => {
  released = new Promise((resolve) => {
    addEventListener("pointerup", () => setTimeout(resolve), { once: true });
    setTimeout(resolve, 1000);
  });
});

addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.dataset.sending) return;
  form.dataset.sending = "yes";
  const values = Object.fromEntries([...form.elements].filter((each) => each.name).map((each) => [each.name, valueOf(each)]));
  if (values.line) values.code = JSON.parse($(`line-${values.line}`).dataset.code);
  send(form, (step) => {
    step.value = "key" in values ? values.value : values;
    if ("key" in values) step.place.push(values.key);
  }, () => {
    for (const { id } of form.elements) {
      if (id) $(id).value = "";
      if (id) $(id).blur();
    }
  });
  queue.then(() => delete form.dataset.sending);
});

addEventListener("click", (event) => {
  const { target } = event;
  const [line, button, link] = ["[data-line]", "button[data-step]", "a[href]:not([href^='#'])"].map((each) => target.closest(each));
  if (line && getSelection().isCollapsed) {
    document.querySelector(".chosen")?.classList.remove("chosen");
    line.classList.add("chosen");
    $("line").value = line.dataset.line;
    $("text").focus();
  } else if (button) {
    send(button, () => {}, () => button.blur());
  } else if (link && waiting) {
    event.preventDefault();
    queue.then((saved) => saved && location.assign(link.href));
  } else if (target.id === "publish") {
    say("Writing the reports…");
    queue.then(() => post("publish", {})).then(say, (error) => say(error.message, true));
  }
});

addEventListener("keydown", (event) => {
  const typing = event.target.closest("input, textarea, select");
  if (typing && event.key === "Escape") typing.blur();
  if (typing && event.key === "Enter" && (event.ctrlKey || event.metaKey)) typing.form ? typing.form.requestSubmit() : typing.blur();
  if (typing?.matches("input") && !typing.form && event.key === "Enter") typing.blur();
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  const control = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === event.key);
  if (!control) return;
  event.preventDefault();
  if (control.href) control.click();
  else ([...control.querySelectorAll("input")].find((each) => !each.value) ?? control.querySelector("input") ?? control).focus();
});

// Start with the first mistake in view.
const marked = document.querySelector("#code .marked");
if (marked) $("code").scrollTop = marked.offsetTop - $("code").clientHeight / 2;

addEventListener("beforeunload", (event) => {
  if (waiting || fields().some((field) => field.id !== "line" && isDirty(field))) event.preventDefault();
});
