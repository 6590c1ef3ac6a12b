//! Four allies who know each other's hands. Only the order of the Duck's cards is hidden, so they
//! play against chance alone.

use zugzwang_env::{Game, Hand, Rank, Ranks, Seat, Table, View};

use super::{ANY_DEPARTURES, Fork, Solver, Tree};

/// One more departure takes about so many times the nodes, wherever they are many.
const GROWTH: u64 = 16;
/// Until some card has a chance, only one in so many nodes is spent. Most such positions are lost.
const THRIFT: u64 = 4;

/// A position in which every hand is known, and everyone wants the same seat to win.
///
/// ```
/// use zugzwang_agent::OpenHands;
/// use zugzwang_env::{Rules, Seat, Seed};
///
/// let game = Rules::default().deal(Seed::new(3));
/// let open = OpenHands::of(&game, Seat::ALL[0]).expect("it has only begun");
/// // Four `lowest` make no departure, and one that is well placed can only help.
/// assert!(open.value(0) <= open.value(1));
/// let solution = open.solve(1_000_000).expect("that is enough for 11 cards");
/// assert_eq!(solution.cards, game.view_to_move().expect("it has begun").playable());
/// ```
#[derive(Clone, Copy, Debug)]
pub struct OpenHands {
    /// Each seat's cards. Here seats are counted from the winner.
    hands: [Cards; Seat::COUNT],
    duck: Cards,
    start: Node,
}

/// What each card is worth to the seat on turn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution {
    /// The cards that it may play.
    pub cards: Ranks,
    /// By rank: the winner's chance after that card, or 0 if it is not among them.
    pub chances: [f64; Rank::COUNT],
    /// The winner's chance after the best of them, or as it is if the seat is stuck.
    pub best: f64,
    /// The departures from the lowest card that were allowed along each line after it.
    pub departures: u8,
    /// Whether more would change nothing, so that no play at all does better.
    pub is_optimal: bool,
}

impl Solution {
    /// The chance that `card` gives up beside the best.
    pub fn regret(&self, card: Rank) -> f64 {
        self.best - self.chances[card.index()]
    }
}

impl OpenHands {
    /// The position of `game`, with its real hands, if all want `winner` to win. `None` once it is over.
    pub fn of(game: &Game, winner: Seat) -> Option<Self> {
        let hands = Seat::ALL.map(|seat| game.hand(seat));
        Self::new(game.table(), hands, winner)
    }

    /// The position at `view` by what the others have told, if all want the winner that its seat does.
    /// `None` if it wants none, or a hand is untold or exposed, or the hands do not fit one deck.
    pub fn as_told(view: &View) -> Option<Self> {
        let winner = view.standing().objective.outcome(view.seat()).winner()?;
        let mut hands = [view.hand(); Seat::COUNT];
        for other in view.seat().others() {
            let told = view.told(other);
            hands[other.index()] = told.is_whole().then_some(told.cards())?;
        }
        Self::new(view.table(), hands, winner)
    }

    fn new(table: &Table, hands: [Hand; Seat::COUNT], winner: Seat) -> Option<Self> {
        if table.outcome().is_some() {
            return None;
        }
        // The hands take their cards from the unplayed ones, and the Duck has the rest.
        let mut unplayed = Cards::NONE;
        for card in table.played().rest_of_deck().cards() {
            unplayed.0 |= Cards::of_rank(card).without(unplayed).lowest().0;
        }
        let mut duck = unplayed;
        let mut from_winner = [Cards::NONE; Seat::COUNT];
        for (distance, own) in from_winner.iter_mut().enumerate() {
            for card in hands[winner.after(distance).index()].cards() {
                let taken = duck.among(Cards::of_rank(card)).next()?;
                duck = duck.without(taken);
                own.0 |= taken.0;
            }
        }

        let mover = Seat::ALL[table.turns() % Seat::COUNT].distance_from(winner);
        let must_be_stuck = std::array::from_fn(|distance| {
            // The turns that it has before the winner's last, if the winner is never stuck.
            let moves_first = mover > 0 && distance >= mover;
            let turns = table.cards_left(winner) + usize::from(moves_first);
            turns as i8 - table.cards_left(winner.after(distance)) as i8
        });
        let start = Node {
            unplayed,
            followers: Cards::of_rank(table.top()).lowest().followers(),
            must_be_stuck,
            duck_left: table.duck_left() as i8,
            mover: mover as u8,
        };
        Some(Self {
            hands: from_winner,
            duck,
            start,
        })
    }

