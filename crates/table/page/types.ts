// Generated from the Rust types, by `UPDATE_TYPES=1 cargo test -p zugzwang-table`.

/** 0 to 3. Seat 0 moves first. */
export type Seat = number;
/** 2 to 10, J, Q, K or A. */
export type Rank = string;
/** win, help:SEAT or duck. */
export type Objective = string;
/** A token such as has_ace. */
export type Remark = string;
export type Temperament = { loyalty: number, spite: number, honesty: number };

/**
 * A room as one seat sees it. Until the game is over it holds nothing that is hidden from that seat.
 */
export type Scene = {
/**
 * Goes up with every change to the room.
 */
revision: number,
/**
 * The results so far.
 */
score: Score,
/**
 * Whether this deal has been played before, so that the game is not scored.
 */
practice: boolean,
/**
 * The seat that is looking.
 */
seat: Seat,
/**
 * What that seat calls each seat.
 */
names: [string, string, string, string],
/**
 * The agent at each seat, or none for a person.
 */
bots: [string | null, string | null, string | null, string | null],
/**
 * The seat's cards, the lowest first.
 */
hand: Rank[],
/**
 * The Duck's first card.
 */
opening: Rank,
/**
 * Every turn whose card has landed. A turn's number is its index, as in `zugzwang replay`.
 */
turns: Array<HeardTurn>,
/**
 * The person whom the room is waiting for.
 */
to_move: Seat | null,
/**
 * The ranks that the seat may play now: none if it is stuck or not on turn.
 */
legal: Rank[],
/**
 * The objective that the seat holds.
 */
objective: Objective,
/**
 * The objectives that it may hold from its next turn on.
 */
objectives: Array<ObjectiveOption>,
/**
 * What it may say.
 */
remarks: Array<RemarkOption>,
/**
 * Whether the game is over.
 */
over: boolean,
/**
 * All that was hidden, once the game is over.
 */
reveal: Reveal | null, };

/**
 * The results of a room's finished games. In a [`Scene`](crate::Scene) its lists are by seat.
 */
export type Score = {
/**
 * The games that each player won.
 */
wins: [number, number, number, number],
/**
 * The games that the Duck won.
 */
duck_wins: number,
/**
 * What each player has been paid in all.
 */
payoffs: [number, number, number, number], };

/**
 * The part of a turn that everyone saw and heard.
 */
export type HeardTurn = {
/**
 * Whose turn it was.
 */
seat: Seat,
/**
 * The card that landed.
 */
card: Rank,
/**
 * Whether the seat was stuck, so that the card is the Duck's.
 */
by_duck: boolean,
/**
 * What the seat said, as a sentence.
 */
says: string | null, };

/**
 * An objective that a seat may hold.
 */
export type ObjectiveOption = {
/**
 * What to put in a move.
 */
token: Objective,
/**
 * Words that can follow "to".
 */
text: string,
/**
 * What it pays if it is held from now on and comes true.
 */
prize: number, };

/**
 * A remark that a seat may make.
 */
export type RemarkOption = {
/**
 * What to put in a move.
 */
token: Remark,
/**
 * The remark as a sentence.
 */
text: string, };

/**
 * What the search would do in a seat's place, and why.
 */
export type Hint = {
/**
 * The turn that it is for, from 0.
 */
turn: number,
/**
 * The objective that it is for.
 */
objective: Objective,
/**
 * The advised card; none for a stuck seat.
 */
card: Rank | null,
/**
 * Why, in English.
 */
reason: string,
/**
 * Each legal card, the lowest first.
 */
cards: Array<CardOdds>,
/**
 * Whether the ending was solved over every deal that fits, and not sampled.
 */
exact: boolean,
/**
 * Whether the objective can no longer come true.
 */
out_of_reach: boolean,
/**
 * Where its odds are slim: what else the seat could play for, the one worth most first.
 */
alternatives: Array<Alternative>,
/**
 * What the search believes of the others, the next to play first.
 */
beliefs: Array<Belief>, };

/**
 * What one legal card is worth.
 */
export type CardOdds = {
/**
 * The card.
 */
card: Rank,
/**
 * The chance of the objective after it.
 */
odds: number,
/**
 * The 95% interval of that chance.
 */
ci95: [number, number],
/**
 * The 95% interval of the odds that it gives up beside the advised card, on the same deals.
 */
cost_ci95: [number, number],
/**
 * Whether the search cannot tell it from the advised card, which is tied with itself.
 */
tied: boolean, };

/**
 * Something else to play for.
 */
export type Alternative = {
/**
 * What to put in a move.
 */
token: Objective,
/**
 * Words that can follow "to".
 */
text: string,
/**
 * Its chance, if the seat plays for it from now on.
 */
odds: number,
/**
 * The 95% interval of that chance.
 */
ci95: [number, number],
/**
 * What it pays if it comes true.
 */
prize: number, };

/**
 * What the search believes of one other player.
 */
export type Belief = {
/**
 * Where the player sits.
 */
seat: Seat,
/**
 * The chance that it is playing to win.
 */
win: number,
/**
 * The chance that it is helping another player.
 */
help: number,
/**
 * The chance that it is siding with the Duck.
 */
duck: number,
/**
 * The chance that it is a player who tells the truth.
 */
trust: number,
/**
 * The ranks that it may hold, the lowest first.
 */
cards: Array<ExpectedCopies>, };

