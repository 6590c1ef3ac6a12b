//! Adding up, and drawing from, every way to deal the unseen cards.
//!
//! The ranks are dealt one after another. All that matters about the ranks dealt so far is how many
//! cards each hand still needs, so one table over those needs stands for billions of deals. Drawing
//! from it is exact, and favours no seat for being dealt first.

use std::ops::Range;

use zugzwang_env::{Hand, Rank, Ranks, Seed, View};

/// The seats whose hands are hidden.
pub(super) const OTHERS: usize = 3;
/// The copies of a rank in the deck.
pub(super) const COPIES: usize = 4;
/// For 0 to 4 cards, the number of their orders.
pub(super) const ORDERS: [f64; COPIES + 1] = [1.0, 1.0, 2.0, 6.0, 24.0];

/// For one seat, by rank and then by copies: the weight of its holding just so many of that rank.
/// A hand's weight is the product over the ranks.
pub(super) type Holding = [[f64; COPIES + 1]; Rank::COUNT];

/// A number of cards for each other seat.
type Counts = [usize; OTHERS];

/// The cards that a seat cannot see, and the places that they fill.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unseen {
    /// By rank.
    pub copies: [usize; Rank::COUNT],
    hand_sizes: Counts,
    duck: usize,
}

impl From<&View> for Unseen {
    fn from(view: &View) -> Self {
        let table = view.table();
        let mut copies = [0; Rank::COUNT];
        for rank in Ranks::ALL {
            copies[rank.index()] = COPIES - table.played().count(rank) - view.hand().count(rank);
        }
        let hand_sizes = view.seat().others().map(|seat| table.cards_left(seat));
        Self {
            copies,
            hand_sizes,
            duck: table.duck_left(),
        }
    }
}

impl Unseen {
    /// The number of different needs that the three hands can have.
    #[inline]
    fn needs(&self) -> usize {
        self.index(self.hand_sizes) + 1
    }

    /// The place of `need` among them.
    #[inline]
    fn index(&self, need: Counts) -> usize {
        let [_, second, third] = self.hand_sizes;
        (need[0] * (second + 1) + need[1]) * (third + 1) + need[2]
    }

    /// The total weight of all hands of `size` for one seat, as if the other cards could be anywhere.
    pub(super) fn weight_alone(&self, holding: &Holding, size: usize) -> f64 {
        let mut by_size = vec![0.0; size + 1];
        by_size[0] = 1.0;
        for (weights, &copies) in holding.iter().zip(&self.copies) {
            // From the top down, so that each entry is read before it is replaced.
            for cards in (0..=size).rev() {
                let ways =
                    |held: usize| weights[held] / ORDERS[copies - held] * by_size[cards - held];
                by_size[cards] = (0..=copies.min(cards)).map(ways).sum();
            }
        }
        by_size[size]
    }
}

/// One way to share out the unseen copies of a rank. The Duck gets the rest.
#[derive(Clone, Copy, Debug)]
struct Split {
    counts: Counts,
    weight: f64,
    /// How far apart in the table a need is from what the split leaves of it.
    offset: usize,
}

/// The weights of all deals under one [`Holding`] for each other seat.
#[derive(Clone, Debug)]
pub(super) struct DealCounter {
    unseen: Unseen,
    holdings: [Holding; OTHERS],
    /// By rank, the splits whose weight is not zero.
    splits: Vec<Vec<Split>>,
    /// For each rank and each need: the total weight of the ways in which that rank and the
    /// higher ones fill that need exactly. See [`place`](Self::place).
    ways: Vec<f64>,
}

