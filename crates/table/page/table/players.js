// Who is at the table, and what this device may do about each.

import { Dialog, confirmFirst } from "../ui/dialog.js";
import { button, make } from "../ui/dom.js";
import { field, form, submitButton } from "../ui/forms.js";
import { nameInput } from "./offer.js";

/** @import { PlayerState } from "../types.js" */
/** @import { Session } from "./session.js" */

/**
 * A word or two on a player who is not a person at their screen.
 * @param {PlayerState} player
 * @returns {string}
 */
export function noteOn({ kind, connected, stand_in: isStoodIn }) {
  if (kind === "bot") return "bot";
  if (kind === "open") return "open seat";
  if (isStoodIn) return "bot stands in";
  return connected ? "" : "away";
}

/**
 * @param {Session} session
 * @param {boolean} withActions
 * @returns {(HTMLElement | false)[]}
 */
export function playerRows(session, withActions) {
  const { players, yours, host, spectators } = session.state;
  const rows = players.map((state, player) => {
    const notes = [yours.includes(player) && "you", player === host && "host", noteOn(state), state.agent];
    const plate = make(`span.plate.colour-${player}`, make("b.name", state.kind === "open" ? "Open seat" : state.name));
    const note = state.kind === "open" ? "or a bot, if nobody comes" : notes.filter(Boolean).join(" · ");
    const actions = withActions ? actionsOn(session, player) : [];
    return make("div.player-row.buttons", plate, make("span.aside", note), make("span.buttons", ...actions));
  });
  return [...rows, spectators > 0 && make("p.aside", `${spectators} watching`)];
}

/**
 * @param {Session} session
 * @param {number} player
 * @returns {(HTMLElement | false)[]}
 */
function actionsOn(session, player) {
  const { players, yours, scene } = session.state;
  const { kind, name, stand_in: isStoodIn } = players[player];
  if (kind !== "person") return [];

  const standIn = () => session.press({ type: "stand_in", player, on: !isStoodIn });
  const value = `stand-in-${player}`;

  if (yours.includes(player)) {
    const warning = `${name} gives up the seat for good. A bot plays it until someone else sits down.`;
    const words = { title: "Leave the table?", warning, action: "Leave" };
    const leave = () => confirmFirst(words, () => session.press({ type: "leave", player }));
    return [
      scene !== null && button(isStoodIn ? "I'm back" : "Step away", standIn, { value }),
      button("Rename", () => openRenaming(session, player)),
      button("Leave", leave),
    ];
  }
  if (!session.isHost) return [];
  const words = { title: `Remove ${name}?`, warning: "Their seat becomes an open one.", action: "Remove" };
  const remove = () => confirmFirst(words, () => session.press({ type: "remove", player }));
  return [scene !== null && !isStoodIn && button("Let a bot play", standIn, { value }), button("Remove", remove)];
}

/**
 * @param {Session} session
 * @param {number} player
 */
function openRenaming(session, player) {
  const dialog = new Dialog("seat");
  const name = nameInput(session.state.players[player].name);
  const rename = async () => {
    await session.send({ type: "rename", player, name: name.value });
    dialog.close();
  };
  dialog.show("Change a name", form("seat-form row", rename, field("Name", name), submitButton("Rename")));
  name.focus();
}
