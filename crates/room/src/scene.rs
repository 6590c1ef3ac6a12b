//! What one seat may see: its own view, and what everyone saw and heard.

use serde::Serialize;
use zugzwang_env::{Game, HandSize, Objective, Rank, Seat, Step, Vocabulary};

use crate::{
    Claim, HeardTurn, RemarkOption, Reveal, Room, Score, grounds::grounds, names::Names, points,
    reveal::Paid, talk,
};

/// A room as one seat, or an onlooker, sees it. Until the game is over it holds nothing that is
/// hidden from them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Scene {
    /// Goes up with every change to the room.
    pub revision: u64,
    /// The results so far.
    pub score: Score,
    /// Whether this deal has been played before, so that the game is not scored.
    pub practice: bool,
    /// The cards that each player was dealt.
    pub hand_size: HandSize,
    /// The remarks that may be made.
    pub vocabulary: Vocabulary,
    /// The seat that is looking; none for an onlooker.
    pub seat: Option<Seat>,
    /// What each seat is called.
    pub names: [String; Seat::COUNT],
    /// The agent at each seat, or none for a person.
    pub bots: [Option<String>; Seat::COUNT],
    /// The number of cards that each seat holds.
    pub cards_left: [usize; Seat::COUNT],
    /// The number of the Duck's face-down cards.
    pub duck_left: usize,
    /// The Duck's first card.
    pub opening: Rank,
    /// Every turn whose card has landed. A turn's number is its index, as in `zugzwang replay`.
    pub turns: Vec<HeardTurn>,
    /// What the players have said of their hands and objectives, in order.
    pub claims: Vec<Claim>,
    /// The turn in progress.
    pub turn: usize,
    /// The seat that the room is waiting for.
    pub to_move: Option<Seat>,
    /// Whether that seat is stuck. The Duck's card has then landed, and the turn takes no other.
    pub stuck: bool,
    /// The seat's cards, the lowest first.
    pub hand: Vec<Rank>,
    /// The ranks that the seat may play now: none if it is stuck or not on turn.
    pub legal: Vec<Rank>,
    /// The objective that the seat holds.
    pub objective: Option<Objective>,
    /// The objectives that it may hold from its next turn on.
    pub objectives: Vec<ObjectiveOption>,
    /// What it may say. From vocabulary 2 on it may also tell a whole hand, as `hand:3,7,K`.
    pub remarks: Vec<RemarkOption>,
    /// Whether the game is over.
    pub over: bool,
    /// All that was hidden, once the game is over.
    pub reveal: Option<Reveal>,
}

/// An objective that a seat may hold.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ObjectiveOption {
    /// What to put in a move.
    pub token: Objective,
    /// Words that can follow "to".
    pub text: String,
    /// What it pays if it is held from now on and comes true.
    pub prize: f64,
}

impl Room {
    /// All that `seat` may see. Until the game is over it holds nothing that is hidden from it.
    pub fn scene(&self, seat: Seat) -> Scene {
        Scene::of(self, &Names::unnamed(Some(seat)))
    }

    /// What an onlooker may see: until the game is over, no hand and no objective.
    pub fn public_scene(&self) -> Scene {
        Scene::of(self, &Names::unnamed(None))
    }
}

impl Scene {
    /// The scene for the reader of `names`.
    pub(crate) fn of(room: &Room, names: &Names) -> Self {
        let game = &room.seated.game;
        let reveal = || Reveal::of(game, names, Paid::ByRoom, room.record().to_string());
        Self {
            reveal: room.is_over().then(reveal),
            revision: room.revision,
            score: room.score.by_seat(&room.seated),
            practice: room.practice,
            ..Self::of_game(game, room.bots(), names)
        }
    }

    /// The same for a game alone, with no score and no reveal.
    pub(crate) fn of_game(game: &Game, bots: [Option<String>; Seat::COUNT], names: &Names) -> Self {
        let mut scene = Self::public(game, bots, names);
        if let Some(seat) = names.reader() {
            scene.add_private(game, seat, names);
        }
        scene
    }

    fn public(game: &Game, bots: [Option<String>; Seat::COUNT], names: &Names) -> Self {
        // Nothing can leak through these two, so the scene is drawn from them wherever it can be.
        let table = game.table();
        let history = game.history(Seat::ALL[0]);

        let claims = talk::claims(&history, names);
        let mut turns = talk::heard_turns(&history, names);
        for (number, turn) in turns.iter_mut().enumerate() {
            if bots[turn.seat.index()].is_some() {
                turn.grounds = grounds(&history, &claims, number);
            }
        }
        let over = game.outcome().is_some();
        Self {
            revision: 0,
            score: Score::default(),
            practice: false,
            hand_size: table.hand_size(),
            vocabulary: game.rules().vocabulary,
            seat: None,
            names: names.by_seat(),
            bots,
            cards_left: Seat::ALL.map(|seat| table.cards_left(seat)),
            duck_left: table.duck_left(),
            opening: history.opening,
            turns,
            claims,
            turn: game.turn(),
            to_move: game.to_move(),
            stuck: !over && table.turns() > game.turn(),
            hand: Vec::new(),
            legal: Vec::new(),
            objective: None,
            objectives: Vec::new(),
            remarks: Vec::new(),
            over,
            reveal: None,
        }
    }

    fn add_private(&mut self, game: &Game, seat: Seat, names: &Names) {
        let view = game.view(seat);
        let standing = points::standing(game, seat, names.handovers());
        let has_card_to_play = matches!(view.step(), Some(Step::Objective | Step::Card));
        if has_card_to_play && !self.stuck {
            self.legal = view.playable().collect();
        }
        self.seat = Some(seat);
        self.hand = view.hand().cards().collect();
        self.objective = Some(standing.objective);
        self.remarks = talk::remark_options(view.rules().vocabulary, seat, names);
        for objective in Objective::all_at(seat) {
            self.objectives.push(ObjectiveOption {
                token: objective,
                text: names.objective(objective),
                prize: view
                    .payoff()
                    .prize(&standing.holding(objective, self.hand.len())),
            });
        }
    }
}