impl DealCounter {
    pub(super) fn new(unseen: &Unseen, holdings: [Holding; OTHERS]) -> Self {
        let splits = (0..Rank::COUNT)
            .map(|rank| splits(unseen, &holdings, rank))
            .collect::<Vec<_>>();
        let per_rank = unseen.needs();
        let mut ways = vec![0.0; (Rank::COUNT + 1) * per_rank];

        // With no rank left, there is one way to fill no need.
        ways[Rank::COUNT * per_rank] = 1.0;
        for rank in (0..Rank::COUNT).rev() {
            let (here, higher) = ways[rank * per_rank..].split_at_mut(per_rank);
            for row in rows(unseen, rank) {
                // Most of a belief's time goes here, so a whole row of needs takes a split at once.
                for split in &splits[rank] {
                    if split.counts[0] > row.first || split.counts[1] > row.second {
                        continue;
                    }
                    let start = unseen.index([row.first, row.second, 0]);
                    for third in row.thirds.start.max(split.counts[2])..row.thirds.end {
                        here[start + third] += split.weight * higher[start + third - split.offset];
                    }
                }
            }
        }
        Self {
            unseen: *unseen,
            holdings,
            splits,
            ways,
        }
    }

    /// Where `ways` has the entry for `need`, before `rank` is dealt.
    #[inline]
    fn place(&self, rank: usize, need: Counts) -> usize {
        rank * self.unseen.needs() + self.unseen.index(need)
    }

    /// Each split of `rank` that fits `need`, with the total weight of the deals that go through it.
    #[inline]
    fn onward(&self, rank: usize, need: Counts) -> impl Iterator<Item = (Counts, f64)> + Clone {
        self.splits[rank].iter().filter_map(move |split| {
            let left = less(need, split.counts)?;
            Some((
                split.counts,
                split.weight * self.ways[self.place(rank + 1, left)],
            ))
        })
    }

    pub(super) fn weighs_as(&self, holdings: &[Holding; OTHERS]) -> bool {
        self.holdings == *holdings
    }

    /// The weight of all deals together.
    pub(super) fn total(&self) -> f64 {
        self.ways[self.place(0, self.unseen.hand_sizes)]
    }

    /// The three hands and the Duck's cards, drawn by their weight. The total must be positive.
    pub(super) fn draw(&self, seed: Seed) -> ([Hand; OTHERS], Hand) {
        let mut need = self.unseen.hand_sizes;
        let mut dealt = [[0; OTHERS]; Rank::COUNT];
        for (rank, counts) in dealt.iter_mut().enumerate() {
            let mut onward = self.onward(rank, need);
            let picked = seed
                .child(rank as u64)
                .pick(onward.clone().map(|(_, ways)| ways));
            (*counts, _) = picked
                .and_then(|index| onward.nth(index))
                .expect("a need with weight can be filled");
            need = less(need, *counts).expect("the split fits the need");
        }
        self.hands(&dealt)
    }

    /// The chance of exactly these hands.
    pub(super) fn chance_of(&self, hands: [Hand; OTHERS]) -> f64 {
        if hands.map(Hand::len) != self.unseen.hand_sizes {
            return 0.0;
        }
        let mut weight = 1.0;
        for rank in Ranks::ALL {
            let counts = hands.map(|hand| hand.count(rank));
            let split = self.splits[rank.index()]
                .iter()
                .find(|split| split.counts == counts);
            weight *= split.map_or(0.0, |split| split.weight);
        }
        weight / self.total()
    }

    /// For each other seat, the copies of each rank that it holds on average.
    pub(super) fn expected_copies(&self) -> [[f64; Rank::COUNT]; OTHERS] {
        let mut expected = [[0.0; Rank::COUNT]; OTHERS];
        // The chance that a draw passes through each entry of the table.
        let mut reached = vec![0.0; self.ways.len()];
        reached[self.place(0, self.unseen.hand_sizes)] = 1.0;
        for rank in 0..Rank::COUNT {
            for need in rows(&self.unseen, rank).into_iter().flat_map(Row::needs) {
                let place = self.place(rank, need);
                if reached[place] == 0.0 {
                    continue;
                }
                for (counts, ways) in self.onward(rank, need) {
                    let chance = reached[place] * ways / self.ways[place];
                    let left = less(need, counts).expect("the split fits the need");
                    reached[self.place(rank + 1, left)] += chance;
                    for (of_seat, count) in expected.iter_mut().zip(counts) {
                        of_seat[rank] += chance * count as f64;
                    }
                }
            }
        }
        expected
    }

