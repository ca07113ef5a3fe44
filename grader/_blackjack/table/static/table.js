// Draws what the server sends and sends back what is tapped. The rules are all on the server.

import { play, wake } from "./sounds.js";

const PIPS = { diamonds: "♦", hearts: "♥", spades: "♠", clubs: "♣" };
const $ = (id) => document.getElementById(id);
const SETTLE_MS = 500;  // the longest that systems take two taps for a double tap
const NOTICE_MS = 2500;
let queue = Promise.resolve();
let position, settling, noticing;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function picture([rank, suit]) {
  const up = rank !== "?";
  const card = up
    ? element("span", `card ${suit}`, element("b", "", rank), element("i", "", PIPS[suit] ?? ""))
    : element("span", "card down");
  card.setAttribute("role", "img");
  card.setAttribute("aria-label", up ? [rank, suit].filter(Boolean).join(" of ") : "a face-down card");
  return element("span", "slot", card);
}

// Cards already on the table are left alone, so that only new ones slide in.
function drawHand(hand, cards, active) {
  hand.classList.toggle("active", active);
  hand.style.setProperty("--cards", cards.length);
  while (hand.children.length > cards.length) hand.lastChild.remove();
  cards.map(picture).forEach((slot, index) => {
    const old = hand.children[index];
    if (!old) hand.append(slot);
    else if (!old.isEqualNode(slot)) old.replaceWith(slot);
  });
}

function drawButtons({ round, moves, actions }) {
  const focused = document.activeElement;
  for (const button of $("moves").children) {
    button.hidden = !moves.includes(button.value);
    button.disabled = !actions.includes(button.value);
  }
  $("deal").hidden = !actions.includes("deal");
  $("deal").textContent = round ? "Next round" : "Deal";
  if (!focused.matches("button")) return;
  // A keyboard rests on the result, one Tab from Next round, so that one Enter too many does nothing.
  if (round && actions.includes("deal")) $("message").focus();
  else if (focused.disabled || focused.hidden) document.querySelector("button:enabled:not([hidden])").focus();
}

// A tap this soon after the cards change was meant for the cards before.
function settle() {
  clearTimeout(settling);
  document.body.classList.add("settling");
  settling = setTimeout(() => document.body.classList.remove("settling"), SETTLE_MS);
}

function draw(game, refused) {
  if (position && position !== game.position) settle();
  position = game.position;
  $("felt").classList.toggle("crowded", game.hands.length > 1 && game.hands.flat().length > 5);
  drawHand($("dealer"), game.dealer, game.active === "dealer");
  drawHand($("first"), game.hands[0] ?? [], game.active === 0);
  drawHand($("second"), game.hands[1] ?? [], game.active === 1);
  $("second").hidden = !game.hands[1];
  $("message").textContent = [...refused ? ["The game had moved on. Look again."] : [], ...game.message].join("\n");
  $("figures").replaceChildren(...game.figures.map(([name, value]) =>
    element("div", "", element("dt", "", name), element("dd", "", value))));
  $("person").checked = game.personDeals;
  drawButtons(game);
  if (!$("mute").checked) play(game.sounds);
}

function closed() {
  $("message").textContent = "The table is closed. Run grader play --table again.";
}

// One request at a time, so that answers are drawn in order. An action names the position that it was meant for.
function send(action) {
  const request = action ? [`game?position=${position}`, { method: "POST", body: action }] : ["game"];
  queue = queue
    .then(() => fetch(...request))
    .then(async (response) => draw(await response.json(), !response.ok))
    .catch(closed);
}

function act(action) {
  wake();
  send(action);
}

function notice(text) {
  clearTimeout(noticing);
  $("too-quick").textContent = text;
  if (text) noticing = setTimeout(notice, NOTICE_MS, "");
}

function tap(button) {
  if (document.body.classList.contains("settling")) return notice("Too quick: that tap did not count.");
  notice("");
  settle();
  act(button.value);
}

function rememberMute() {
  try {
    $("mute").checked = localStorage.getItem("mute") === "true";
    $("mute").onchange = () => localStorage.setItem("mute", $("mute").checked);
  } catch {
    // A browser that keeps nothing for sites can still mute until the next reload.
  }
}

for (const button of document.querySelectorAll("button")) {
  button.onclick = () => tap(button);
  button.onkeydown = (event) => { if (event.repeat && event.key === "Enter") event.preventDefault(); };
}
$("person").onchange = () => act($("person").checked ? "person-deals" : "computer-deals");
document.onvisibilitychange = () => { if (!document.hidden) send(); };
rememberMute();
send();
