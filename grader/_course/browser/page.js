// The page's state, and what the student can do to it. It knows nothing of the game.
//
// Every action goes through `act`, which cancels the one before. So an answer that comes late is dropped,
// and what is shown is about the last thing that the student did.

const settings = JSON.parse($("settings").textContent);
const LOOK_MS = 1000; // between looks for a save
const REMEMBERED = ["assignment", "code", "name"]; // across a reload

const state = {
  assignment: null, // as chosen in the menu
  isGuess: false, // the work's name did not say which assignment it is for
  given: null, // the student's work: see `given.js`
  check: null, // the last that was asked for: { running, games, first }, { result }, { stopped, first } or { error }
  report: null, // the last that came: { given, assignment, copy, reply }
  edited: false, // the work is no longer the report's copy
  game: null, // one played by hand: { button, copy, remark, typed, waiting, reply }
};
let checker;
let action = new AbortController();

function update(changes) {
  Object.assign(state, changes);
  render(state);
}

function cancel() {
  action.abort();
  action = new AbortController();
}

// Runs `job` as the only thing under way. After each `await`, a job must stop if its signal is aborted.
async function act(job, onFailure) {
  cancel();
  const { signal } = action;
  try {
    await job(signal);
  } catch (error) {
    if (!signal.aborted) onFailure(error);
  }
}

// `coming` is what the student gave, or a promise of it.
function check(coming, { compare = true, isNew = true } = {}) {
  const job = async (signal) => {
    update({ given: null, check: { running: true }, game: null });
    const given = await coming;
    signal.throwIfAborted();
    update({ given });
    const copy = await given.read();
    if (isNew && settings.picksByName) await pickAssignment(copy, signal);
    const { assignment, report } = state;
    const before = compare && report?.assignment === assignment ? report.reply.summary : "";
    const onNews = ({ games, first }) => {
      if (games % 10 === 0) update({ check: { ...state.check, games } });
      if (!first) return;
      update({ check: { ...state.check, first } });
      if (document.activeElement !== $("code")) $("first").scrollIntoView();
    };
    const reply = await checker.ask("check", [assignment, JSON.stringify(copy), before], signal, onNews);
    if (reply.error) return update({ check: { error: reply.error }, report: null });
    update({ check: { result: reply.result }, report: { given, assignment, copy, reply }, edited: false });
    if (!(await lookForEdits())) $("results").scrollIntoView(); // but not away from code that is being typed
  };
  return act(job, (error) => {
    if (error instanceof CannotRead) update({ given: null, check: { error: error.message } });
    else update({ check: { error: `Not graded. ${ourFault(error)}` }, report: null });
  });
}

// On a course's page, new work goes by its name. If that says nothing, the menu stays as it is.
async function pickAssignment(copy, signal) {
  const { fits } = await checker.ask("pick", [JSON.stringify(settings.assignments), JSON.stringify(copy)], signal);
  if (fits.length && !fits.includes(state.assignment)) $("assignment").value = fits[0];
  update({ assignment: $("assignment").value, isGuess: fits.length !== 1 });
  remember();
}

function ourFault(error) {
  return `This page went wrong, not your program (${error.message}). Try again, or tell your teacher.`;
}

// Returns whether the work has changed since its report.
async function lookForEdits() {
  if (!reportApplies(state)) return false;
  const { report } = state;
  const edited = !isSameCopy(report.copy, await report.given.read().catch(() => null));
  if (report === state.report && edited !== state.edited) update({ edited });
  return edited;
}

function play(button) {
  playOn({ button, copy: null, remark: "", typed: [], waiting: true, reply: { screen: [], end: "" } });
}

// Runs the game from its start, again and again until it has had every line that is typed.
function playOn(game) {
  const job = async (signal) => {
    game.waiting = true;
    update({ game });
    if (!game.copy) await takeCopy(game);
    let sent;
    do {
      sent = game.typed.length;
      const values = [state.assignment, JSON.stringify(game.copy), game.button.dataset.game, JSON.stringify(game.typed)];
      const reply = await checker.ask("play", values, signal);
      game.reply = reply.error ? { end: reply.error } : reply;
    } while (sent < game.typed.length && !game.reply.end);
    game.waiting = false;
    render(state);
  };
  act(job, (error) => endGame(game, error instanceof CannotRead ? error.message : ourFault(error)));
}

