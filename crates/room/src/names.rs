//! What the seats are called, and objectives and remarks in those words.

use zugzwang_env::{Objective, Outcome, Remark, Seat};

use crate::points::Handover;

/// The reader's own seat, and then the others in order of play.
const AROUND_THE_TABLE: [&str; Seat::COUNT] = ["You", "West", "North", "East"];

/// What one reader calls each seat.
#[derive(Clone, Debug)]
pub(crate) struct Names {
    /// The seat of whoever is reading; `None` for an onlooker.
    reader: Option<Seat>,
    /// The players' own names, by seat, if they have any.
    given: Option<[String; Seat::COUNT]>,
    /// Who had a seat before, in order.
    handovers: Vec<Handover>,
}

impl Names {
    /// For players with no names. One of them goes by the compass, and an onlooker by number.
    pub(crate) fn unnamed(reader: Option<Seat>) -> Self {
        Self {
            reader,
            given: None,
            handovers: Vec::new(),
        }
    }

    pub(crate) fn given(reader: Option<Seat>, by_seat: [String; Seat::COUNT]) -> Self {
        Self {
            reader,
            given: Some(by_seat),
            handovers: Vec::new(),
        }
    }

    /// The same, for a game whose seats have changed hands.
    pub(crate) fn after(mut self, handovers: &[Handover]) -> Self {
        self.handovers = handovers.into();
        self
    }

    pub(crate) fn handovers(&self) -> &[Handover] {
        &self.handovers
    }

    /// Who had `seat` on this turn of the game, unless it is whoever has it now.
    pub(crate) fn predecessor(&self, turn: usize, seat: Seat) -> Option<String> {
        let mut later = self.handovers.iter().filter(|each| each.turn > turn);
        let name = &later.find(|each| each.seat == seat)?.name;
        (*name != self.of(seat)).then(|| name.clone())
    }

    /// The names as they were on this turn of the game.
    pub(crate) fn at(&self, turn: usize) -> Self {
        if self.handovers.is_empty() {
            return self.clone();
        }
        let name_then = |seat| {
            self.predecessor(turn, seat)
                .unwrap_or_else(|| self.of(seat))
        };
        let was_there = |&seat: &Seat| self.predecessor(turn, seat).is_none();
        Self::given(self.reader.filter(was_there), Seat::ALL.map(name_then))
    }

    pub(crate) fn reader(&self) -> Option<Seat> {
        self.reader
    }

    /// The name of `seat`, as a label.
    pub(crate) fn of(&self, seat: Seat) -> String {
        match (&self.given, self.reader) {
            (Some(given), _) => given[seat.index()].clone(),
            (None, Some(reader)) => AROUND_THE_TABLE[seat.distance_from(reader)].into(),
            (None, None) => format!("Seat {seat}"),
        }
    }

    /// The name of `seat` at the start of a sentence.
    pub(crate) fn starting_sentence(&self, seat: Seat) -> String {
        if self.reader == Some(seat) {
            return "You".into();
        }
        self.of(seat)
    }

    /// The name of `seat` inside a sentence.
    pub(crate) fn within_sentence(&self, seat: Seat) -> String {
        match (&self.given, self.reader) {
            (_, Some(reader)) if reader == seat => "you".into(),
            (None, None) => format!("seat {seat}"),
            _ => self.of(seat),
        }
    }

    pub(crate) fn by_seat(&self) -> [String; Seat::COUNT] {
        Seat::ALL.map(|seat| self.of(seat))
    }

    /// What `speaker` is heard to say.
    pub(crate) fn remark(&self, speaker: Seat, remark: Remark) -> String {
        match remark {
            Remark::Back(seat) if seat == speaker => remark.sentence(|_| "me".into()),
            Remark::Accuse(seat) if self.reader == Some(seat) => "You are with the Duck.".into(),
            Remark::Accuse(_) => remark.sentence(|seat| self.of(seat)),
            _ => remark.sentence(|seat| self.within_sentence(seat)),
        }
    }

    /// Words that can follow "to".
    pub(crate) fn objective(&self, objective: Objective) -> String {
        objective.in_words(|seat| self.within_sentence(seat))
    }

    /// The winner, inside a sentence.
    pub(crate) fn winner(&self, outcome: Outcome) -> String {
        match outcome {
            Outcome::Seat(seat) => self.within_sentence(seat),
            Outcome::Duck => "the Duck".into(),
        }
    }
}