    /// The position once the seat on turn has played `card`, before the Duck plays for anyone who is
    /// then stuck. `None` if the card is not legal.
    pub fn after(&self, card: Rank) -> Option<Self> {
        let legal = self.playable(&self.start).among(Cards::of_rank(card));
        let start = self.start.after(legal.into_iter().next()?);
        Some(Self { start, ..*self })
    }

    /// The winner's chance under the best play that has at most so many `departures` from the lowest
    /// card along any line. Each takes ten to thirty times as long as one fewer.
    pub fn value(&self, departures: u8) -> f64 {
        let mut solver = Solver::new(self, u64::MAX);
        let value = solver.value(self.start, departures.min(ANY_DEPARTURES));
        value.expect("the nodes never run out")[0]
    }

    /// The worth of each card, with as many departures after it as so many `nodes` allow. `None` if
    /// they are too few even for none. A core visits about a hundred million a second.
    pub fn solve(&self, nodes: u64) -> Option<Solution> {
        let mut solver = Solver::new(self, nodes);
        let mut solution = None;
        for departures in 0..=ANY_DEPARTURES {
            let nodes_before = solver.nodes_left;
            let Some(deeper) = self.solve_with(&mut solver, departures) else {
                break;
            };
            solution = Some(deeper);
            let visited = nodes_before - solver.nodes_left;
            let to_spend = solver.nodes_left / if deeper.best > 0.0 { 1 } else { THRIFT };
            if deeper.is_optimal || visited > to_spend / GROWTH {
                break;
            }
        }
        solution
    }

    /// The worth of each card under the best play of all; `None` if that takes over so many `nodes`.
    pub fn optimum(&self, nodes: u64) -> Option<Solution> {
        self.solve_with(&mut Solver::new(self, nodes), ANY_DEPARTURES)
    }

    fn solve_with(&self, solver: &mut Solver<Self, 1>, departures: u8) -> Option<Solution> {
        let mut cards = Ranks::default();
        let mut chances = [0.0; Rank::COUNT];
        solver.is_limited = false;
        for card in self.playable(&self.start) {
            cards = cards.union(Ranks::only(card.rank()));
            [chances[card.rank().index()]] = solver.value(self.start.after(card), departures)?;
        }
        let [best] = if cards.is_empty() {
            solver.value(self.start, departures)?
        } else {
            [chances.into_iter().fold(0.0, f64::max)]
        };
        Some(Solution {
            cards,
            chances,
            best,
            departures,
            is_optimal: !solver.is_limited,
        })
    }

    #[inline]
    fn playable(&self, node: &Node) -> Cards {
        let hand = self.hands[usize::from(node.mover) % Seat::COUNT];
        node.unplayed.among(hand).among(node.followers)
    }

    /// Whether each of the winner's cards has one of its own to go on, among those that may yet land
    /// just before its turn: the last seat's and the Duck's. It takes no account of the top card.
    #[inline]
    fn can_shed(&self, node: &Node) -> bool {
        let aces = Cards::of_rank(Rank::ACE);
        let before = Cards(self.hands[Seat::COUNT - 1].0 | self.duck.0).among(node.unplayed);
        let mut own = node.unplayed.among(self.hands[0]).without(aces);
        // The lowest go on the Aces, and the rest are paired off in order.
        let mut low = before.without(aces);
        for _ in 0..before.among(aces).0.count_ones() {
            own = own.without_lowest();
        }
        while own != Cards::NONE {
            if low == Cards::NONE || own.lowest().among(low.higher()) == Cards::NONE {
                return false;
            }
            (own, low) = (own.without_lowest(), low.without_lowest());
        }
        true
    }
}

impl Tree<1> for OpenHands {
    type Node = Node;

    fn wanted(&self) -> usize {
        0
    }

