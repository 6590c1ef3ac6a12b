// The host's form for a deal with other settings. Nothing changes until it is sent.

import { Dialog, closeDialogs } from "../ui/dialog.js";
import { make } from "../ui/dom.js";
import { field, form, submitButton } from "../ui/forms.js";
import { HandSizeField, PlaceField, dealsMenu, theOffer } from "./offer.js";

/** @import { Session } from "./session.js" */

const WARNING = "This deal is not over. Dealing again ends it for everyone, and the score counts it as given up.";

/** @param {Session} session */
export async function openNewGame(session) {
  const offer = await theOffer();
  const { game, players, places, scene, evening, hand_size: size } = session.state;
  const isMidGame = scene !== null && !scene.over;

  const placeFields = places.map((player, place) => {
    const { kind, agent } = players[player];
    return kind === "person" ? null : new PlaceField(offer, place, kind === "bot" ? `bot:${agent}` : kind, false);
  });
  const handSize = new HandSizeField(offer, size);
  const deals = dealsMenu(evening.deals);
  if (scene !== null && evening.story.length === 0) {
    for (const option of deals.options) option.text = `Start afresh: ${option.text.toLowerCase()}`;
    deals.prepend(new Option("Go on with this one", ""));
    deals.value = "";
  }

  const dialog = new Dialog("new-game");
  const deal = async () => {
    await session.send({
      type: "deal",
      game,
      hand_size: handSize.value,
      deals: deals.value ? Number(deals.value) : undefined,
      players: placeFields.map((place) => place?.value ?? null),
      abandon: isMidGame,
    });
    dialog.close();
    closeDialogs();
  };

  const buttons = [submitButton(isMidGame ? "Give up and deal" : "Deal"), dialog.button("Cancel")];
  const fields = [
    isMidGame && make("p.warning", WARNING),
    ...placeFields.map((place) => place?.element ?? null),
    handSize.element,
    field("The evening", deals),
  ];
  dialog.show("Change the game", form("stack", deal, ...fields, make("div.buttons.form-foot", ...buttons)));
}
