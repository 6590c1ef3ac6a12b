// Draws the table as it stood after some number of turns.

import { byId, card, make } from "./dom.js";
import { seatName } from "./words.js";

/** @import { HeardTurn, Scene } from "./types.js" */

const HAND = 11;
const DUCK = 7;
/** Where a card comes from, for each player and then the Duck. */
const FROM = [["0", "9rem"], ["-12rem", "0"], ["0", "-8rem"], ["12rem", "0"], ["-6rem", "0"]];

/**
 * @param {Scene} scene
 * @param {number} shown The turns that have landed so far.
 */
export function drawFelt(scene, shown) {
  const turns = scene.turns.slice(0, shown);
  const caughtUp = shown === scene.turns.length;
  for (const player of [1, 2, 3]) drawPlayer(scene, turns, player, caughtUp);
  drawMiddle(scene, turns);
  byId("hand").replaceChildren(
    ...scene.hand.map((rank) => {
      const button = card(rank, "button");
      button.toggleAttribute("disabled", !caughtUp || !scene.legal.includes(rank));
      return button;
    }),
  );
  byId("log").replaceChildren(...turns.map((turn, number) => logLine(scene, turn, number)).reverse());
  byId("status").textContent = caughtUp ? prompt(scene) : "";
  byId("hint").disabled = !caughtUp || scene.over;
  byId("go-on").hidden = !caughtUp || scene.legal.length > 0 || scene.over;
}

/**
 * @param {Scene} scene
 * @returns {string}
 */
function prompt(scene) {
  if (scene.over) return "The game is over.";
  const top = scene.turns.at(-1)?.card ?? scene.opening;
  if (scene.legal.length === 0) return `You were stuck, and the Duck played ${top} for you.`;
  if (top === "A") return "Your turn: anything goes on an Ace.";
  return top === "K" ? "Your turn: only an Ace goes on a King." : `Your turn: play above ${top}, or an Ace.`;
}

/**
 * @param {Scene} scene
 * @param {HeardTurn[]} turns
 * @param {number} player
 * @param {boolean} caughtUp
 */
function drawPlayer(scene, turns, player, caughtUp) {
  const seat = (scene.seat + player) % 4;
  const own = turns.filter((turn) => turn.seat === seat);
  const left = HAND - own.filter((turn) => !turn.by_duck).length;
  const says = own.at(-1)?.says;
  const place = byId(`player-${player}`);
  place.classList.toggle("on-turn", !caughtUp && turns.length % 4 === seat);
  place.replaceChildren(
    make("div.name", make("b", scene.names[seat]), " ", make("small", scene.bots[seat] ?? "")),
    make("div.backs", ...Array.from({ length: left }, () => make("span.card.back"))),
    make("div", `${left} ${left === 1 ? "card" : "cards"}${own.at(-1)?.by_duck ? ", stuck" : ""}`),
    says ? make("p.bubble", says) : "",
  );
}

/**
 * @param {Scene} scene
 * @param {HeardTurn[]} turns
 */
function drawMiddle(scene, turns) {
  const left = DUCK - turns.filter((turn) => turn.by_duck).length;
  const stack = Array.from({ length: left }, () => make("span.card.back"));
  stack.forEach((back, place) => back.style.setProperty("--place", `${place}`));
  byId("duck").replaceChildren(...stack);
  byId("duck-left").textContent = `The Duck: ${left} left`;

  const pile = [{ card: scene.opening, by_duck: true, seat: 0 }, ...turns].slice(-3);
  byId("pile").replaceChildren(
    ...pile.map((turn, index) => {
      const element = card(turn.card, turn.by_duck ? "span.by-duck" : "span");
      const [x, y] = FROM[turn.by_duck ? 4 : (turn.seat + 4 - scene.seat) % 4];
      const place = pile.length - 1 - index;
      element.classList.toggle("landing", place === 0);
      Object.entries({ "--place": `${place}`, "--from-x": x, "--from-y": y }).forEach(([name, value]) =>
        element.style.setProperty(name, value),
      );
      return element;
    }),
  );
  const last = turns.at(-1);
  byId("pile-note").textContent = `Played by ${!last || last.by_duck ? "the Duck" : scene.names[last.seat]}`;
}

/**
 * @param {Scene} scene
 * @param {HeardTurn} turn
 * @param {number} number From 0, as in `zugzwang replay`.
 * @returns {HTMLElement}
 */
function logLine(scene, turn, number) {
  const move = turn.by_duck ? `stuck; the Duck plays ${turn.card}` : turn.card;
  const who = seatName(scene.names[turn.seat], turn.seat);
  const line = make("li", `${who}: ${move} `, turn.says ? make("q", turn.says) : "");
  line.setAttribute("value", `${number}`);
  return line;
}
