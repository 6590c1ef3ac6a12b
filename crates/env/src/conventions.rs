//! What the words are for: when a player who means them says them, and what a
//! friendly listener does on hearing them.
//!
//! The rules only say which claims are lies. These conventions give the rest of the meaning.
//! The trainer pulls a network toward them, and the characters and the search keep to them, so that a
//! person can follow their talk.

use crate::{Objective, Rank, Ranks, Remark, Seat, View};

/// A seat that has played over so many ranks looks like one that wants everyone stuck.
const SUSPICIOUS_SKIPS: usize = 8;
/// The ranks below this one, the 7, are hard to get rid of.
const FIRST_MIDDLE_RANK: usize = 5;

/// The objective that `speaker` last claimed, if it has claimed one.
pub fn declared(view: &View, speaker: Seat) -> Option<Objective> {
    view.table()
        .latest_remarks(speaker)
        .find_map(|remark| match remark {
            Remark::Objective(objective) => Some(objective),
            _ => None,
        })
}

/// Whether `speaker` says that it sides with the Duck. Nobody should then try to crown it.
pub fn owns_up(view: &View, speaker: Seat) -> bool {
    declared(view, speaker) == Some(Objective::Duck)
}

/// Whether `other` is on the side of the seat with `view`, as far as that seat knows: it is the one
/// that the seat helps, or it says that it wants the same winner.
pub fn is_ally(view: &View, other: Seat) -> bool {
    let Some(winner) = view.standing().objective.outcome(view.seat()).winner() else {
        return false;
    };
    let says_so = declared(view, other) == Some(Objective::Help(winner));
    (other == winner || says_so) && !owns_up(view, other)
}

/// Whether another seat asks the table to crown `candidate`, and it is not hopeless to try.
pub fn is_proposed(view: &View, candidate: Seat) -> bool {
    let proposes = |speaker: Seat| {
        let mut remarks = view.table().latest_remarks(speaker);
        let asks = remarks.any(|remark| match remark {
            Remark::HelpMe => speaker == candidate,
            Remark::Back(backed) => backed == candidate,
            _ => false,
        });
        asks && !owns_up(view, speaker)
    };
    view.table().can_win(candidate)
        && !owns_up(view, candidate)
        && view.seat().others().into_iter().any(proposes)
}

/// The request for a card that stands from `speaker`, if one does.
pub fn card_request(view: &View, speaker: Seat) -> Option<Remark> {
    let mut remarks = view.table().latest_remarks(speaker);
    remarks.find(|remark| remark.is_card_request())
}

/// The request for a card that the seat is to heed: that of the ally who plays soonest.
pub fn request_to_heed(view: &View, is_ally: impl Fn(Seat) -> bool) -> Option<Remark> {
    let mut others = view.seat().others().into_iter();
    others.find_map(|speaker| card_request(view, speaker).filter(|_| is_ally(speaker)))
}

/// The legal cards that do as an ally asks; none if no ally asks, or no card does.
#[inline]
pub fn requested_cards(view: &View) -> Ranks {
    let request = request_to_heed(view, |other| is_ally(view, other));
    request.map_or(Ranks::default(), |request| {
        cards_meeting(request, view.playable())
    })
}

/// Those of the `playable` ranks that meet `request`.
pub fn cards_meeting(request: Remark, playable: Ranks) -> Ranks {
    let numbered = playable.below(Rank::ACE);
    // Any card may follow an Ace, so it is as good as the lowest.
    let ace = playable.without(numbered);
    let lowest = numbered.min().map(Ranks::only).unwrap_or_default();
    match request {
        Remark::PlayLow => lowest.union(ace),
        Remark::KeepBelow(limit) => numbered.below(limit).union(ace),
        Remark::PlayHigh => numbered.without(lowest),
        _ => Ranks::default(),
    }
}

