// The public part of a game, in the one shape that the board and the side panel draw.

import { SEATS } from "../ui/cards.js";

/** @import { RealGameState, Scene } from "../types.js" */

/** @typedef {Pick<RealGameState, "names" | "opening" | "turns" | "claims" | "cards_left" | "duck_left" | "to_move">} Sight */

/**
 * A scene as it stood when only so many of its turns had landed.
 * @param {Scene} scene
 * @param {number} landed
 * @returns {Sight}
 */
export function sightOf(scene, landed) {
  const cardsLeft = structuredClone(scene.cards_left);
  let duckLeft = scene.duck_left;
  for (const turn of scene.turns.slice(landed)) {
    if (turn.by_duck) duckLeft++;
    else cardsLeft[turn.seat]++;
  }

  const ifLanded = (/** @type {number | null} */ turn) => (turn !== null && turn < landed ? turn : null);
  const claims = [];
  for (const claim of scene.claims.filter(({ turn }) => turn < landed)) {
    claims.push({
      ...claim,
      disproved_on: ifLanded(claim.disproved_on),
      contradicted_on: ifLanded(claim.contradicted_on),
    });
  }

  const toMove = landed < scene.turns.length ? landed % SEATS.length : scene.to_move;
  const turns = scene.turns.slice(0, landed);
  return { ...scene, turns, claims, cards_left: cardsLeft, duck_left: duckLeft, to_move: toMove };
}

/**
 * What the player on turn has to do.
 * @param {Sight} sight
 * @returns {string}
 */
export function demand(sight) {
  const top = sight.turns.at(-1)?.card ?? sight.opening;
  if (top === "A") return "anything goes on an Ace";
  return top === "K" ? "only an Ace goes on a King" : `play above ${top}, or an Ace`;
}
