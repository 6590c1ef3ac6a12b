// A live table: the waiting room until the first deal, then the game, with the chat beside either.

import { Advice } from "../felt/advice.js";
import { Panel } from "../felt/panel.js";
import { keepTable } from "../memory.js";
import { hasServer } from "../transport.js";
import { closeDialogs } from "../ui/dialog.js";
import { button, fill, make, makeWith } from "../ui/dom.js";
import { clearError, messageOf } from "../ui/notice.js";
import { Chat } from "./chat.js";
import { Game } from "./game.js";
import { TableMenu } from "./menu.js";
import { Session } from "./session.js";
import { WaitingRoom } from "./waiting-room.js";

/** @import { Visit } from "../visit.js" */

/** @param {Visit} visit */
export function showTable(visit) {
  const id = visit.address.get("table") ?? "";
  const tokens = visit.address.get("seat")?.match(/[\w-]+/g);
  if (tokens) {
    keepTable(id, tokens);
    // The address that stays in the bar must be safe to share.
    history.replaceState(null, "", `#table=${id}`);
  }
  new TableScreen(id, visit);
}

class TableScreen {
  #offline = makeWith("p", { className: "offline", role: "status", hidden: true }, "No connection. Trying again…");
  #gone = makeWith("div", { className: "sheet failure", hidden: true });
  #visit;
  #session;
  #chat;
  #panel;
  #waitingRoom;
  #game;
  #menu;
  #stage;

  /**
   * @param {string} id
   * @param {Visit} visit
   */
  constructor(id, visit) {
    this.#visit = visit;
    const listener = {
      onState: () => this.#draw(),
      onLine: (/** @type {boolean} */ isConnected) => this.#showLine(isConnected),
      onGone: (/** @type {Error} */ error) => this.#showGone(error),
    };
    this.#session = new Session(id, listener, visit.signal);

    const advice = new Advice();
    this.#chat = new Chat(this.#session, () => this.#panel.open("Chat"));
    this.#panel = new Panel({ Chat: this.#chat.element, Hint: advice.element });
    this.#waitingRoom = new WaitingRoom(this.#session);
    this.#game = new Game(this.#session, { panel: this.#panel, advice }, visit.signal);
    this.#menu = new TableMenu(this.#session);

    const felt = make("div.felt", this.#waitingRoom.element, this.#game.element, this.#chat.ticker);
    this.#stage = makeWith("div", { className: "stage", hidden: true }, felt, this.#panel.element);
    visit.root.append(this.#offline, this.#gone, this.#stage);
  }

  #draw() {
    if (this.#stage.hidden) {
      this.#stage.hidden = false;
      this.#gone.hidden = true;
      const { players, yours } = this.#session.state;
      const hasCompany = players.some(({ kind }, player) => kind !== "bot" && !yours.includes(player));
      if (!hasCompany) this.#panel.select("Turns");
      this.#visit.actions.append(
        this.#panel.toggle,
        button("Table", () => this.#menu.open()),
      );
    }
    const isDealt = this.#session.state.scene !== null;
    this.#waitingRoom.element.hidden = isDealt;
    this.#game.element.hidden = !isDealt;
    if (!isDealt) this.#waitingRoom.draw();
    this.#game.follow();
    this.#chat.draw();
    this.#menu.draw();
  }

  /** @param {boolean} isConnected */
  #showLine(isConnected) {
    const isBack = isConnected && !this.#offline.hidden;
    if (isBack) clearError();
    this.#offline.hidden = isConnected;
  }

  /** @param {Error} error */
  #showGone(error) {
    const home = makeWith("a", { href: "#", className: "button primary" }, "Back to the start");
    const mayReturn = hasServer && this.#session.access.tokens.length > 0;
    const note = mayReturn && make("p.aside", "This browser keeps your seat, in case the host brings the table back.");
    fill(this.#gone, make("p", messageOf(error)), note, make("div.buttons", home));
    if (!this.#stage.hidden) closeDialogs();
    this.#gone.hidden = false;
    this.#offline.hidden = true;
    this.#stage.hidden = true;
    this.#visit.actions.replaceChildren();
  }
}
