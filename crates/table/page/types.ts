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
 * A room as one seat, or an onlooker, sees it. Until the game is over it holds nothing that is
 * hidden from them.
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
 * The cards that each player was dealt.
 */
hand_size: number,
/**
 * The remarks that may be made.
 */
vocabulary: number,
/**
 * The seat that is looking; none for an onlooker.
 */
seat: Seat | null,
/**
 * What each seat is called.
 */
names: [string, string, string, string],
/**
 * The agent at each seat, or none for a person.
 */
bots: [string | null, string | null, string | null, string | null],
/**
 * The number of cards that each seat holds.
 */
cards_left: [number, number, number, number],
/**
 * The number of the Duck's face-down cards.
 */
duck_left: number,
/**
 * The Duck's first card.
 */
opening: Rank,
/**
 * Every turn whose card has landed. A turn's number is its index, as in `zugzwang replay`.
 */
turns: Array<HeardTurn>,
/**
 * What the players have said of their hands and objectives, in order.
 */
claims: Array<Claim>,
/**
 * The turn in progress.
 */
turn: number,
/**
 * The seat that the room is waiting for.
 */
to_move: Seat | null,
/**
 * Whether that seat is stuck. The Duck's card has then landed, and the turn takes no other.
 */
stuck: boolean,
/**
 * The seat's cards, the lowest first.
 */
hand: Rank[],
/**
 * The ranks that the seat may play now: none if it is stuck or not on turn.
 */
legal: Rank[],
/**
 * The objective that the seat holds.
 */
objective: Objective | null,
/**
 * The objectives that it may hold from its next turn on.
 */
objectives: Array<ObjectiveOption>,
/**
 * What it may say. From vocabulary 2 on it may also tell a whole hand, as `hand:3,7,K`.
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
 * The games that were given up before their end, which nobody won.
 */
abandoned: number,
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
says: string | null,
/**
 * The same as a token.
 */
remark: Remark | null, };

/**
 * Something that a player said of its own hand or objective.
 */
export type Claim = {
/**
 * Who said it.
 */
seat: Seat,
/**
 * The turn on which it was said.
 */
turn: number,
/**
 * The remark.
 */
token: Remark,
/**
 * The remark as a sentence.
 */
text: string,
/**
 * Whether it is the speaker's latest on its topic.
 */
current: boolean,
/**
 * The turn on which the public cards showed it to be false, if they have.
 */
disproved_on: number | null, };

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
 * The objective that it ended with, in words.
 */
final_objective: string,
/**
 * Whether that came true, if the game ended.
 */
came_true: boolean | null,
/**
 * The false claims that it made.
 */
lies: number,
/**
 * A sentence on whether it got what it played for, if the game ended.
 */
ending: string | null,
/**
 * Its stakes, if it could switch.
 */
temperament: Temperament | null,
/**
 * What it was paid, if the game ended.
 */
payoff: number | null,
/**
 * If a formula paid that: its text, and the value of each of its names.
 */
formula?: string, };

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
 * What a mistake's cost is counted in: the odds of the objective then held, or under most
 * formulas the payoff.
 */
unit: "odds" | "payoff",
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
 * What was given up, in the review's unit.
 */
cost: number,
/**
 * The cost's 95% interval.
 */
ci95: [number, number], };

/**
 * What can be chosen for a new table.
 */
export type Offer = { opponents: Array<Opponent>, default_opponent: string, hand_sizes: Array<HandSizeOdds>, default_hand_size: number, vocabulary: number, limits: TextLimits, };

/**
 * A bot on offer.
 */
export type Opponent = {
/**
 * What to ask for.
 */
agent: string, about: string, };

/**
 * What to expect of a hand size, when all four play their lowest card to win and take turns to start.
 */
export type HandSizeOdds = { hand_size: number,
/**
 * The chance that one given player wins.
 */
win: number,
/**
 * The chance that the Duck wins.
 */
duck: number,
/**
 * Both, in words.
 */
text: string, };

/**
 * The most characters that may be typed.
 */
export type TextLimits = { name: number, chat: number, };

/**
 * How a party starts.
 */
export type Plan = {
/**
 * In order of play. The first is the host, and must be a person.
 */
players: [PlayerChoice, PlayerChoice, PlayerChoice, PlayerChoice], hand_size?: number,
/**
 * Where the host sits in the first game: seat 0 by default.
 */
seat?: number,
/**
 * A record whose cards are dealt for the first game, which is then not scored.
 */
replay?: string, };

