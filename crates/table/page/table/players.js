// Who is at the table, and what this device may do about each.

import { Dialog, confirmFirst } from "../ui/dialog.js";
import { button, make, typed } from "../ui/dom.js";
import { field, form, nameInput, submitButton } from "../ui/forms.js";
import { botName } from "../ui/words.js";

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
 * Those with a seat in order of play, and then those who wait for one.
 * @param {Session} session
 * @returns {(HTMLElement | false)[]}
 */
export function playerRows(session) {
  const { players, places, yours, host, spectators } = session.state;
  const waiting = [...players.keys()].filter((player) => players[player].kind === "waiting");
  const rows = [...places, ...waiting].map((player, place) => {
    const { kind, name, agent, is_promised: isPromised } = players[player];
    const wish = kind === "waiting" && (isPromised ? "sits at the next deal" : "asks for a seat");
    const notes = [yours.includes(player) && "you", player === host && "host", wish];
    notes.push(agent ? botName(agent) : noteOn(players[player]));
    const plate = make(`span.plate.colour-${place}`, typed(name, "name"));
    const note = kind === "open" ? "a bot, until someone sits down" : notes.filter(Boolean).join(" · ");
    return make(
      "div.player-row.buttons",
      plate,
      make("span.aside", note),
      make("span.buttons", ...actionsOn(session, player)),
    );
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
  if (kind !== "person" && kind !== "waiting") return [];
  const isYours = yours.includes(player);
  if (!isYours && !session.isHost) return [];

  // A value that names the player keeps a button from outliving them.
  const value = (/** @type {string} */ action) => ({ value: `${action} ${player}` });
  const standIn = () => session.press({ type: "stand_in", player, on: !isStoodIn });
  const isInPlay = scene !== null && kind === "person";
  const give =
    session.isHost && kind === "waiting" && button("Give a seat", () => giveSeat(session, player), value("give"));
  const warning = `${name} keeps their score. A bot plays any seat that opens, until someone sits down.`;
  if (isYours) {
    const words = { title: "Leave the table?", warning, action: "Leave" };
    const leave = () => confirmFirst(words, () => session.press({ type: "leave", player }));
    return [
      give,
      isInPlay && button(isStoodIn ? "I'm back" : "Step away", standIn, value("stand in")),
      button("Rename", () => openRenaming(session, player), value("rename")),
      button("Leave", leave, value("leave")),
    ];
  }
  const words = { title: `Remove ${name}?`, warning, action: "Remove" };
  const remove = () => confirmFirst(words, () => session.press({ type: "remove", player }));
  return [
    give,
    isInPlay && !isStoodIn && button("Let a bot play", standIn, value("stand in")),
    button("Remove", remove, value("remove")),
  ];
}

/**
 * @param {Session} session
 * @param {number} player
 */
function giveSeat(session, player) {
  const { players, places, scene } = session.state;
  const dialog = new Dialog("give-seat");
  const choices = places.map((sitter, place) => {
    const { name, kind } = players[sitter];
    const give = () => session.press({ type: "give_seat", player, place });
    return dialog.button(kind === "person" ? name : `${name} (bot)`, give);
  });
  const when = scene?.over === false ? "They change places at the next deal. " : "";
  const note = make("p.aside", `${when}Each keeps their own score, and a person who gets up waits for another seat.`);
  dialog.show(`Whose seat does ${players[player].name} take?`, note, ...choices);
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
