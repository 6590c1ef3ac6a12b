//! The players that Python names for a match or a tournament.

use std::sync::Arc;

use pyo3::prelude::*;
use zugzwang_agent::Stoppable;
use zugzwang_arena::{Entrant, Part};
use zugzwang_env::{Layout, Seat, Vocabulary, observation};
use zugzwang_files::InputError;

use crate::{bot::Bot, policy::Policy, shape::Shape, worker::Caller};

/// One player, as `zugzwang._evaluate.Entry` holds it.
#[derive(FromPyObject)]
pub(crate) struct Entry<'py> {
    /// A `Bot`, a `Policy`, or `None` for the agent that `name` stands for.
    agent: Bound<'py, PyAny>,
    name: String,
    /// What would follow an `@`.
    part: Option<String>,
}

/// What the players of a table may do at most.
#[derive(Clone, Copy)]
pub(crate) struct Table {
    pub vocabulary: Vocabulary,
    pub switching: bool,
    pub talk: bool,
}

impl Entry<'_> {
    fn full_name(&self) -> String {
        match &self.part {
            Some(part) => format!("{}@{part}", self.name),
            None => self.name.clone(),
        }
    }

    /// The player as the command line would write it, unless it is one of Python's objects.
    pub(crate) fn written(&self) -> Option<String> {
        self.agent.is_none().then(|| self.full_name())
    }

    /// The entrant for player `index`.
    pub(crate) fn entrant(
        &self,
        index: Seat,
        table: Table,
        warnings: &mut Vec<String>,
    ) -> Result<Entrant, InputError> {
        let name = self.full_name();
        let part = self
            .part
            .as_ref()
            .map(|text| Part::parse(text, index))
            .transpose()?;

        if let Ok(bot) = self.agent.cast::<Bot>() {
            let mut entrant = Entrant::as_written(bot.get().player.clone(), part);
            entrant.name = name;
            return Ok(entrant);
        }
        if let Ok(policy) = self.agent.cast::<Policy>() {
            let part = part.unwrap_or_default();
            let layout = Layout::speaking(table.vocabulary);
            let needed = Shape::new(layout, part.switches || part.talks);
            let policy = policy.get().seated(policy.py(), needed);
            let is_free = (part.switches && table.switching) || (part.talks && table.talk);
            if is_free && policy.shape == Shape::Plain {
                warnings.push(format!(
                    "`{name}` takes {} inputs, so it neither switches nor talks",
                    observation::PLAIN_WIDTH
                ));
            }
            return Ok(Entrant::new(name, Arc::new(policy), part));
        }
        Entrant::load(&name, index)
    }
}

/// Makes `entrant` give up once `caller` wants the work stopped.
pub(crate) fn make_stoppable(entrant: &mut Entrant, caller: &Caller) {
    entrant.agent = Arc::new(Stoppable {
        agent: entrant.agent.clone(),
        stop: caller.stop.clone(),
    });
}