    /// Every deal with any weight; `None` if there are over `limit`.
    pub(super) fn list(&self, limit: usize) -> Option<Vec<([Hand; OTHERS], Hand)>> {
        struct Partial {
            dealt: [Counts; Rank::COUNT],
            need: Counts,
        }
        let mut partials = vec![Partial {
            dealt: [[0; OTHERS]; Rank::COUNT],
            need: self.unseen.hand_sizes,
        }];
        for rank in 0..Rank::COUNT {
            let mut longer = Vec::new();
            for Partial { mut dealt, need } in partials {
                for (counts, _) in self.onward(rank, need).filter(|&(_, ways)| ways > 0.0) {
                    dealt[rank] = counts;
                    longer.push(Partial {
                        dealt,
                        need: less(need, counts)?,
                    });
                }
                // Each partial deal leads to at least one whole one.
                if longer.len() > limit {
                    return None;
                }
            }
            partials = longer;
        }
        Some(
            partials
                .iter()
                .map(|partial| self.hands(&partial.dealt))
                .collect(),
        )
    }

    /// The hands that hold these copies of each rank, and what is left for the Duck.
    fn hands(&self, dealt: &[Counts; Rank::COUNT]) -> ([Hand; OTHERS], Hand) {
        let hand = |copies: &dyn Fn(usize) -> usize| {
            let cards = Ranks::ALL.flat_map(|rank| std::iter::repeat_n(rank, copies(rank.index())));
            Hand::from_cards(cards).expect("a split shares out at most four copies")
        };
        let hands = std::array::from_fn(|other| hand(&|rank| dealt[rank][other]));
        let duck = hand(&|rank| self.unseen.copies[rank] - dealt[rank].iter().sum::<usize>());
        (hands, duck)
    }
}

/// The ways to share out the unseen copies of `rank` that have any weight.
fn splits(unseen: &Unseen, holdings: &[Holding; OTHERS], rank: usize) -> Vec<Split> {
    let copies = unseen.copies[rank];
    let [next, opposite, previous] = holdings.each_ref().map(|holding| holding[rank]);
    let mut splits = Vec::new();
    for (first, of_next) in next[..=copies].iter().enumerate() {
        for (second, of_opposite) in opposite[..=copies - first].iter().enumerate() {
            for (third, of_previous) in previous[..=copies - first - second].iter().enumerate() {
                // Which suits the Duck gets makes no other deal.
                let for_duck = copies - first - second - third;
                let weight = of_next * of_opposite * of_previous / ORDERS[for_duck];
                if weight > 0.0 {
                    let counts = [first, second, third];
                    splits.push(Split {
                        counts,
                        weight,
                        offset: unseen.index(counts),
                    });
                }
            }
        }
    }
    splits
}

/// The needs that differ only in the third hand's.
struct Row {
    first: usize,
    second: usize,
    thirds: Range<usize>,
}

impl Row {
    fn needs(self) -> impl Iterator<Item = Counts> {
        self.thirds
            .map(move |third| [self.first, self.second, third])
    }
}

/// The needs that the hands can have before `rank` is dealt: no more than there are cards to come,
/// and no fewer than would overfill the Duck.
fn rows(unseen: &Unseen, rank: usize) -> Vec<Row> {
    let most: usize = unseen.copies[rank..].iter().sum();
    let least = most.saturating_sub(unseen.duck);
    let [next, opposite, previous] = unseen.hand_sizes;
    let mut rows = Vec::new();
    for first in 0..=next.min(most) {
        for second in 0..=opposite.min(most - first) {
            let so_far = first + second;
            let thirds = least.saturating_sub(so_far)..previous.min(most - so_far) + 1;
            if !thirds.is_empty() {
                rows.push(Row {
                    first,
                    second,
                    thirds,
                });
            }
        }
    }
    rows
}

/// What is left of `need` after `counts`; `None` if that is more than it.
#[inline]
fn less(need: Counts, counts: Counts) -> Option<Counts> {
    Some([
        need[0].checked_sub(counts[0])?,
        need[1].checked_sub(counts[1])?,
        need[2].checked_sub(counts[2])?,
    ])
}
