//! Going on with a run, and making sure that it is still the same run.

use std::path::Path;

use zugzwang_files::{InputError, refuse};
use zugzwang_net::{BEST, LATEST};

use crate::{
    TrainError,
    config::{Config, players::agent_of},
    context::Context,
    folder::{CONFIG, Folder},
    initialise::new_trainer,
    lineup::Checksums,
    logs, memory,
    sitting::Sitting,
    stored::Stored,
    trainer::Trainer,
    warnings,
};

/// The sitting that goes on with the run in `out`. `config` is the run's own if none is given.
pub(crate) fn reopen(
    out: &Path,
    config: Option<&Path>,
    settings: &[String],
) -> Result<Sitting, TrainError> {
    let own_config = out.join(CONFIG);
    if !own_config.is_file() {
        refuse!(
            "{}: there is no run to resume: it has no {CONFIG}; check the path, or leave out --resume",
            out.display()
        );
    }
    let config = Config::load(Some(config.unwrap_or(&own_config)), settings)?;
    let asked_network = config.network.clone();
    let folder = Folder::lock(out)?;

    let mut warnings = Vec::new();
    let trainer = if out.join(LATEST).exists() {
        from_latest(out, config, &mut warnings)?
    } else {
        from_zero(out, config, &mut warnings)?
    };
    let config = &trainer.context.config;
    warnings.extend(warnings::of_network(&asked_network, config));
    Ok(Sitting {
        trainer,
        folder,
        warnings,
    })
}

/// The warning for a `--resume` that finds nothing to go on from.
pub(crate) fn starts_from_zero(out: &Path) -> String {
    format!(
        "{}: there is no checkpoint to resume, so the run starts from zero; if you meant another run, check --out",
        out.display()
    )
}

/// Starts again a run that died before its first save. One that got further is refused.
fn from_zero(
    out: &Path,
    config: Config,
    warnings: &mut Vec<String>,
) -> Result<Trainer, InputError> {
    let latest = out.join(LATEST);
    if out.join(BEST).exists() {
        refuse!(
            "{}: it is missing, so the run cannot go on; start a new one with start_from",
            latest.display()
        );
    }
    if logs::have_history(out) {
        refuse!(
            "{}: it is missing, and so is {BEST}, so the run cannot go on; its metrics are kept. \
             Put a copy back, or start a new run in another folder",
            latest.display()
        );
    }
    let own_config = Config::load(Some(&out.join(CONFIG)), &[])?;
    let trainer = new_trainer(same_run(config, &own_config)?)?;
    warnings.push(starts_from_zero(out));
    warnings.extend(warnings::of_start(&trainer.context.config));
    Ok(trainer)
}

fn from_latest(
    out: &Path,
    config: Config,
    warnings: &mut Vec<String>,
) -> Result<Trainer, InputError> {
    let latest = out.join(LATEST);
    let mut stored = Stored::read(&latest)?;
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

    let context = Context::load(config)?;
    check_agents(&context.lineups.checksums, &stored.checksums, warnings)?;
    if context.lineups.heads() != stored.state.heads {
        refuse!(
            "{}: its networks do not fit the run's line-ups",
            latest.display()
        );
    }
    memory::check(&context)?;
    Ok(Trainer::new(context, stored.state))
}

/// Where an agent's file has gone, and `config` names one of that name elsewhere, it is taken to
/// have moved, as those of a sweep's cell have. Its checksum still has to match.
fn follow_moved_agents(stored: &mut Stored, mut config: Config) {
    for (then, now) in stored.config.players_mut().zip(config.players_mut()) {
        let old_place = agent_of(then);
        let is_gone = Path::new(old_place).is_absolute() && !Path::new(old_place).exists();
        if is_gone && Path::new(then).file_name() == Path::new(now).file_name() {
            if let Some(checksum) = stored.checksums.remove(old_place) {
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

/// Refuses an agent whose files hold something else than when the run was saved.
fn check_agents(
    now: &Checksums,
    saved: &Checksums,
    warnings: &mut Vec<String>,
) -> Result<(), InputError> {
    for (agent, checksum) in now {
        match saved.get(agent) {
            Some(saved) if saved == checksum => {}
            Some(_) => refuse!(
                "{agent}: this agent has changed since the run began, so the run cannot go on against it; \
                 put the old one back, or begin a new run with start_from"
            ),
            None => warnings.push(format!(
                "{agent}: the run is too old to have a checksum of this agent, so it is taken as it is now"
            )),
        }
    }
    Ok(())
}
