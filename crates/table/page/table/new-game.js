// The host's form for a new deal with other settings. Nothing changes until it is sent.

import { Dialog, closeDialogs } from "../ui/dialog.js";
import { make, makeWith } from "../ui/dom.js";
import { field, form, seatMenu, submitButton } from "../ui/forms.js";
import { HandSizeField, PlaceField, theOffer } from "./offer.js";

/** @import { Session } from "./session.js" */

const WARNING = "This game is not over. Dealing again ends it for everyone, and the score counts it as given up.";

/** @param {Session} session */
export async function openNewGame(session) {
  const offer = await theOffer();
  const { game, players, scene, hand_size: size } = session.state;
  const isMidGame = scene !== null && !scene.over;

  const places = players.map(({ kind, agent }, player) => {
    return kind === "person" ? null : new PlaceField(offer, player, kind === "bot" ? `bot:${agent}` : kind, false);
  });
  const handSize = new HandSizeField(offer, size);
  const seat = seatMenu(0);
  seat.prepend(new Option("As the deal goes round", "", true, true));
  seat.value = "";
  const resetScore = makeWith("input", { type: "checkbox", name: "reset_score" });

  const dialog = new Dialog("new-game");
  const deal = async () => {
    const now = session.state.players;
    await session.send({
      type: "deal",
      game,
      hand_size: handSize.value,
      seat: seat.value ? Number(seat.value) : undefined,
      // Someone who sat down while this form was open keeps their place.
      players: places.map((place, player) => (now[player].kind === "person" ? null : (place?.value ?? null))),
      abandon: isMidGame,
      reset_score: resetScore.checked,
    });
    dialog.close();
    closeDialogs();
  };

  const buttons = [submitButton(isMidGame ? "Give up and deal" : "Deal"), dialog.button("Cancel")];
  const fields = [
    isMidGame && make("p.warning", WARNING),
    ...places.map((place) => place?.element ?? null),
    handSize.element,
    field(`${players[0].name} plays`, seat),
    scene && make("label.row", resetScore, "Start the score again from nothing"),
  ];
  dialog.show("New game", form("stack", deal, ...fields, make("div.buttons.form-foot", ...buttons)));
}
