//! Another program as a player. It speaks the protocol of `zugzwang advise`: a position a line in,
//! and a reply a line out.
//!
//! A program answers for a whole turn, and an agent is asked a step at a time. So the program is
//! asked at the turn's first step that is its own, and the rest of its reply is kept for the others.

mod fence;
mod process;
mod reply;
mod running;

use std::{
    borrow::Cow,
    collections::HashMap,
    fmt,
    path::{Path, PathBuf},
    process::Command,
    sync::{Arc, Mutex},
    time::Duration,
};

use zugzwang_env::{Action, History, Position, Step, View};
use zugzwang_files::{InputError, input::quoted, refuse};

use crate::{Agent, AgentError, Decision};
use process::Process;
pub use running::end_programs;
use running::lock;

/// The seconds that a reply may take, unless the player file says. The first includes starting up.
const DEFAULT_TIMEOUT: f64 = 20.0;
/// The most steps that are kept. Only those of games that were given up are ever so many.
const MAX_KEPT: usize = 1 << 19;

/// What to run. It is started when it is first asked, and ended when its last player is dropped.
pub(crate) struct Program {
    pub command: Vec<String>,
    /// Where it runs.
    folder: PathBuf,
    timeout: Duration,
    conversation: Mutex<Conversation>,
    /// What went wrong, if anything has. Later questions fail with it too, up to [`Self::try_again`].
    failure: Mutex<Option<String>>,
}

#[derive(Default)]
struct Conversation {
    process: Option<Process>,
    /// The later steps of replies, by [`key`]. Several games may stand at the same position.
    kept: HashMap<String, Vec<Action>>,
}

/// One step that is the program's to take.
struct Question<'a> {
    view: &'a View,
    history: Cow<'a, History>,
    /// What is sent: the start of the turn, as the player's listener has taken it in.
    position: Position,
}

impl Program {
    /// The program that a player file in `folder` names.
    pub(crate) fn new(command: Vec<String>, folder: &Path) -> Result<Self, InputError> {
        if command
            .first()
            .is_none_or(|program| program.trim().is_empty())
        {
            refuse!(r#"it names no program; write, for example, ["python", "my_bot.py"]"#);
        }
        Ok(Self {
            command,
            // The working folder may change before the program starts.
            folder: std::path::absolute(folder.join(".")).map_err(InputError::new)?,
            timeout: Duration::from_secs_f64(DEFAULT_TIMEOUT),
            conversation: Mutex::default(),
            failure: Mutex::default(),
        })
    }

    pub(crate) fn set_timeout(&mut self, seconds: f64) -> Result<(), InputError> {
        if !(0.001..=1e6).contains(&seconds) {
            refuse!("it must be a number of seconds from 0.001 to 1e6");
        }
        self.timeout = Duration::from_secs_f64(seconds);
        Ok(())
    }

    /// Lets it start afresh, if it has failed.
    pub(crate) fn try_again(&self) {
        *lock(&self.failure) = None;
    }

    /// The action for each question. `is_its_own` says which steps the program will be asked for.
    fn answer(
        &self,
        questions: &[Question<'_>],
        is_its_own: impl Fn(Step) -> bool,
    ) -> Result<Vec<Action>, AgentError> {
        let mut conversation = lock(&self.conversation);
        if let Some(failure) = &*lock(&self.failure) {
            return Err(failure.as_str().into());
        }
        self.converse(&mut conversation, questions, is_its_own)
            .map_err(|cause| {
                if let Some(process) = conversation.process.take() {
                    process.running.kill();
                }
                conversation.kept.clear();
                let failure = format!("the program `{}` {cause}", self.command.join(" "));
                *lock(&self.failure) = Some(failure.clone());
                failure.into()
            })
    }

    /// The same. An error is what the program did, to follow its name.
    fn converse(
        &self,
        conversation: &mut Conversation,
        questions: &[Question<'_>],
        is_its_own: impl Fn(Step) -> bool,
    ) -> Result<Vec<Action>, String> {
        let known: Vec<Option<Action>> = questions
            .iter()
            .map(|question| conversation.known_answer(question))
            .collect();
        let mut lines = String::new();
        for (question, known) in questions.iter().zip(&known) {
            if known.is_none() {
                lines += &format!("{}\n", question.position);
            }
        }
        // All at once, so that the program never waits for us.
        if !lines.is_empty() {
            self.running(conversation)?.send(lines)?;
        }

        let mut actions = Vec::with_capacity(questions.len());
        for (question, known) in questions.iter().zip(known) {
            if let Some(action) = known {
                actions.push(action);
                continue;
            }
            let position = &question.position;
            let with_position = |cause: String| format!("{cause}.\nThe position: {position}");
            let process = self.running(conversation)?;
            let line = process.receive().map_err(with_position)?;
            let mut turn = reply::actions(&line, position).map_err(|error| {
                with_position(format!(
                    "replied {}, which is no legal turn: {error}",
                    quoted(&line)
                ))
            })?;

            // A forced card may have been played without asking.
            turn.retain(|action| action.step() as u8 >= step_of(question.view) as u8);
            conversation.keep_later_steps(question, &turn, &is_its_own);
            // Only a remark can be missing: after another card than this one, the game would be over.
            actions.push(turn.first().copied().unwrap_or(Action::Say(None)));
        }
        Ok(actions)
    }

    /// Its process, which is started if there is none.
    fn running<'a>(&self, conversation: &'a mut Conversation) -> Result<&'a mut Process, String> {
        let started = conversation.process.take();
        if let Some(process) = started.filter(|process| process.running.is_ours()) {
            return Ok(conversation.process.insert(process));
        }
        let (program, arguments) = self.command.split_first().expect("it was checked");
        // A bare name is looked for as a shell would, and a path from the player file's folder.
        let mut command = if program.contains(['/', '\\']) {
            Command::new(self.folder.join(program))
        } else {
            Command::new(program)
        };
        command.args(arguments).current_dir(&self.folder);
        match Process::start(command, self.timeout) {
            Ok(process) => Ok(conversation.process.insert(process)),
            Err(error) => Err(format!(
                "cannot be started: {error}; check `command`, whose first item is the program alone, \
                 and whose paths are relative to the player file"
            )),
        }
    }
}

impl Conversation {
    /// The answer, if it is forced or an earlier reply gave it.
    fn known_answer(&mut self, question: &Question<'_>) -> Option<Action> {
        let mut legal = question.view.legal();
        if !legal.is_choice() {
            return legal.next();
        }
        if self.kept.is_empty() {
            return None;
        }
        let key = key(question.view, &question.history);
        let actions = self.kept.get_mut(&key)?;
        let action = actions.pop();
        if actions.is_empty() {
            self.kept.remove(&key);
        }
        action
    }

