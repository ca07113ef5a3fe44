// Draws what the server sends and sends back what is tapped. The rules are all on the server.

import { play, wake } from "./sounds.js";

const PIPS = { diamonds: "♦", hearts: "♥", spades: "♠", clubs: "♣" };
const $ = (id) => document.getElementById(id);
let queue = Promise.resolve();

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function picture([rank, suit]) {
  const up = suit in PIPS;
  const card = up
    ? element("span", `card ${suit}`, element("b", "", rank), element("i", "", PIPS[suit]))
    : element("span", "card down");
  card.setAttribute("role", "img");
  card.setAttribute("aria-label", up ? `${rank} of ${suit}` : "a face-down card");
  return element("span", "slot", card);
}

// Cards already on the table are left alone, so that only new ones slide in.
function drawHand(hand, cards, active) {
  hand.classList.toggle("active", active);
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
  // Keep a keyboard's place when the button it was on goes away.
  if (focused.disabled || focused.hidden) document.querySelector("button:enabled:not([hidden])").focus();
}

function draw(game) {
  drawHand($("dealer"), game.dealer, game.active === "dealer");
  drawHand($("first"), game.hands[0] ?? [], game.active === 0);
  drawHand($("second"), game.hands[1] ?? [], game.active === 1);
  $("second").hidden = !game.hands[1];
  $("message").textContent = game.message.join("\n");
  $("figures").replaceChildren(...game.figures.map(([name, value]) =>
    element("div", "", element("dt", "", name), element("dd", "", value))));
  $("person").checked = game.personDeals;
  drawButtons(game);
  if (!$("mute").checked) play(game.sounds);
}

function closed() {
  $("message").textContent = "The table is closed. Run grader play --table again.";
}

// One request at a time, so that quick taps arrive in order.
function send(action) {
  queue = queue
    .then(() => fetch("game", action ? { method: "POST", body: action } : {}))
    .then((response) => response.json())
    .then(draw, closed);
}

function act(action) {
  wake();
  send(action);
}

for (const button of document.querySelectorAll("button")) button.onclick = () => act(button.value);
$("person").onchange = () => act($("person").checked ? "person-deals" : "computer-deals");
send();