    #[inline]
    fn fork(&self, node: &Node) -> Fork<1> {
        let last = (usize::from(node.mover) + Seat::COUNT - 1) % Seat::COUNT;
        if node.unplayed.among(self.hands[last]) == Cards::NONE {
            Fork::Settled([f64::from(last == 0)])
        } else if self.playable(node) != Cards::NONE {
            Fork::Choice
        } else if node.stuck().can_win() && self.can_shed(node) {
            // The Duck's card will cover the top one, so that is no part of the key.
            let key = Some(node.unplayed.0 << 2 | u64::from(node.mover));
            Fork::Chance { key }
        } else {
            Fork::Settled([0.0])
        }
    }

    #[inline]
    fn choices(&self, &node: &Node) -> (Node, impl Iterator<Item = Node>) {
        let mut cards = self.playable(&node);
        let lowest = cards.next().unwrap_or(Cards::NONE);
        (node.after(lowest), cards.map(move |card| node.after(card)))
    }

    #[inline]
    fn draws(&self, node: &Node) -> impl Iterator<Item = (Node, f64)> {
        let stuck = node.stuck();
        let duck = node.unplayed.among(self.duck);
        duck.map(move |card| (stuck.after(card), duck.copies(card).into()))
    }
}

/// A position that follows from the open hands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    unplayed: Cards,
    /// The cards that go on the pile as it is.
    followers: Cards,
    /// How often each seat must be stuck, not to go out before the winner. No card changes it.
    must_be_stuck: [i8; Seat::COUNT],
    duck_left: i8,
    mover: u8,
}

impl Node {
    /// Once `card` has landed, from the mover's hand or the Duck.
    #[inline]
    fn after(self, card: Cards) -> Self {
        Self {
            unplayed: self.unplayed.without(card),
            followers: card.followers(),
            mover: (self.mover + 1) % Seat::COUNT as u8,
            ..self
        }
    }

    /// With the mover's being stuck counted, before the Duck's card lands.
    #[inline]
    fn stuck(mut self) -> Self {
        let winner_is_stuck = i8::from(self.mover == 0);
        for (seat, times) in (0..).zip(&mut self.must_be_stuck) {
            *times += winner_is_stuck - i8::from(seat == self.mover);
        }
        self.duck_left -= 1;
        self
    }

    /// As [`Table::can_win`]: whether the Duck has the cards to hold every other seat back.
    #[inline]
    fn can_win(self) -> bool {
        let needed = self.must_be_stuck.map(|times| times.max(0));
        needed.into_iter().sum::<i8>() < self.duck_left
    }
}

/// Some cards of the deck: a bit for each, four to a rank, the 2s lowest. So the lowest card that a
/// seat can play is the lowest bit of three sets. It iterates over one card of each rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Cards(u64);

impl Cards {
    const NONE: Self = Self(0);
    const COPIES: u32 = 4;
    const TWOS: u64 = 0b1111;

    fn of_rank(rank: Rank) -> Self {
        Self(Self::TWOS << (Self::COPIES * rank.index() as u32))
    }

    #[inline]
    fn among(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline]
    fn lowest(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }

    #[inline]
    fn without_lowest(self) -> Self {
        self.without(self.lowest())
    }

    /// The first bit of the lowest card's rank.
    #[inline]
    fn rank_bit(self) -> u32 {
        self.0.trailing_zeros() / Self::COPIES * Self::COPIES
    }

    fn rank(self) -> Rank {
        Rank::from_index((self.rank_bit() / Self::COPIES) as usize).expect("it is a card")
    }

    /// The cards of a higher rank than the lowest here.
    #[inline]
    fn higher(self) -> Self {
        Self((!Self::TWOS).wrapping_shl(self.rank_bit()))
    }

    /// The cards that go on this one.
    #[inline]
    fn followers(self) -> Self {
        let is_ace = self.among(Self::of_rank(Rank::ACE)) != Self::NONE;
        if is_ace { Self(!0) } else { self.higher() }
    }

    /// How many of these have the rank of `card`.
    #[inline]
    fn copies(self, card: Self) -> u32 {
        (self.0 >> card.rank_bit() & Self::TWOS).count_ones()
    }
}

impl Iterator for Cards {
    type Item = Self;

    #[inline]
    fn next(&mut self) -> Option<Self> {
        let lowest = (*self != Self::NONE).then(|| self.lowest())?;
        *self = self.among(lowest.higher());
        Some(lowest)
    }
}
