use crate::{
    Hand, HandSize, Outcome, Rank, Ranks, Remark, Seat, Told,
    metagame::{Claims, remark},
};

/// What everyone knows: all that an attentive onlooker has seen and heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Table {
    pub(crate) played: Hand,
    pub(crate) claims: [Claims; Seat::COUNT],
    pub(crate) told: [Told; Seat::COUNT],
    pub(crate) lacks: [Ranks; Seat::COUNT],
    pub(crate) skipped: [Ranks; Seat::COUNT],
    pub(crate) cards_left: [u8; Seat::COUNT],
    pub(crate) top: Rank,
    pub(crate) duck_left: u8,
    pub(crate) turns: u8,
    hand_size: HandSize,
}

impl Table {
    /// The table once the Duck has turned its opening card.
    #[inline]
    pub(crate) fn new(hand_size: HandSize, opening: Rank) -> Self {
        let mut played = Hand::default();
        played.add(opening);
        Self {
            played,
            claims: Default::default(),
            told: Default::default(),
            lacks: Default::default(),
            skipped: Default::default(),
            cards_left: [hand_size.get() as u8; Seat::COUNT],
            top: opening,
            duck_left: hand_size.duck_cards() as u8 - 1,
            turns: 0,
            hand_size,
        }
    }

    /// The top of the pile.
    #[inline]
    pub fn top(&self) -> Rank {
        self.top
    }

    /// Every card on the pile.
    #[inline]
    pub fn played(&self) -> Hand {
        self.played
    }

    /// The Duck's face-down cards.
    #[inline]
    pub fn duck_left(&self) -> usize {
        self.duck_left.into()
    }

    /// The number of cards that `seat` holds.
    #[inline]
    pub fn cards_left(&self, seat: Seat) -> usize {
        self.cards_left[seat.index()].into()
    }

    /// The number of cards on the pile, the opening card aside.
    #[inline]
    pub fn turns(&self) -> usize {
        self.turns.into()
    }

    /// The number of cards dealt to each player.
    #[inline]
    pub fn hand_size(&self) -> HandSize {
        self.hand_size
    }

    /// The ranks that `seat` has shown it lacks by being stuck.
    #[inline]
    pub fn lacks(&self, seat: Seat) -> Ranks {
        self.lacks[seat.index()]
    }

    /// The ranks that `seat` has played over, and not played since.
    #[inline]
    pub fn skipped(&self, seat: Seat) -> Ranks {
        self.skipped[seat.index()]
    }

    /// The cards that `seat` may hold, for all that an onlooker has seen.
    #[inline]
    pub fn possible_cards(&self, seat: Seat) -> Hand {
        let not_lacked = Ranks::ALL.without(self.lacks(seat));
        self.played.rest_of_deck().among(not_lacked)
    }

    /// The remarks of `seat` that still stand: its latest on each topic, and then the cards that
    /// it has [told](Self::told), less those that it has played since.
    pub fn remarks(&self, seat: Seat) -> impl Iterator<Item = Remark> {
        self.latest_remarks(seat).chain(self.told(seat).remarks())
    }

    /// The same without the told cards, which take far longer to put into words.
    pub fn latest_remarks(&self, seat: Seat) -> impl Iterator<Item = Remark> {
        let indices = self.claims[seat.index()].indices();
        indices.map(move |index| Remark::from_index(index, seat))
    }

    /// What `seat` has told of its cards, and whether the pile has exposed it.
    #[inline]
    pub fn told(&self, seat: Seat) -> Told {
        self.told[seat.index()]
    }

    /// Whether any seat has told any of its cards.
    #[inline]
    pub(crate) fn has_told(&self) -> bool {
        let mut has_told = false;
        for told in &self.told {
            // No short circuit: this runs at every turn of every game, and must not branch.
            has_told |= !told.ranks.is_empty() | told.exposed;
        }
        has_told
    }

