// A person's side of the felt: their hand, what they play for, what they will say, and the sending of the turn.

import { ask } from "../api.js";
import { handButtons } from "../felt/hand.js";
import { chooseObjective } from "../felt/objective.js";
import { demand } from "../felt/sight.js";
import { bluffs } from "../talk/bluffs.js";
import { RemarkBuilder, TRUE_HAND } from "../talk/builder.js";
import { handRemark, isLie } from "../talk/remarks.js";
import { without } from "../ui/cards.js";
import { button, fill, make, makeWith, offerFocus } from "../ui/dom.js";
import { capitalised } from "../ui/words.js";

/** @import { Advice } from "../felt/advice.js" */
/** @import { Panel } from "../felt/panel.js" */
/** @import { Sight } from "../felt/sight.js" */
/** @import { HonestRemarks, Objective, Rank, Remark, RemarkOption, Scene } from "../types.js" */
/** @import { Pacer } from "./pacer.js" */
/** @import { Session } from "./session.js" */

/**
 * @typedef {object} Draft What a person has chosen for their next turn. They may choose before it comes.
 * @property {string} key Whose turn it is for, and which.
 * @property {Objective | null} objective Null keeps the one held.
 * @property {RemarkOption | null} remark
 * @property {boolean} isSent
 */

/** @typedef {{scene: Scene, player: number, sight: Sight, honest: HonestRemarks}} Seated */

export class TurnControls {
  #status = makeWith("p", { className: "status", role: "status" });
  #hand = makeWith("div", { className: "hand", role: "group", ariaLabel: "Your hand" });
  #hint = button("Hint", () => this.#askForHint(), { ariaKeyShortcuts: "H" });
  #goOn = button("Go on", () => this.#send(null), { className: "primary", ariaKeyShortcuts: "G" });
  #comeBack = button("I'm back", () => this.#endStandIn(), { className: "primary" });
  #playTo = button("", () => this.#chooseObjective(), { className: "plan play-to", ariaKeyShortcuts: "P" });
  #say = button("", () => this.#chooseRemark(), { className: "plan say", ariaKeyShortcuts: "S" });
  #draft = emptyDraft("");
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
   * @param {number} player
   * @param {Sight} sight
   */
  show(scene, player, sight) {
    const turnsTaken = scene.turns.slice(0, scene.turn).filter(({ seat }) => seat === scene.seat).length;
    this.#startDraft(`${this.#session.state.game}:${player}:${turnsTaken}`);
    const { honest, yours } = this.#session.state;
    this.#seated = { scene, player, sight, honest: honest[yours.indexOf(player)] };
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
    this.#draft = emptyDraft(key);
    this.#advice.drop();
    this.#panel.putAway("Hint");
  }

  /** @returns {boolean} */
  get #mayMove() {
    const scene = this.#seated?.scene;
    return scene !== undefined && scene.to_move === scene.seat && this.#pacer.hasCaughtUp && !this.#draft.isSent;
  }

  /** @returns {Objective} */
  get #objective() {
    return this.#draft.objective ?? this.#seated?.scene.objective ?? "win";
  }

  #draw() {
    if (!this.#seated) return;
    const seated = this.#seated;
    const { scene, player } = seated;
    const isStoodIn = this.#session.state.players[player].stand_in;
    const playable = this.#mayMove ? scene.legal : [];
    const lying = playable.filter((rank) => this.#liesAfter(seated, rank));
    const isSureLie = playable.length > 0 ? lying.length === playable.length : this.#liesAfter(seated, null);

    fill(this.#status, isStoodIn ? "A bot is playing for you." : this.#prompt(seated));
    const holding = { cards: scene.hand, playable, hint: this.#advice.hint, lying: isSureLie ? [] : lying };
    fill(this.#hand, ...handButtons(holding, (rank) => this.#send(rank)));
    this.#hand.classList.toggle("waiting", !this.#mayMove);
    this.#hint.disabled = !this.#mayMove;
    this.#goOn.hidden = !this.#mayMove || !scene.stuck || isStoodIn;
    this.#comeBack.hidden = !isStoodIn;

    const objective = scene.objectives.find(({ token }) => token === this.#objective);
    fill(this.#playTo, make("small", "Play to (secret)"), make("span", capitalised(objective?.text ?? "")));
    const sentence = make("span", this.#draft.remark?.text ?? "Nothing");
    fill(this.#say, make("small", isSureLie ? "Then say (a lie)" : "Then say"), sentence);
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
      return isOthers ? `${sight.names[Number(sight.to_move)]} is playing…` : "";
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
    return this.#draft.remark === TRUE_HAND ? handRemark(left).token : this.#draft.remark.token;
  }

  /**
   * @param {Seated} seated
   * @param {Rank | null} card
   * @returns {boolean}
   */
  #liesAfter({ scene, honest }, card) {
    const remark = this.#remarkAfter(scene, card);
    return remark !== null && isLie(remark, honest, this.#objective, card);
  }

  #chooseObjective() {
    if (!this.#seated) return;
    chooseObjective(this.#seated.scene.objectives, this.#objective, (objective) => this.#setObjective(objective));
  }

  /** @param {Objective} objective */
  #setObjective(objective) {
    this.#draft.objective = objective;
    if (this.#advice.isWanted) this.#askForHint();
    this.#draw();
  }

  #chooseRemark() {
    if (!this.#seated) return;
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
    new RemarkBuilder("After your card, say…", speaker, (remark) => {
      this.#draft.remark = remark;
      this.#draw();
    });
  }

  async #askForHint() {
    if (!this.#seated || !this.#mayMove) return;
    const answer = ask("hint", { player: this.#seated.player, objective: this.#objective }, this.#session.access);
    const shown = this.#advice.expect(answer, this.#seated.scene, (objective) => this.#setObjective(objective));
    this.#panel.open("Hint");
    this.#draw();
    await shown;
    this.#draw();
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
    draft.isSent = true;
    this.#draw();

    await this.#session.press({ type: "turn", player, ...when, ...move });
    // If the turn was taken there is a new draft by now. If not, the person may try again.
    draft.isSent = false;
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
  return { key, objective: null, remark: null, isSent: false };
}
