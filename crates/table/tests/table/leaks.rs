//! Until a game ends, given the same public moves, no byte sent to a seat or a spectator depends on
//! another's hand, objective or hints.
//!
//! Each test plays the same moves at two tables whose hidden parts differ, and compares all that
//! one onlooker is sent: every push, every reply and every refusal, with its headers.

use serde_json::{Value, json};
use zugzwang_env::{Deal, Game, Rank, Record, Rules, Seat, Seed};

use crate::{
    client::{Client, Events, Reply, TestTable, plan},
    serve,
};

/// A game of lowest cards, stopped while each seat still has something to hide.
fn start_of_a_game(seed: Seed) -> Game {
    let mut game = Rules::default().deal(seed);
    loop {
        let mut next = game.clone();
        next.apply(game.legal().next().unwrap()).unwrap();
        if next.outcome().is_some() || next.turns().len() > 30 {
            return game;
        }
        game = next;
    }
}

/// The same public turns with the cards that `kept` cannot see moved about.
fn twin_of(game: &Game, kept: Option<Seat>, seed: Seed) -> Game {
    let mut twin = game.clone();
    for attempt in 0..2000 {
        let deal = twin.deal();
        let mut piles: Vec<Vec<Rank>> = Seat::ALL
            .map(|seat| deal.hand(seat).cards().collect())
            .into();
        piles.push(deal.duck().into());
        let [from, to] = [0, 1].map(|end| {
            let draw = seed.child(attempt).child(end);
            let pile = draw.below(piles.len());
            (pile, draw.named("card").below(piles[pile].len()))
        });
        if kept.is_some_and(|seat| [from.0, to.0].contains(&seat.index())) {
            continue;
        }
        let card = piles[from.0][from.1];
        piles[from.0][from.1] = std::mem::replace(&mut piles[to.0][to.1], card);
        let swapped = Deal::new(&piles[..Seat::COUNT], &piles[Seat::COUNT]).unwrap();
        twin = same_turns(game, swapped).unwrap_or(twin);
    }
    twin
}

/// The game of `deal` with the public turns of `game`, if the rules allow it.
fn same_turns(game: &Game, deal: Deal) -> Option<Game> {
    let mut other = Game::new(game.rules(), deal, *game.roles());
    for action in game.moments().iter().filter_map(|moment| moment.action) {
        other.apply(action).ok()?;
    }
    let onlooker = Seat::ALL[0];
    (other.history(onlooker) == game.history(onlooker)).then_some(other)
}

/// One device, and all that it has been sent.
struct Observer {
    client: Client,
    events: Events,
    table_id: String,
    seen: Vec<String>,
}

impl Observer {
    fn note(&mut self, text: String) {
        self.seen.push(text.replace(&self.table_id, "ID"));
    }

    fn note_reply(&mut self, reply: Reply) {
        self.note(format!("{reply:?}"));
    }

    /// Takes the push of the last change, and pries at every other seat.
    fn look_around(&mut self, own: Option<Seat>, turn: usize) {
        let pushed = self.events.next_text();
        self.note(pushed);
        self.note_reply(self.client.post("/state", "null"));
        for seat in Seat::ALL.into_iter().filter(|&seat| Some(seat) != own) {
            let theirs =
                json!({"type": "turn", "player": seat, "game": 1, "turn": turn, "card": "A"});
            self.note_reply(self.client.command(theirs));
            self.note_reply(self.client.post("/hint", json!({"player": seat})));
        }
    }
}

