// The form that opens a table.

import { recall, remember } from "../memory.js";
import { hasServer } from "../transport.js";
import { make } from "../ui/dom.js";
import { field, form, nameInput, seatMenu, submitButton } from "../ui/forms.js";
import { HandSizeField, PlaceField, dealsMenu, theOffer } from "./offer.js";
import { openTable } from "./session.js";

/** @import { Visit } from "../visit.js" */

/** Each way in from the first screen only fills in the form differently. */
const PRESETS = new Map([
  ["bots", { title: "Play against bots", places: ["bot", "bot", "bot"] }],
  ["friends", { title: "Play with friends", places: ["open", "open", "open"] }],
  ["device", { title: "Pass the device", places: ["person", "bot", "bot"] }],
]);

/** @param {Visit} visit */
export async function showOpening({ root, address }) {
  const preset = PRESETS.get(address.get("new") ?? "");
  if (!preset) throw new Error("There is no such page.");
  if (!hasServer && preset.places.includes("open")) {
    throw new Error("This page has no server, so other devices cannot join. Pass this one round instead.");
  }
  const offer = await theOffer();

  const name = nameInput(recall("name"));
  name.placeholder = "Player 1";
  const places = preset.places.map((kind, index) => {
    const chosen = kind === "bot" ? `bot:${offer.default_opponent}` : kind;
    return new PlaceField(offer, index + 1, chosen, true);
  });
  const handSize = new HandSizeField(offer, offer.default_hand_size);
  const deals = dealsMenu(offer.default_deals);
  const seat = seatMenu(0);

  const submit = submitButton("");
  const nameTheButton = () => {
    submit.textContent = places.some(({ value }) => value.kind === "open") ? "Open the table" : "Deal";
  };
  const open = () => {
    remember("name", name.value.trim());
    const [second, third, fourth] = places.map(({ value }) => value);
    return openTable({
      players: [{ kind: "person", name: name.value.trim() || name.placeholder }, second, third, fourth],
      hand_size: handSize.value,
      deals: Number(deals.value),
      seat: Number(seat.value),
    });
  };

  const own = make("div.place", field("Your name", name), field("You play", seat));
  const fields = [own, ...places.map(({ element }) => element), handSize.element, field("The evening", deals)];
  const element = form("sheet stack", open, make("h2", preset.title), ...fields, make("div.form-foot", submit));
  element.addEventListener("change", nameTheButton);
  nameTheButton();
  root.append(element);
}
