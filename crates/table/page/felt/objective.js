// The choice of what to play for.

import { Dialog } from "../ui/dialog.js";
import { make } from "../ui/dom.js";
import { capitalised, prize } from "../ui/words.js";

/** @import { Objective } from "../types.js" */

/** @typedef {{token: Objective, text: string, prize?: number}} Option A real game has no points, and so no prize. */

/**
 * @param {Option[]} options
 * @param {Objective} held
 * @param {(objective: Objective) => void} onChoice
 */
export function chooseObjective(options, held, onChoice) {
  const dialog = new Dialog("objectives");
  const buttons = options.map((option) => {
    const properties = { value: option.token, ariaPressed: `${option.token === held}` };
    const element = dialog.button(make("b", capitalised(option.text)), () => onChoice(option.token), properties);
    if (option.prize !== undefined) element.append(make("span", `pays ${prize(option.prize)}`));
    return element;
  });
  const note = "Nobody sees this until the deal is over. It counts from your next turn, if one comes.";
  dialog.show("What are you playing for?", make("p.aside", note), ...buttons);
}
