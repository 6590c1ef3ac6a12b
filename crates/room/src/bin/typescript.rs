//! Prints the TypeScript types of the page's requests and replies, which include all that a room
//! returns. `scripts/build-types` runs it.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};
use zugzwang_room::{Refusal, api::Requests};

/// The game's own types, which the payloads refer to by these names.
const GAME_TYPES: &str = "\
/** 0 to 3. Seat 0 moves first. */
export type Seat = number;
/** 2 to 10, J, Q, K or A. */
export type Rank = string;
/** win, help:SEAT or duck. */
export type Objective = string;
/** A token such as has_ace. */
export type Remark = string;
export type Temperament = { loyalty: number, spite: number, honesty: number };
";

/// Each type that has been visited, and each that those are made of, by name.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // JSON has no big integers, and no count here comes near needing one.
        let config = Config::new().with_large_int("number");
        // Numbers, lists and the like have no path, and need no declaration.
        if T::output_path().is_some() {
            let docs = T::docs().unwrap_or_default();
            let declaration = format!("{docs}export {}", T::decl(&config));
            self.0.insert(T::ident(&config), declaration);
            T::visit_dependencies(self);
        }
    }
}

fn main() {
    let mut declarations = Declarations::default();
    declarations.visit::<Requests>();
    declarations.visit::<Refusal>();
    println!("{GAME_TYPES}");
    for declaration in declarations.0.values() {
        println!("{declaration}\n");
    }
}
