//! Going on with a run, and making sure that it is still the same run.

use std::path::Path;

use zugzwang_agent::Player;
use zugzwang_env::Vocabulary;
use zugzwang_files::{Error, InputError, refuse};
use zugzwang_net::{BEST, LATEST};

use super::{
    checkpoints::{self, Stored},
    folder::{CONFIG, Folder},
    log,
};
use crate::{
    config::{Config, agent_of, file_of},
    context::Context,
    stop::Stop,
    trainer::Trainer,
};

/// Takes up the run in `out`, under the config in `file` or else its own, with `settings` on top.
pub(super) fn reopen(
    out: &Path,
    file: Option<&Path>,
    settings: &[String],
    stop: Stop,
    warnings: &mut Vec<String>,
) -> Result<(Trainer, Folder), Error> {
    let own_file = out.join(CONFIG);
    if !own_file.is_file() {
        refuse!(
            "{}: there is no run to resume: it has no {CONFIG}; check the path, or leave out --resume",
            out.display()
        );
    }
    let folder = Folder::lock(out, warnings)?;
    let asked = |own: &Config| Config::read(file.unwrap_or(&own_file), settings, own);

    let latest = out.join(LATEST);
    let trainer = if latest.exists() {
        let stored = checkpoints::read(&latest).map_err(|error| error.at(latest.display()))?;
        go_on(asked(&stored.config)?, stored, stop, warnings)?
    } else if out.join(BEST).exists() || log::has_history(out) {
        refuse!(
            "{}: it is missing, so the run cannot go on; its metrics are kept. \
             Put a copy back, or start a new run in another folder, with start_from if {BEST} is left",
            latest.display()
        );
    } else {
        // It died before its first save. So it starts as a new run, which has the conventions.
        let mut unstated = Config::default();
        unstated.game.vocabulary = Vocabulary::V1;
        let own = Config::read(&own_file, &[], &unstated)?;
        warnings.push(starts_from_zero(out));
        Trainer::start(same_run(asked(&own)?, &own)?, stop)?
    };
    Ok((trainer, folder))
}

/// The warning for a `--resume` that finds nothing to go on from.
pub(super) fn starts_from_zero(out: &Path) -> String {
    format!(
        "{}: there is no checkpoint to resume, so the run starts from zero; if you meant another run, check --out",
        out.display()
    )
}

fn go_on(
    config: Config,
    mut stored: Stored,
    stop: Stop,
    warnings: &mut Vec<String>,
) -> Result<Trainer, InputError> {
    follow_moved_agents(&mut stored, config.clone());
    let mut config = same_run(config, &stored.config)?;

    let done = stored.state.counts.samples;
    let planned = stored.config.samples;
    if config.samples <= done && config.samples != planned {
        if done < planned {
            refuse!(
                "the run has {done} samples already; ask for more than that, or leave out --samples"
            );
        }
        warnings.push(format!(
            "samples = {} changes nothing, as the run has {done} already; ask for more to extend it",
            config.samples
        ));
        config.samples = planned;
    }

    let context = load_same_agents(config, &stored, stop, warnings)?;
    let (needed, stored_heads) = (
        context.lineups.heads(context.config.game),
        stored.state.heads,
    );
    if (needed.objective, needed.remark) != (stored_heads.objective, stored_heads.remark) {
        refuse!("the networks in {LATEST} do not fit the run's line-ups");
    }
    Trainer::new(context, stored.state)
}

/// Where an agent's file has gone, and `config` names one of that name elsewhere, it is taken to
/// have moved, as those of a sweep's cell have. Its checksum still has to match.
fn follow_moved_agents(stored: &mut Stored, mut config: Config) {
    for (then, now) in stored.config.players_mut().zip(config.players_mut()) {
        let old_place = file_of(then);
        let is_gone = Path::new(old_place).is_absolute() && !Path::new(old_place).exists();
        if is_gone && Path::new(then).file_name() == Path::new(now).file_name() {
            if let Some(checksum) = stored.checksums.remove(agent_of(then)) {
                stored.checksums.insert(agent_of(now).into(), checksum);
            }
            then.clone_from(now);
        }
    }
}

/// `config`, unless it would make the run that has `own` a different one.
fn same_run(mut config: Config, own: &Config) -> Result<Config, InputError> {
    // Such a run has the widths of the networks that it started from, whatever its file says.
    if config.start_from.is_some() {
        config.network = own.network.clone();
    }
    let allowed = Config {
        samples: config.samples,
        device: config.device,
        save_seconds: config.save_seconds,
        ..own.clone()
    };
    if let Some(key) = config.first_difference(&allowed)? {
        refuse!(
            "{key} differs from the run's own, and only samples, device and save_seconds may; leave it, or begin a new run with start_from"
        );
    }
    Ok(config)
}

/// Loads `config`, and refuses an agent whose files hold something else than when the run was
/// saved. One that has no checksum yet, or an outdated kind, is taken as it is now.
fn load_same_agents(
    config: Config,
    stored: &Stored,
    stop: Stop,
    warnings: &mut Vec<String>,
) -> Result<Context, InputError> {
    let mut on_built_ins = Vec::new();
    let context = Context::load(config, stop, &mut |name| {
        let (player, had_uses_talker) = Player::load_for_stored_run(name)?;
        let saved = stored.checksums.get(name);
        let differs = saved.is_some_and(|saved| *saved != player.fingerprint());
        let is_built_in = player.has_built_in_network() || (had_uses_talker && differs);
        if stored.had_other_built_ins && is_built_in {
            on_built_ins.push(format!("`{name}`"));
        } else if differs {
            refuse!(
                "{name}: this agent has changed since the run began, so the run cannot go on against it; \
                 put the old one back, or begin a new run with start_from"
            );
        }
        Ok(player)
    })?;
    if !on_built_ins.is_empty() {
        warnings.push(format!(
            "the built-in agents have changed since this run was saved, so it goes on against today's {}",
            on_built_ins.join(", ")
        ));
    }
    Ok(context)
}