async function takeCopy(game) {
  const { given, report } = state;
  game.copy = await given.read();
  if (!isSameCopy(game.copy, report.copy)) game.remark = "This is your program with your latest changes.";
}

function endGame(game, end) {
  Object.assign(game, { waiting: false, reply: { ...game.reply, end } });
  render(state);
}

function typeLine(line) {
  state.game.typed.push(line);
  if (!state.game.waiting) playOn(state.game);
}

function stop() {
  cancel();
  if (state.game) endGame(state.game, "You stopped it.");
  else update({ check: { stopped: true, first: state.check.first } });
}

async function choose() {
  if (!window.showOpenFilePicker) return $("file").click();
  try {
    const handles = await showOpenFilePicker({ multiple: true });
    check(givenTogether(handles.map(givenHandle)));
  } catch (error) {
    if (error.name !== "AbortError") $("file").click(); // as in a frame on a course's site
  }
}

async function checkAgain() {
  const { signal } = action;
  const copy = await state.given?.read().catch(() => null);
  if (signal.aborted) return;
  if (copy) check(state.given, { isNew: false });
  else choose();
}

function chooseAssignment() {
  update({ assignment: $("assignment").value, isGuess: false });
  if (state.given) check(state.given, { compare: false, isNew: false });
}

// The tab's own storage, so that the next student at this computer finds nothing. A browser may refuse it.
function remember() {
  try {
    sessionStorage.setItem(location.pathname, JSON.stringify(REMEMBERED.map((id) => $(id).value)));
  } catch {}
}

function recall() {
  try {
    JSON.parse(sessionStorage.getItem(location.pathname))?.forEach((value, n) => { $(REMEMBERED[n]).value = value; });
  } catch {}
  $("assignment").value ||= settings.assignments[0]; // the page may have been built again
  $("paste").parentElement.open = Boolean($("code").value);
}

function listen() {
  $("choose").addEventListener("click", choose);
  $("again").addEventListener("click", checkAgain);
  $("stop").addEventListener("click", stop);
  $("assignment").addEventListener("change", chooseAssignment);
  $("file").addEventListener("change", () => {
    if ($("file").files.length) check(givenTogether([...$("file").files].map(givenFile)));
    $("file").value = "";
  });
  $("paste").addEventListener("submit", (event) => {
    event.preventDefault();
    check(givenText($("code"), $("name")));
  });
  $("report").addEventListener("click", ({ target }) => {
    if (target.matches("[data-game]")) play(target);
  });
  $("report").addEventListener("submit", (event) => {
    event.preventDefault();
    typeLine(event.target.elements.line.value);
    event.target.reset();
  });
  $("report").addEventListener("keydown", (event) => {
    if (event.target.name !== "line" || !event.ctrlKey || event.key.toLowerCase() !== "d") return;
    event.preventDefault();
    typeLine("\x04"); // the end of input, as in a terminal
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    if (!items.length) return;
    event.preventDefault();
    check(givenTogether(items.map(givenDropped)));
  });
  for (const id of REMEMBERED) $(id).addEventListener("input", remember);
  setInterval(lookForEdits, LOOK_MS);
}

function isTooOld() {
  // A module that uses WebAssembly's exceptions, as Pyodide does.
  const sample = Uint8Array.from(atob("AGFzbQEAAAABBAFgAAADAgEACggBBgAGQBkLCw=="), (c) => c.charCodeAt(0));
  return !(window.Worker && window.DecompressionStream && window.WebAssembly?.validate(sample));
}

recall();
if (!isTooOld()) {
  $("too-old").hidden = true;
  $("start").hidden = $("bar").hidden = false;
  checker = new Checker(settings);
  listen();
}
update({ assignment: $("assignment").value });