/**
 * Who fills a place at the start.
 */
export type PlayerChoice = { "kind": "person", name: string, } | { "kind": "open" } | { "kind": "bot", agent?: string, };

/**
 * What the host makes of a place later.
 */
export type PlayerChange = { "kind": "open" } | { "kind": "bot", agent?: string, };

/**
 * Something that a seated person does.
 */
export type Command = { "type": "turn" } & TurnCommand | { "type": "deal" } & DealCommand | { "type": "set_player", player: number, to: PlayerChange, } | { "type": "leave", player: number, } | { "type": "stand_in", player: number, on: boolean, } | { "type": "rename", player: number, name: string, } | { "type": "chat", player: number, text: string, };

/**
 * A person's whole turn.
 */
export type TurnCommand = { player: number,
/**
 * The game that the person was looking at.
 */
game: number,
/**
 * The turn that the person was looking at, so that a repeated request plays nothing.
 */
turn: number,
/**
 * A stuck seat plays none.
 */
card?: string | null, objective?: string | null, say?: string | null, };

/**
 * Starts a game. After a finished one, anyone seated may ask for the next or the same again. All
 * else is for the host.
 */
export type DealCommand = {
/**
 * The game that the person was looking at, so that a repeated request deals nothing.
 */
game: number,
/**
 * Whether to play the last deal again, which is not scored.
 */
same_deal?: boolean, hand_size?: number,
/**
 * Where player 0 sits. By default the deal passes to the left.
 */
seat?: number,
/**
 * By player; null keeps a place as it is.
 */
players?: Array<PlayerChange | null>,
/**
 * Needed in mid-game. That game then counts as one that nobody won.
 */
abandon?: boolean,
/**
 * Nothing else ever wipes the score.
 */
reset_score?: boolean, };

/**
 * Who fills one place.
 */
export type PlayerState = { kind: PlayerKind, name: string,
/**
 * A bot's agent as it was chosen, so that a character stays "character".
 */
agent: string | null,
/**
 * Where the player sits in the present game.
 */
seat: Seat | null,
/**
 * Whether this is a person who has the table open.
 */
connected: boolean,
/**
 * Whether this is a person for whom a bot is playing.
 */
stand_in: boolean, };

export type PlayerKind = "person" | "open" | "bot";

/**
 * One line of chat. It is text, never markup.
 */
export type ChatLine = {
/**
 * From 0, over all the lines there have been.
 */
number: number,
/**
 * Who wrote it; none for a notice from the table itself.
 */
player: number | null,
/**
 * What the writer was then called; empty for a notice.
 */
name: string, text: string, };

/**
 * One game of a file.
 */
export type RecordSummary = {
/**
 * Its record, as one line of JSON however the file had it.
 */
record: string,
/**
 * How it ended. A record may stop before the end.
 */
outcome: Seat | "duck" | null,
/**
 * The number of turns played.
 */
turns: number, hand_size: number, };

/**
 * A game at a real table, as far as one player has seen it.
 */
export type RealGame = { seat: Seat,
/**
 * The player's whole hand at the deal.
 */
dealt: Rank[],
/**
 * Every card so far, the Duck's opening card first. Whose turn each was follows from the order.
 */
pile: Array<PileCard>,
/**
 * What the player is playing for now: `win` by default.
 */
objective?: string,
/**
 * By seat. Without them the seats go by the compass.
 */
names?: [string, string, string, string], };

/**
 * One card of a real game.
 */
export type PileCard = { card: Rank, by_duck: boolean,
/**
 * What the seat on turn said.
 */
say?: string | null,
/**
 * On one of the player's own turns: what they played for then. By default, what they do now.
 */
objective?: string, };

/**
 * Where a real game stands, and what can be tapped next.
 */
