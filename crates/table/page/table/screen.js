// A live table: the waiting room until the first deal, then the game, with the chat beside either.

import { Advice } from "../felt/advice.js";
import { Panel } from "../felt/panel.js";
import { hasServer } from "../transport.js";
import { closeDialogs } from "../ui/dialog.js";
import { button, fill, make, makeWith } from "../ui/dom.js";
import { clearError, messageOf } from "../ui/notice.js";
import { Chat } from "./chat.js";
import { Game } from "./game.js";
import { TableMenu } from "./menu.js";
import { Session, moveHere } from "./session.js";
import { WaitingRoom } from "./waiting-room.js";

/** @import { Visit } from "../visit.js" */

/** @param {Visit} visit */
export async function showTable({ root, actions, address, signal }) {
  const id = address.get("table") ?? "";
  const tokens = address.get("seat")?.match(/[\w-]+/g);
  if (tokens) {
    await moveHere(id, tokens);
    if (signal.aborted) return;
    // The address that stays in the bar must be safe to share.
    history.replaceState(null, "", `#table=${id}`);
  }

  const offline = makeWith("p", { className: "offline", role: "status", hidden: true }, "No connection. Trying again…");
  const gone = makeWith("div", { className: "sheet failure", hidden: true });
  const session = new Session(id, { onState: draw, onLost: () => (offline.hidden = false), onGone: showGone }, signal);
  const advice = new Advice();
  const chat = new Chat(session, () => panel.open("Chat"));
  /** @type {Panel} */
  const panel = new Panel({ Chat: chat.element, Hint: advice.element });
  const waitingRoom = new WaitingRoom(session);
  const game = new Game(session, { panel, advice }, signal);
  const menu = new TableMenu(session);
  const menuButton = button("Table", () => menu.open());

  const felt = make("div.felt", waitingRoom.element, game.element, chat.ticker);
  const stage = makeWith("div", { className: "stage", hidden: true }, felt, panel.element);
  root.append(offline, gone, stage);

  function draw() {
    const { players, yours, scene } = session.state;
    if (!offline.hidden) clearError();
    offline.hidden = true;
    if (stage.hidden) {
      stage.hidden = false;
      gone.hidden = true;
      const hasCompany = players.some(({ kind }, player) => kind !== "bot" && kind !== "gone" && !yours.includes(player));
      if (!hasCompany) panel.select("Turns");
      actions.append(panel.toggle, menuButton);
    }
    const isDealt = scene !== null;
    waitingRoom.element.hidden = isDealt;
    game.element.hidden = !isDealt;
    if (!isDealt) waitingRoom.draw();
    game.follow();
    chat.draw();
    menu.draw();
    const isAskedFor = players.some((player) => player.kind === "waiting" && !player.is_promised);
    menuButton.classList.toggle("primary", session.isHost && isAskedFor);
  }

  /** @param {Error} error */
  function showGone(error) {
    const home = makeWith("a", { href: "#", className: "button primary" }, "Back to the start");
    const mayReturn = hasServer && session.access.tokens.length > 0;
    const note = mayReturn && make("p.aside", "This browser keeps your seat, in case the host brings the table back.");
    fill(gone, make("p", messageOf(error)), note, make("div.buttons", home));
    if (!stage.hidden) closeDialogs();
    gone.hidden = false;
    offline.hidden = true;
    stage.hidden = true;
    actions.replaceChildren();
  }
}
