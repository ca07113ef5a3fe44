// Draws the page from its state, which `page.js` describes. Nothing else changes what is shown.

const $ = (id) => document.getElementById(id);
const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

const drawn = { first: null, report: null, game: null, reply: null, terminal: null }; // a report keeps its open folds

const isBusy = ({ check, game }) => Boolean(check?.running || game?.waiting);

// Whether the report is of what the student has given and chosen, though they may have edited it since.
function reportApplies({ report, given, assignment, check }) {
  return Boolean(report) && report.given === given && report.assignment === assignment && !check.running;
}

function render(state) {
  const stale = Boolean(state.report) && (!reportApplies(state) || state.edited);
  document.body.classList.toggle("busy", isBusy(state));
  for (const handout of document.querySelectorAll(".handout")) {
    handout.hidden = !JSON.parse(handout.dataset.for).includes(state.assignment);
  }
  drawBar(state, stale);
  if (state.check?.first !== drawn.first) drawFirst(state.check?.first);
  if (state.report !== drawn.report) drawReport(state.report);
  $("results").classList.toggle("stale", stale);
  for (const button of $("report").querySelectorAll("[data-game]")) button.disabled = !reportApplies(state);
  // For scripts: the outcome of the last check, once it has one.
  if (!state.check || state.check.running) delete $("report").dataset.result;
  else $("report").dataset.result = JSON.stringify(state.check.result ?? null);
  drawGame(state);
}

function setText(target, text) {
  if (target.textContent !== text) target.textContent = text; // or a screen reader would say it again
}

function drawBar(state, stale) {
  const { check, report } = state;
  setText($("status"), statusOf(state));
  $("status").className = check?.error ? "bad" : stale && !check.running ? "warn" : "";
  setText($("earlier"), stale && !check.running && !check.first ? `The faded report is from your earlier check of ${report.copy.name}.` : "");
  $("working").hidden = !check?.running;
  setText($("games"), gamesSoFar(check?.games));
  $("again").hidden = !check;
  if (!isBusy(state) && document.activeElement === $("stop")) $("again").focus();
  $("stop").hidden = !isBusy(state);
  document.documentElement.style.scrollPaddingTop = `${$("bar").offsetHeight + 8}px`;
}

function statusOf({ check, given, edited, isGuess }) {
  if (!check) return "";
  const name = given?.name ?? "your file";
  if (check.running && check.first) return `Still checking ${name}. Your mark, and what to fix first, come next.`;
  if (check.running) return `Checking ${name}…`;
  if (check.error) return check.error;
  if (check.stopped) return `You stopped the check of ${name}.`;
  if (edited) return `${name} has changed. Click Check again.`;
  return isGuess ? `Checked ${name}. Its name does not say what it is for, so make sure of “What to check”.` : `Checked ${name}.`;
}

function gamesSoFar(games) {
  if (!games) return "Getting ready";
  return `${games} ${settings.unit === "game" ? "games played" : "runs made"}`;
}

// The first mistake that a check has seen. The earlier report gives way, so that two are not mixed up.
function drawFirst(first) {
  drawn.first = first;
  $("first").replaceChildren(...new DOMParser().parseFromString(first ?? "", "text/html").body.children);
  $("results").hidden = Boolean(first);
}

function drawReport(report) {
  drawn.report = report;
  const changes = report?.reply.change ?? [];
  $("change").replaceChildren(...changes.map(changeItem));
  $("since").hidden = !changes.length;
  if (!report) return $("report").replaceChildren();
  const page = new DOMParser().parseFromString(report.reply.page, "text/html");
  $("report").replaceChildren(...page.querySelector("main").children);
  enliven();
}

function changeItem(line) {
  const item = document.createElement("li");
  item.append(...line.split("`").map((part, index) => (index % 2 ? element("code", part) : part)));
  return item;
}

function drawGame({ game }) {
  if (game !== drawn.game) replaceTerminal(game);
  if (!game || game.reply === drawn.reply) return;
  drawn.reply = game.reply;
  const [remarks, screen, form, end] = drawn.terminal.children;
  const hasFocus = drawn.terminal.contains(document.activeElement);
  setText(remarks, [game.remark, ...(game.reply.remarks ?? [])].join(" ").trim());
  screen.replaceChildren();
  for (const [printed, typed] of game.reply.screen ?? []) {
    screen.append(printed);
    if (typed !== null) screen.append(element("kbd", typed), "\n");
  }
  screen.hidden = !screen.hasChildNodes();
  screen.scrollTop = screen.scrollHeight;
  end.textContent = game.reply.end;
  form.hidden = Boolean(game.reply.end);
  if (!hasFocus) return;
  if (form.hidden) end.focus({ preventScroll: true }); // where one Enter too many does nothing
  drawn.terminal.scrollIntoView({ block: "nearest" });
}

function replaceTerminal(game) {
  drawn.terminal?.remove();
  Object.assign(drawn, { game, reply: null, terminal: null });
  if (!game) return;
  drawn.terminal = $("terminal").content.firstElementChild.cloneNode(true);
  const row = game.button.parentElement;
  (row.nextElementSibling?.matches(".moves") ? row.nextElementSibling : row).after(drawn.terminal);
  game.button.textContent = `Start this ${settings.unit} again`;
  drawn.terminal.querySelector("input").focus(); // at once, so that keys pressed early are kept
}