export type RealGameState = { names: [string, string, string, string],
/**
 * The cards that the player still holds.
 */
hand: Rank[],
/**
 * None before the opening card, and at the end.
 */
to_move: Seat | null,
/**
 * What the seat on turn could put down.
 */
playable: Rank[],
/**
 * What the Duck could turn next: nothing, if the seat on turn cannot be stuck.
 */
duck_cards: Rank[], cards_left: [number, number, number, number], duck_left: number, turns: Array<HeardTurn>, claims: Array<Claim>,
/**
 * What the last seat to move could have said.
 */
remarks: Array<RemarkOption>,
/**
 * What the player could play for.
 */
objectives: Array<NamedObjective>, outcome: Seat | "duck" | null, over: boolean,
/**
 * The game as the player saw it: a line of JSON for `zugzwang review`.
 */
seen: string, };

/**
 * An objective, and words for it that can follow "to".
 */
export type NamedObjective = { token: Objective, text: string, };

/**
 * A table as one device sees it.
 */
export type TableState = {
/**
 * Whoever knows it can watch, and take an open seat.
 */
id: string, invitation: Invitation, spectators: number,
/**
 * The seconds for which a person may be disconnected before a bot stands in.
 */
stand_in_after: number,
/**
 * Goes up with every change, but for who is connected.
 */
revision: number,
/**
 * By player.
 */
players: [PlayerState, PlayerState, PlayerState, PlayerState],
/**
 * The player who deals first and fills the places.
 */
host: number | null,
/**
 * The players that the caller is. A spectator is none.
 */
yours: Array<number>,
/**
 * The number of deals so far.
 */
game: number, hand_size: number, vocabulary: number,
/**
 * The latest lines, the oldest first.
 */
chat: Array<ChatLine>,
/**
 * What everyone may see of the game; none before the first deal.
 */
scene: Scene | null,
/**
 * What each of `yours` may see, in that order; empty before the first deal.
 */
scenes: Array<Scene>, };

/**
 * The link to send to friends.
 */
export type Invitation = { url: string,
/**
 * Whether other devices can reach it. They cannot while the server is on loopback alone.
 */
shareable: boolean, };

/**
 * Asks for a new table.
 */
export type OpenRequest = {
/**
 * In seconds, from 1 to 3600; 30 by default.
 */
stand_in_after?: number,
/**
 * The secret under which this browser's finished games are listed.
 */
history_key?: string,
/**
 * In order of play. The first is the host, and must be a person.
 */
players: [PlayerChoice, PlayerChoice, PlayerChoice, PlayerChoice], hand_size?: number,
/**
 * Where the host sits in the first game: seat 0 by default.
 */
seat?: number,
/**
 * A record whose cards are dealt for the first game, which is then not scored.
 */
replay?: string, };

/**
 * Asks for an open place. The same name and history key get the same place back, with a new token.
 */
export type SitRequest = { name: string,
/**
 * The first open place by default.
 */
player?: number, history_key?: string, };

/**
 * The reply to whoever opens a table or sits down.
 */
export type Admission = { tickets: Array<Ticket>,
/**
 * As seen with these tickets, and with any tokens that came with the request.
 */
state: TableState, };

/**
 * The right to be one player. It is sent once.
 */
export type Ticket = { player: number, token: string, };

/**
 * Asks for advice on a player's turn.
 */
export type HintRequest = { player: number,
/**
 * The one held by default.
 */
objective?: string | null, };

/**
 * Asks to be shown all of a game.
 */
export type RevealRequest = { record: string, };

/**
 * Asks for the review of one seat in a game.
 */
export type ReviewRequest = { record: string, seat: Seat, };

/**
 * One line of a person's past games.
 */
export type GameSummary = { id: number,
/**
 * In Unix seconds.
 */
finished_at: number, seat: Seat, names: [string, string, string, string], outcome: Seat | "duck",
/**
 * Whether the seat got what it played for.
 */
came_true: boolean, payoff: number, hand_size: number, practice: boolean, };

/**
 * All of one past game.
 */
export type PastGame = { summary: GameSummary, reveal: Reveal,
/**
 * The agent at each seat, or none for a person.
 */
bots: [string | null, string | null, string | null, string | null],
/**
 * Opens a table with the same cards, seat and bots.
 */
replay: Plan, };

/**
 * Why a request was not carried out. Nothing has changed.
 */
export type ErrorReply = {
/**
 * A sentence to show.
 */
error: string, code: ErrorCode, };

/**
 * The kind of a refusal.
 */
export type ErrorCode = "bad_input" | "forbidden" | "not_found" | "stale" | "seat_taken" | "too_big" | "too_fast" | "busy" | "failed";