    /// Each seat's claims, with what its more exact remarks imply in place of the vaguer ones.
    pub(crate) fn claims_with_implications(&self) -> [Claims; Seat::COUNT] {
        Seat::ALL.map(|speaker| {
            let mut claims = self.claims[speaker.index()];
            let has_asked = claims.bits(&remark::REQUESTS) != 0;
            // A limit comes after backing, so it is the request that is heard if there are both.
            let said = self.latest_remarks(speaker).filter(|_| !has_asked);
            let requests = said.filter_map(|remark| remark.implied_request(speaker));
            let cards = self.told(speaker).implied_claims();
            for implied in requests.chain(cards) {
                claims.hear(implied.index(speaker).expect("anyone can say it"));
            }
            claims
        })
    }

    /// Whether any remark stands that vocabulary 1 lacks. Without one, most of the work on talk is spared.
    #[inline]
    pub(crate) fn has_exact_remarks(&self) -> bool {
        let said = self.claims.iter().fold(0, |all, claims| all | claims.0);
        said >> remark::REQUESTS.end != 0 || self.has_told()
    }

    /// Whether the card counts still let `seat` go out first.
    #[inline]
    pub fn can_win(&self, seat: Seat) -> bool {
        if let Some(outcome) = self.outcome() {
            return outcome == Outcome::Seat(seat);
        }
        let next = self.next_seat();
        // Each rival must be stuck often enough to hold a card until `seat` plays its last.
        let times_stuck = seat.others().map(|rival| {
            let goes_later = rival.distance_from(next) > seat.distance_from(next);
            let turns = self.cards_left(seat) - usize::from(goes_later);
            (turns + 1).saturating_sub(self.cards_left(rival))
        });
        times_stuck.iter().sum::<usize>() < self.duck_left()
    }

    /// The seat whose turn puts the next card on the pile.
    #[inline]
    pub(crate) fn next_seat(&self) -> Seat {
        Seat::ALL[self.turns() % Seat::COUNT]
    }

    /// How the game ended; `None` until it has.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        let last = self.next_seat().after(Seat::COUNT - 1);
        if self.cards_left(last) == 0 {
            Some(Outcome::Seat(last))
        } else {
            (self.duck_left == 0).then_some(Outcome::Duck)
        }
    }

    /// The next seat plays `card`, which must be legal.
    #[inline(always)]
    pub(crate) fn play(&mut self, card: Rank) {
        let seat = self.next_seat().index();
        let skipped = self.skipped[seat].0 | self.top.followers().below(card).0;
        self.skipped[seat] = Ranks(skipped & !(1 << card.0));
        self.cards_left[seat] -= 1;
        if !self.told[seat].ranks.is_empty() {
            self.told[seat].play(card);
        }
        self.land(card);
    }

    /// The Duck plays `card` for the next seat.
    #[inline]
    pub(crate) fn duck_plays(&mut self, card: Rank) {
        self.lacks[self.next_seat().index()].0 |= self.top.followers().0;
        self.duck_left -= 1;
        self.land(card);
    }

    /// `speaker` makes `remark`, which must be in its vocabulary.
    pub(crate) fn hear(&mut self, speaker: Seat, remark: Remark) {
        let index = remark.index(speaker).expect("the remark is legal");
        self.claims[speaker.index()].hear(index);
        self.told[speaker.index()].hear(remark);
        if self.has_told() {
            self.check_told();
        }
    }

    /// Exposes each seat whose told cards no longer fit what everyone has seen.
    fn check_told(&mut self) {
        for seat in Seat::ALL {
            let possible = self.possible_cards(seat);
            let cards_left = self.cards_left(seat);
            self.told[seat.index()].check(possible, cards_left);
        }
    }

    #[inline]
    fn land(&mut self, card: Rank) {
        self.played.add(card);
        self.top = card;
        self.turns += 1;
        if self.has_told() {
            self.check_told();
        }
    }
}