    /// Keeps those of `turn`, after its first, that the program will be asked for.
    fn keep_later_steps(
        &mut self,
        question: &Question<'_>,
        turn: &[Action],
        is_its_own: impl Fn(Step) -> bool,
    ) {
        if self.kept.len() > MAX_KEPT {
            self.kept.clear();
        }
        let mut view = *question.view;
        let mut history = History::clone(&question.history);
        for pair in turn.windows(2) {
            let Ok(after) = view.after(pair[0]) else {
                return;
            };
            view = after;
            if let Action::Play(card) = pair[0] {
                history.push(card, false, None);
            }
            if view.legal().is_choice() && is_its_own(pair[1].step()) {
                self.kept
                    .entry(key(&view, &history))
                    .or_default()
                    .push(pair[1]);
            }
        }
    }
}

/// What tells one step of a turn from every other. The top card is the turn's own once it has landed.
fn key(view: &View, history: &History) -> String {
    let position = Position::at_start_of_turn(view, history);
    format!("{:?} {} {position}", view.step(), view.table().top())
}

fn step_of(view: &View) -> Step {
    view.step().unwrap_or(Step::Card)
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.command.fmt(f)
    }
}

/// A program as an agent. It plays the cards, and may be asked for the other two steps as well.
pub(crate) struct Asking {
    pub program: Arc<Program>,
    pub chooses: bool,
    pub speaks: bool,
}

impl Agent for Asking {
    fn act(&self, decisions: &[Decision<'_>]) -> Result<Vec<Action>, AgentError> {
        let mut questions = Vec::with_capacity(decisions.len());
        for decision in decisions {
            let view = &decision.view;
            let (Some(history), Some(heard)) = (decision.spoken_history(), decision.history())
            else {
                refuse!(
                    "`{}` is a program, and needs the game's history, which a bare observation lacks",
                    self.program.command.join(" ")
                );
            };
            if view.legal().len() == 0 {
                refuse!("a view has no legal action; ask only the seat on turn");
            }
            let position = Position::at_start_of_turn(view, &heard);
            questions.push(Question {
                view,
                history,
                position,
            });
        }
        self.program.answer(&questions, |step| match step {
            Step::Objective => self.chooses,
            Step::Card => true,
            Step::Remark => self.speaks,
        })
    }
}
