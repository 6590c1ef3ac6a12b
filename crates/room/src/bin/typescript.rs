//! Prints the TypeScript types of the page's requests and replies, which include all that a room
//! returns. `scripts/build-types` runs it.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};
use zugzwang_room::{Refusal, api::Requests};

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
            let before = self.0.insert(T::ident(&config), declaration.clone());
            assert!(
                before.is_none_or(|before| before == declaration),
                "two types have one name: {declaration}"
            );
            T::visit_dependencies(self);
        }
    }
}

fn main() {
    let mut declarations = Declarations::default();
    declarations.visit::<Requests>();
    declarations.visit::<Refusal>();
    for declaration in declarations.0.values() {
        println!("{declaration}\n");
    }
}