/// What the seat could say now that is true, is meant, and is news.
pub fn sincere_remarks(view: &View) -> Vec<Remark> {
    let seat = view.seat();
    let table = view.table();
    let objective = view.standing().objective;
    let mut remarks = Vec::new();

    // Everyone starts on `win`, so that goes without saying.
    let has_declared = declared(view, seat).unwrap_or(Objective::Win) == objective;
    if !has_declared {
        remarks.push(Remark::Objective(objective));
    }
    if objective == Objective::Duck {
        return remarks;
    }
    if !table.told(seat).is_whole() {
        remarks.extend(Remark::telling(view.hand()));
    }
    match objective {
        Objective::Help(target) if has_declared && table.can_win(target) => {
            remarks.push(Remark::Back(target));
        }
        Objective::Win if table.can_win(seat) => remarks.extend(request(view)),
        _ => {}
    }
    remarks.extend(suspect(view).map(Remark::Accuse));
    news(view, remarks)
}

/// The sincere remarks that suit the moment. A seat without allies keeps its hand to itself, but for
/// whether it has an Ace. A request that is heeded binds its allies for the rest of the game, so it
/// asks only for a card that its last one can follow.
pub fn apt_remarks(view: &View) -> Vec<Remark> {
    let mut remarks = sincere_remarks(view);
    let is_alone = is_alone(view);
    remarks.retain(|&remark| match remark {
        Remark::Hand(_) => !is_alone,
        Remark::KeepBelow(_) => view.hand().len() == 1,
        _ => !remark.is_card_request(),
    });
    let mut said = view.table().latest_remarks(view.seat());
    if is_courting(view) && !said.any(Remark::is_about_cards) {
        let on_aces = [Remark::HasAce, Remark::NoAce].into_iter();
        remarks.extend(on_aces.filter(|&claim| !view.is_lie(claim)));
    }
    remarks
}

/// The lies that would serve the seat; `None` if it has nothing to hide. A Duck-sider feigns help,
/// and a seat that looks for help makes up an Ace. Once it has done so, it only has to keep quiet.
pub fn bluffs(view: &View) -> Option<Vec<Remark>> {
    let seat = view.seat();
    let lies = match (view.standing().objective, declared(view, seat)) {
        (Objective::Duck, None) => {
            let others = seat.others().into_iter();
            let runners = others.filter(|&other| view.table().can_win(other));
            runners
                .map(|other| Remark::Objective(Objective::Help(other)))
                .collect()
        }
        (Objective::Duck, Some(claimed)) if claimed != Objective::Duck => Vec::new(),
        _ if is_courting(view) && view.is_lie(Remark::HasAce) => vec![Remark::HasAce],
        _ => return None,
    };
    Some(news(view, lies))
}

/// Those of `remarks` that the seat may make, and that do not stand already.
fn news(view: &View, mut remarks: Vec<Remark>) -> Vec<Remark> {
    let standing = || view.table().latest_remarks(view.seat());
    remarks.retain(|&remark| standing().all(|said| said != remark) && view.may_say(remark));
    remarks
}

/// Whether the seat knows of nobody who wants what it wants.
fn is_alone(view: &View) -> bool {
    let mut others = view.seat().others().into_iter();
    !others.any(|other| is_ally(view, other))
}

/// Whether the seat plays to win, still can, has no help yet, and has not told its hand.
fn is_courting(view: &View) -> bool {
    let (seat, table) = (view.seat(), view.table());
    let may_win = view.standing().objective == Objective::Win && table.can_win(seat);
    may_win && is_alone(view) && !table.told(seat).is_whole()
}

/// What a seat that plays to win asks for: first help, if its hand deserves it, and then cards.
fn request(view: &View) -> Option<Remark> {
    let ranks = view.hand().ranks();
    let has_ace = ranks.contains(Rank::ACE);
    if is_alone(view) {
        return has_ace.then_some(Remark::HelpMe);
    }
    let highest = ranks.highest()?;
    let lowest = ranks.min()?;
    if highest < Rank::KING && !has_ace {
        Some(Remark::KeepBelow(highest))
    } else if lowest.index() < FIRST_MIDDLE_RANK {
        Some(Remark::PlayLow)
    } else {
        Some(Remark::PlayHigh)
    }
}

/// The first other seat that plays like a Duck-sider, and has not owned up.
fn suspect(view: &View) -> Option<Seat> {
    let looks_guilty = |&other: &Seat| {
        view.table().skipped(other).len() >= SUSPICIOUS_SKIPS && !owns_up(view, other)
    };
    view.seat().others().into_iter().find(looks_guilty)
}