/**
 * How many cards of one rank a player is believed to hold.
 */
export type ExpectedCopies = {
/**
 * The rank.
 */
card: Rank,
/**
 * The copies, on average over the deals that fit.
 */
copies: number, };

/**
 * All of a game, with what was hidden while it was played.
 */
export type Reveal = {
/**
 * How it ended. A record may stop before the end.
 */
outcome: Seat | "duck" | null,
/**
 * By seat.
 */
seats: [RevealedSeat, RevealedSeat, RevealedSeat, RevealedSeat],
/**
 * The Duck's cards, in the order that it turns them.
 */
duck: Rank[],
/**
 * A turn's number is its index, as in `zugzwang replay`.
 */
turns: Array<RevealedTurn>,
/**
 * The game's record, as a line of JSON.
 */
record: string, };

/**
 * What one seat held and wanted.
 */
export type RevealedSeat = {
/**
 * What the reader calls it.
 */
name: string,
/**
 * The cards that it was dealt.
 */
dealt: Rank[],
/**
 * The cards that it still held at the end.
 */
left: Rank[],
/**
 * The objective that it began with, in words.
 */
objective: string,
/**
 * Its stakes, if it could switch.
 */
temperament: Temperament | null,
/**
 * What it was paid, if the game ended.
 */
payoff: number | null, };

/**
 * One turn, with its private parts.
 */
export type RevealedTurn = {
/**
 * Whose turn it was.
 */
seat: Seat,
/**
 * The card that landed.
 */
card: Rank,
/**
 * Whether the seat was stuck, so that the card is the Duck's.
 */
by_duck: boolean,
/**
 * The objective that the seat switched to, in words.
 */
switch: string | null,
/**
 * What the seat said, as a sentence.
 */
says: string | null,
/**
 * Whether that was a lie.
 */
lie: boolean, };

/**
 * The odds and the mistakes of one seat. Turns count from 0, as in `zugzwang replay`.
 */
export type Review = {
/**
 * The seat that is judged.
 */
seat: Seat,
/**
 * The odds at each of its turns, and last the certainty at the end, if the game has one.
 */
odds: Array<OddsAtTurn>,
/**
 * The number of turns on which it had a choice of cards.
 */
choices: number,
/**
 * The choices where another card was clearly better, the costliest first.
 */
mistakes: Array<Mistake>, };

/**
 * How the game looked to a seat at one of its turns, if it then played the best card.
 */
export type OddsAtTurn = {
/**
 * The turn.
 */
turn: number,
/**
 * The chance of each seat, and then of the Duck.
 */
odds: [number, number, number, number, number],
/**
 * The 95% interval of each.
 */
ci95: [[number, number], [number, number], [number, number], [number, number], [number, number]], };

/**
 * A card that was clearly worse than another.
 */
export type Mistake = {
/**
 * The turn.
 */
turn: number,
/**
 * The card that was played.
 */
played: Rank,
/**
 * The better card.
 */
best: Rank,
/**
 * The odds that were given up, of the objective that the seat then held.
 */
cost: number,
/**
 * The cost's 95% interval.
 */
ci95: [number, number], };

/**
 * The person's scene, and what the server adds to it.
 */
export type GameState = {
/**
 * The secret by which the page asks for this game again.
 */
id: string,
/**
 * The names of the sets of opponents.
 */
offer: Array<string>,
/**
 * The index of the present opponents in the offer.
 */
opponents: number,
/**
 * Goes up with every change to the room.
 */
revision: number,
/**
 * The results so far.
 */
score: Score,
/**
 * Whether this deal has been played before, so that the game is not scored.
 */
practice: boolean,
/**
 * The seat that is looking.
 */
seat: Seat,
/**
 * What that seat calls each seat.
 */
names: [string, string, string, string],
/**
 * The agent at each seat, or none for a person.
 */
bots: [string | null, string | null, string | null, string | null],
/**
 * The seat's cards, the lowest first.
 */
hand: Rank[],
/**
 * The Duck's first card.
 */
opening: Rank,
/**
 * Every turn whose card has landed. A turn's number is its index, as in `zugzwang replay`.
 */
turns: Array<HeardTurn>,
/**
 * The person whom the room is waiting for.
 */
to_move: Seat | null,
/**
 * The ranks that the seat may play now: none if it is stuck or not on turn.
 */
legal: Rank[],
/**
 * The objective that the seat holds.
 */
objective: Objective,
/**
 * The objectives that it may hold from its next turn on.
 */
objectives: Array<ObjectiveOption>,
/**
 * What it may say.
 */
remarks: Array<RemarkOption>,
/**
 * Whether the game is over.
 */
over: boolean,
/**
 * All that was hidden, once the game is over.
 */
reveal: Reveal | null, };

/**
 * Asks for a new deal. What it leaves out goes on as before.
 */
export type DealRequest = {
/**
 * The revision that the person was looking at.
 */
revision?: number, seat?: number,
/**
 * An index into the offer.
 */
opponents?: number,
/**
 * Whether to play the last deal again.
 */
same_deal?: boolean, };

/**
 * Asks to take the person's whole turn.
 */
export type TurnRequest = {
/**
 * The revision that the person was looking at, so that a repeated request plays nothing.
 */
revision: number, objective: Objective | null, card: Rank | null, say: Remark | null, };

/**
 * The body of every refusal.
 */
export type ErrorReply = { error: string, };
