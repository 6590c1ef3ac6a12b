// The flow of a game: ask the server, pace its answer, and take the person's turn.

import { ask } from "./api.js";
import { byId } from "./dom.js";
import { drawFelt, drawHint } from "./felt.js";
import { drawReveal } from "./reveal.js";

/** @import { Scene } from "./api.js" */

/** @type {Scene} */
let scene;
let busy = false;
/** Counts the scenes, so that the pacing of one stops when the next arrives. */
let showing = 0;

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
    byId("error").textContent = error instanceof Error ? error.message : `${error}`;
    byId("error").hidden = false;
    byId("error").scrollIntoView({ block: "nearest" });
  }
  busy = false;
}

/**
 * Shows `next`, with the turns after the first `from` landing one by one.
 * @param {Scene} next
 * @param {number} from
 */
async function show(next, from) {
  const mine = ++showing;
  scene = next;
  sessionStorage.setItem("game", scene.id);
  byId("reveal").hidden = true;
  fillControls();
  for (let shown = from; shown < scene.turns.length; shown++) {
    drawFelt(scene, shown);
    await new Promise((resolve) => setTimeout(resolve, Number(byId("pace").value)));
    if (mine !== showing) return;
  }
  drawFelt(scene, scene.turns.length);
  drawScore();
  if (scene.reveal) drawReveal(scene.reveal, true);
  else if (document.activeElement === document.body) firstMove()?.focus({ preventScroll: true });
}

/** @returns {HTMLElement | null} */
function firstMove() {
  return document.querySelector("#hand :enabled, #go-on:not([hidden])");
}

function fillControls() {
  const objectives = scene.objectives.map(({ text, prize, token }) => {
    return new Option(`${text} (pays ${Number(prize.toFixed(3))})`, token, false, token === scene.objective);
  });
  byId("objective").replaceChildren(...objectives);
  byId("say").replaceChildren(new Option("nothing", ""), ...scene.remarks.map(({ text, token }) => new Option(text, token)));
  byId("opponents").replaceChildren(...scene.offer.map((name, at) => new Option(name, `${at}`, false, at === scene.opponents)));
  byId("seat").value = byId("judged").value = `${scene.seat}`;
}

function drawScore() {
  const { wins, payoffs } = scene.score;
  const players = payoffs.map((paid, player) => `${scene.names[(scene.seat + player) % 4]} ${Number(paid.toFixed(2))}`);
  const games = `The Duck took ${wins[4]} of ${wins.reduce((sum, won) => sum + won)}`;
  byId("score").textContent = [...players, games, ...(scene.practice ? ["a replay is not scored"] : [])].join(" · ");
}

/** @param {string | null} card */
function takeTurn(card) {
  const turn = { revision: scene.revision, objective: byId("objective").value, card, say: byId("say").value || null };
  byId("go-on").blur();
  attempt(async () => void show(await ask(`games/${scene.id}/turn`, turn), scene.turns.length + (card ? 1 : 0)));
}

/** @param {{seat?: number, opponents?: number, same_deal?: boolean}} wish */
function deal(wish) {
  attempt(async () => {
    const current = await ask(`games/${scene.id}`).catch(() => null);
    const next = current ? await ask(`games/${scene.id}/deal`, wish) : await sitDown({ ...wish, same_deal: false });
    scrollTo(0, 0);
    show(next, 0);
  });
}

/**
 * @param {object} wish
 * @returns {Promise<Scene>}
 */
async function sitDown(wish) {
  const next = await ask("games", wish);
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
byId("hint").addEventListener("click", () =>
  attempt(async () => drawHint(await ask(`games/${scene.id}/hint/${byId("objective").value}`))),
);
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
    drawReveal(await ask(`reveal/${byId("judged").value}`, new Blob([start])), false);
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
  const kept = id && (await claim(id)) ? await ask(`games/${id}`).catch(() => null) : null;
  show(kept ?? (await sitDown({})), kept ? kept.turns.length : 0);
});
