// The flow of a game: ask the server, pace its answer, and take the person's turn.

import { clearHint, drawHint, drawThinking } from "./advice.js";
import * as api from "./api.js";
import { byId } from "./dom.js";
import { drawFelt } from "./felt.js";
import { drawReveal } from "./reveal.js";
import { prize } from "./words.js";

/** @import { DealRequest, GameState, Objective } from "./types.js" */

/** @type {GameState} */
let scene;
let busy = false;
/** Counts the scenes, so that the pacing of one stops when the next arrives. */
let showing = 0;
/** Counts the hints asked for and taken away, so that only the latest is drawn. */
let hinting = 0;

/**
 * Runs one request at a time, and shows why it failed.
 * @param {() => Promise<void>} work
 */
async function attempt(work) {
  if (busy) return;
  busy = true;
  byId("error").hidden = true;
  try {
    await work();
  } catch (error) {
    showError(error);
  }
  busy = false;
}

/** @param {unknown} error */
function showError(error) {
  byId("error").textContent = error instanceof Error ? error.message : `${error}`;
  byId("error").hidden = false;
  byId("error").scrollIntoView({ block: "nearest" });
}

/** Asks for a hint for the objective in "Play to". It takes a while, and the person may play meanwhile. */
async function askForHint() {
  if (busy) return;
  const mine = ++hinting;
  drawThinking();
  try {
    const hint = await api.hint(scene.id, byId("objective").value);
    if (mine === hinting) drawHint(hint, scene, playTo);
  } catch (error) {
    if (mine !== hinting) return;
    dropHint();
    showError(error);
  }
}

function dropHint() {
  hinting++;
  clearHint();
}

/** @param {Objective} objective */
function playTo(objective) {
  byId("objective").value = objective;
  askForHint();
}

/**
 * Shows `next`, with the turns after the first `from` landing one by one.
 * @param {GameState} next
 * @param {number} from
 */
async function show(next, from) {
  const mine = ++showing;
  scene = next;
  sessionStorage.setItem("game", scene.id);
  byId("reveal").hidden = true;
  dropHint();
  fillControls();
  for (let shown = from; shown < scene.turns.length; shown++) {
    drawFelt(scene, shown);
    await new Promise((resolve) => setTimeout(resolve, Number(byId("pace").value)));
    if (mine !== showing) return;
  }
  drawFelt(scene, scene.turns.length);
  drawScore();
  if (scene.reveal) drawReveal(scene.reveal, scene.seat, api.review(scene.id), true);
  else if (document.activeElement === document.body) firstMove()?.focus({ preventScroll: true });
}

/** @returns {HTMLElement | null} */
function firstMove() {
  return document.querySelector("#hand :enabled, #go-on:not([hidden])");
}

function fillControls() {
  const objectives = scene.objectives.map(({ text, prize: pays, token }) => {
    return new Option(`${text} (pays ${prize(pays)})`, token, false, token === scene.objective);
  });
  byId("objective").replaceChildren(...objectives);
  byId("say").replaceChildren(new Option("nothing", ""), ...scene.remarks.map(({ text, token }) => new Option(text, token)));
  byId("opponents").replaceChildren(...scene.offer.map((name, at) => new Option(name, `${at}`, false, at === scene.opponents)));
  byId("seat").value = byId("judged").value = `${scene.seat}`;
}

function drawScore() {
  const { wins, duck_wins: duckWins, payoffs } = scene.score;
  const seats = [0, 1, 2, 3].map((player) => (scene.seat + player) % 4);
  const players = seats.map((seat) => `${scene.names[seat]} ${Number(payoffs[seat].toFixed(2))}`);
  const games = `The Duck took ${duckWins} of ${wins.reduce((sum, won) => sum + won, duckWins)}`;
  byId("score").textContent = [...players, games, ...(scene.practice ? ["a replay is not scored"] : [])].join(" · ");
}

/** @param {string | null} card */
function takeTurn(card) {
  const turn = { revision: scene.revision, objective: byId("objective").value, card, say: byId("say").value || null };
  byId("go-on").blur();
  dropHint();
  attempt(async () => void show(await api.takeTurn(scene.id, turn), scene.turns.length + (card ? 1 : 0)));
}

/** @param {DealRequest} request */
function deal(request) {
  attempt(async () => {
    const current = await api.gameState(scene.id).catch(() => null);
    const next = current ? await api.deal(scene.id, request) : await sitDown({ ...request, same_deal: false });
    scrollTo(0, 0);
    show(next, 0);
  });
}

/**
 * @param {DealRequest} request
 * @returns {Promise<GameState>}
 */
async function sitDown(request) {
  const next = await api.sitDown(request);
  await claim(next.id);
  return next;
}

/**
 * Whether this tab may have the game. A duplicated tab inherits the id, and must not share it.
 * @param {string} id
 * @returns {Promise<boolean>}
 */
function claim(id) {
  return new Promise((resolve) => {
    const hold = () => new Promise(() => resolve(true));
    navigator.locks.request(id, { signal: AbortSignal.timeout(1000) }, hold).catch(() => resolve(false));
  });
}

byId("hand").addEventListener("click", (event) => {
  const button = /** @type {HTMLElement} */ (event.target).closest("button");
  if (button?.dataset.rank && !button.disabled) takeTurn(button.dataset.rank);
});
byId("go-on").addEventListener("click", () => takeTurn(null));
byId("hint").addEventListener("click", askForHint);
byId("objective").addEventListener("change", () => {
  if (!byId("advice").hidden) askForHint();
});
byId("next-deal").addEventListener("click", () => deal({}));
byId("same-deal").addEventListener("click", () => deal({ same_deal: true }));
byId("start").addEventListener("click", () =>
  deal({ seat: Number(byId("seat").value), opponents: Number(byId("opponents").value) }),
);
byId("back").addEventListener("click", () => show(scene, scene.turns.length));
byId("pace").addEventListener("change", () => localStorage.setItem("pace", byId("pace").value));
byId("file").addEventListener("change", () =>
  attempt(async () => {
    // The start of a long file is enough: only its first record is shown.
    const start = await byId("file").files[0].slice(0, 1 << 19).arrayBuffer();
    byId("file").value = "";
    byId("open").close();
    const file = new Blob([start]);
    const seat = Number(byId("judged").value);
    drawReveal(await api.revealRecord(file), seat, api.reviewRecord(file, seat), false);
  }),
);
for (const name of ["rules", "new", "open"]) byId(`show-${name}`).addEventListener("click", () => byId(name).showModal());

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (event.target instanceof HTMLSelectElement || document.querySelector("dialog[open]")) return;
  const key = event.key.toUpperCase().replace(/^[T0]$/, "10");
  if (key === "H") byId("hint").click();
  [...byId("hand").querySelectorAll("button")].find((button) => button.dataset.rank === key)?.click();
});

byId("pace").value = localStorage.getItem("pace") ?? byId("pace").value;
attempt(async () => {
  const id = sessionStorage.getItem("game");
  const kept = id && (await claim(id)) ? await api.gameState(id).catch(() => null) : null;
  show(kept ?? (await sitDown({})), kept ? kept.turns.length : 0);
});
