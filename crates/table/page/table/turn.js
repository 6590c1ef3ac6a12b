// A person's side of the felt: their hand, what they play for, what they will say, and the sending of the turn.

import { ask } from "../api.js";
import { handButtons } from "../felt/hand.js";
import { chooseObjective } from "../felt/objective.js";
import { demand } from "../felt/sight.js";
import { knownTable, markTable } from "../memory.js";
import { bluffs } from "../talk/bluffs.js";
import { RemarkBuilder, TRUE_HAND } from "../talk/builder.js";
import { handRemark, isLie } from "../talk/remarks.js";
import { without } from "../ui/cards.js";
import { button, fill, make, makeWith, offerFocus } from "../ui/dom.js";
import { capitalised } from "../ui/words.js";

/** @import { Advice } from "../felt/advice.js" */
/** @import { Panel } from "../felt/panel.js" */
/** @import { Sight } from "../felt/sight.js" */
/** @import { Draft } from "../memory.js" */
/** @import { HonestRemarks, Objective, Rank, Remark, Scene } from "../types.js" */
/** @import { Pacer } from "./pacer.js" */
/** @import { Session } from "./session.js" */

/** @typedef {{scene: Scene, player: number, sight: Sight, honest?: HonestRemarks}} Seated */

export class TurnControls {
  #status = makeWith("p", { className: "status", role: "status" });
  #hand = makeWith("div", { className: "hand", role: "group", ariaLabel: "Your hand" });
  #hint = button("Hint", () => this.#askForHint(), { ariaKeyShortcuts: "H" });
  #goOn = button("Go on", () => this.#send(null), { className: "primary", ariaKeyShortcuts: "G" });
  #comeBack = button("I'm back", () => this.#endStandIn(), { className: "primary" });
  #playTo = button("", () => this.#chooseObjective(), { className: "plan play-to", ariaKeyShortcuts: "P" });
  #say = button("", () => this.#chooseRemark(), { className: "plan say", ariaKeyShortcuts: "S" });
  #draft = emptyDraft("");
  /** @type {Draft | null} The one whose turn is on its way to the table. */
  #sent = null;
  /** @type {Seated | null} */
  #seated = null;
  #session;
  #panel;
  #advice;
  #pacer;