/// All that `own`, or else a spectator, is sent during `game`. If `others_scheme`, the other seats
/// switch objectives and ask for a hint.
fn traffic(server: &Client, game: &Game, own: Option<Seat>, others_scheme: bool) -> Vec<String> {
    let mut request = plan(["Ann", "Bo", "Cy", "Di"]);
    request["replay"] = json!(Record::from(game).to_string());
    request["stand_in_after"] = json!(3600);
    let table = TestTable::open(server, request);
    // With everyone here, no clock is running.
    let _present: Vec<Events> = table.people.iter().map(Client::listen).collect();
    let client = own.map_or(&table.spectator, |seat| &table.people[seat.index()]);
    let mut observer = Observer {
        client: client.clone(),
        events: client.listen(),
        table_id: table.id.clone(),
        seen: Vec::new(),
    };
    // Each is true in some of these games and false in others.
    let claims = [
        "objective:win",
        "has_ace",
        "none_above:J",
        "count:2:1",
        "objective:duck",
    ];
    let hinted_turns = game.turns().len() - Seat::COUNT..game.turns().len();

    for (number, turn) in game.turns().iter().enumerate() {
        observer.look_around(own, number);
        let mover = &table.people[turn.seat.index()];
        let is_own = Some(turn.seat) == own;
        let mut command = json!({
            "type": "turn",
            "player": turn.seat,
            "game": 1,
            "turn": number,
            "card": (!turn.by_duck).then_some(turn.card),
            "say": claims[number % claims.len()],
        });
        if others_scheme && !is_own {
            let objectives = [
                "duck".into(),
                format!("help:{}", turn.seat.after(1)),
                "win".into(),
            ];
            command["objective"] = json!(objectives[number % objectives.len()]);
        }
        if hinted_turns.contains(&number) && (is_own || others_scheme) {
            let hint = mover.post("/hint", json!({"player": turn.seat}));
            hint.ok();
            if is_own {
                observer.note_reply(hint);
            }
        }
        let reply = mover.command(command);
        assert_eq!(reply.ok()["scene"]["over"], false);
        if is_own {
            observer.note_reply(reply);
        }
    }
    observer.look_around(own, game.turns().len());
    observer.seen
}

fn roomy_server() -> Client {
    serve(|options| {
        options.limits.requests_per_seat = crate::limits::only(100_000);
        options.limits.heartbeat = std::time::Duration::from_secs(3600);
    })
}

#[test]
fn nothing_sent_depends_on_what_others_hold_want_or_were_advised() {
    let server = roomy_server();
    let observers = Seat::ALL.map(Some).into_iter().chain([None]);
    for (number, own) in observers.enumerate() {
        let seed = Seed::new(number as u64);
        let game = start_of_a_game(seed);
        let twin = twin_of(&game, own, seed);
        let changed = Seat::ALL
            .into_iter()
            .filter(|&seat| game.hand(seat) != twin.hand(seat));
        assert!(changed.count() >= 2);

        let plain = traffic(&server, &game, own, false);
        let scheming = traffic(&server, &twin, own, true);
        assert!(plain.len() > 100 && plain.len() == scheming.len());
        for (plain, scheming) in plain.iter().zip(&scheming) {
            assert_eq!(plain, scheming);
        }
    }
}

/// The control: the comparison does notice a hand, when that hand is the observer's own.
#[test]
fn what_a_seat_is_sent_depends_on_its_own_hand() {
    let server = roomy_server();
    let game = start_of_a_game(Seed::new(0));
    let twin = twin_of(&game, None, Seed::new(0));
    let own = Seat::ALL
        .into_iter()
        .find(|&seat| game.hand(seat) != twin.hand(seat));
    assert!(own.is_some());
    assert_ne!(
        traffic(&server, &game, own, false),
        traffic(&server, &twin, own, false)
    );
}

#[test]
fn nothing_sent_before_a_character_has_moved_tells_which_it_is() {
    let server = roomy_server();
    let mut request = plan(["Ann", "character", "character", "character"]);
    request["replay"] = json!(Record::from(&start_of_a_game(Seed::new(0))).to_string());
    let mut first_states = Vec::new();
    let mut casts: Vec<Value> = Vec::new();
    for _ in 0..4 {
        let table = TestTable::open(&server, request.clone());
        first_states.push(
            table.people[0]
                .post("/state", "null")
                .text
                .replace(&table.id, "ID"),
        );
        casts.push(table.finish_game()["scene"]["bots"].clone());
    }
    first_states.dedup();
    casts.dedup();
    assert!(first_states.len() == 1 && casts.len() > 1, "{casts:?}");
}