  /**
   * @param {Session} session
   * @param {{panel: Panel, advice: Advice}} side
   * @param {Pacer} pacer
   */
  constructor(session, { panel, advice }, pacer) {
    this.#session = session;
    this.#panel = panel;
    this.#advice = advice;
    this.#pacer = pacer;
    const prompt = make("div.prompt.row", this.#status, this.#comeBack, this.#goOn, this.#hint);
    this.element = make("div.controls", prompt, this.#hand, make("div.plans", this.#playTo, this.#say));
  }

  /**
   * @param {Scene} scene
   * @param {number} game The deal that it is of.
   * @param {Sight} sight
   */
  show(scene, game, sight) {
    const turnsTaken = scene.turns.slice(0, scene.turn).filter(({ seat }) => seat === scene.seat).length;
    this.#startDraft(`${game}:${scene.seat}:${turnsTaken}`);
    const { honest, scenes, players } = this.#session.state;
    const player = players.findIndex(({ seat }) => seat === scene.seat);
    this.#seated = { scene, player, sight, honest: honest[scenes.indexOf(scene)] };
    this.element.hidden = false;
    this.#draw();
  }

  /** Leaves nothing private on the page. */
  hide() {
    this.#startDraft("");
    this.#seated = null;
    this.element.hidden = true;
    for (const part of [this.#status, this.#hand, this.#playTo, this.#say]) fill(part);
  }

  /** @param {string} key */
  #startDraft(key) {
    if (key === this.#draft.key) return;
    const kept = knownTable(this.#session.access.id)?.draft;
    this.#draft = kept?.key === key ? kept : emptyDraft(key);
    this.#advice.drop();
    this.#panel.putAway("Hint");
  }

  /** @param {Partial<Draft>} choice It outlasts a reload. */
  #choose(choice) {
    markTable(this.#session.access.id, { draft: Object.assign(this.#draft, choice) });
    this.#draw();
  }

  /** @returns {boolean} */
  get #mayMove() {
    const scene = this.#seated?.scene;
    return scene !== undefined && scene.to_move === scene.seat && this.#pacer.hasCaughtUp && this.#sent !== this.#draft;
  }

  /** @returns {Objective} */
  get #objective() {
    return this.#draft.objective ?? this.#seated?.scene.objective ?? "win";
  }

  #draw() {
    if (!this.#seated) return;
    const seated = this.#seated;
    const { scene, player } = seated;
    const { players, is_paused: isPaused } = this.#session.state;
    const isStoodIn = !scene.over && players[player].stand_in;
    const playable = this.#mayMove ? scene.legal : [];
    const lying = playable.filter((rank) => this.#liesAfter(seated, rank));
    const isSureLie = playable.length > 0 ? lying.length === playable.length : this.#liesAfter(seated, null);

    const whileAway = isPaused ? "The game waits for you." : "A bot is playing for you.";
    fill(this.#status, isStoodIn ? whileAway : this.#prompt(seated));
    const holding = { cards: scene.hand, playable, hint: this.#advice.hint, lying: isSureLie ? [] : lying };
    fill(this.#hand, ...handButtons(holding, (rank) => this.#send(rank)));
    this.#hand.classList.toggle("waiting", !this.#mayMove);
    this.#hint.disabled = !this.#mayMove;
    this.#playTo.disabled = this.#say.disabled = scene.over;
    this.#goOn.hidden = !this.#mayMove || !scene.stuck || isStoodIn;
    this.#comeBack.hidden = !isStoodIn;

    const objective = scene.objectives.find(({ token }) => token === this.#objective);
    fill(this.#playTo, make("small", "Play to (secret)"), make("span", capitalised(objective?.text ?? "")));
    const sentence = make("span", this.#draft.remark?.text ?? "Say nothing");
    fill(this.#say, make("small", isSureLie ? "Talk (a lie)" : "Talk"), sentence);
    this.#say.classList.toggle("chosen", this.#draft.remark !== null);

    if (this.#mayMove) offerFocus(scene.stuck ? this.#goOn : this.#hand.querySelector(":enabled"));
  }

  /**
   * @param {Seated} seated
   * @returns {string}
   */
  #prompt({ scene, sight }) {
    if (!this.#mayMove) {
      const isOthers = sight.to_move !== null && sight.to_move !== scene.seat;
      return isOthers ? this.#session.waitFor(sight.names[Number(sight.to_move)]) : "";
    }
    if (scene.stuck) return `You're stuck. The Duck played ${scene.turns.at(-1)?.card} for you.`;
    return `Your turn: ${demand(sight)}.`;
  }

  /**
   * The token to send with a card.
   * @param {Scene} scene
   * @param {Rank | null} card
   * @returns {Remark | null}
   */
  #remarkAfter(scene, card) {
    const left = without(scene.hand, card);
    // The last card ends the game, and nothing is said after it.
    if (!this.#draft.remark || left.length === 0) return null;
    return this.#draft.remark.token === TRUE_HAND.token ? handRemark(left).token : this.#draft.remark.token;
  }

  /**
   * @param {Seated} seated
   * @param {Rank | null} card
   * @returns {boolean}
   */
  #liesAfter({ scene, honest }, card) {
    const remark = this.#remarkAfter(scene, card);
    return remark !== null && honest !== undefined && isLie(remark, honest, this.#objective, card);
  }

  #chooseObjective() {
    if (!this.#seated) return;
    chooseObjective(this.#seated.scene.objectives, this.#objective, (objective) => this.#setObjective(objective));
  }

  /** @param {Objective} objective */
  #setObjective(objective) {
    this.#choose({ objective });
    if (this.#advice.isWanted) this.#askForHint();
  }

  #chooseRemark() {
    if (!this.#seated?.honest) return;
    const { scene, honest } = this.#seated;
    const hasHandClaims = honest.now.includes(handRemark(scene.hand).token);
    const couldBeTrue = [...honest.now, ...Object.values(honest.after_card).flat()];
    // How many cards will be left is not known until the turn has come.
    const cardsLeft = scene.hand.length - (scene.stuck ? 0 : 1);
    const likelyKept = without(scene.hand, scene.legal[0] ?? null);
    const pile = [scene.opening, ...scene.turns.map(({ card }) => card)];
    const speaker = {
      remarks: scene.remarks,
      handClaimSize: hasHandClaims && this.#mayMove ? cardsLeft : 0,
      wouldLie: (/** @type {Remark} */ token) => isLie(token, honest, this.#objective, null),
      bluffs: bluffs(scene.hand, likelyKept, pile).filter(({ cards }) => !couldBeTrue.includes(handRemark(cards).token)),
      mayTellHand: hasHandClaims,
    };
    new RemarkBuilder("After your card, say…", speaker, (remark) => this.#choose({ remark }));
  }

  #askForHint() {
    if (!this.#seated || !this.#mayMove) return;
    const request = { player: this.#seated.player, objective: this.#objective };
    this.#advice.expect(() => ask("hint", request, this.#session.access), this.#seated.scene, {
      playTo: (objective) => this.#setObjective(objective),
      onChange: () => this.#draw(),
    });
    this.#panel.open("Hint");
  }

  /** @param {Rank | null} card */
  async #send(card) {
    if (!this.#seated || !this.#mayMove) return;
    const { scene, player } = this.#seated;
    const draft = this.#draft;
    const when = { game: this.#session.state.game, turn: scene.turn };
    const move = { card, objective: draft.objective, say: this.#remarkAfter(scene, card) };
    if (card) this.#pacer.hurry();
    else this.#pacer.pause();
    this.#sent = draft;
    this.#draw();

    await this.#session.press({ type: "turn", player, ...when, ...move });
    // If the turn was taken there is a new draft by now. If not, the person may try again.
    if (this.#sent === draft) this.#sent = null;
    this.#draw();
  }

  #endStandIn() {
    const player = this.#seated?.player;
    if (player !== undefined) this.#session.press({ type: "stand_in", player, on: false });
  }
}

/**
 * @param {string} key
 * @returns {Draft}
 */
function emptyDraft(key) {
  return { key, objective: null, remark: null };
}
