//! `deltaship replay --verify`.

use super::print;
use crate::files::progress::TerminalProgress;
use crate::files::replay;
use crate::world::World;
use crate::world::endless::Grade;
use crate::world::replay::Playhead;
use anyhow::{Result, bail};
use std::path::Path;
use std::sync::Arc;

pub fn verify(path: &Path) -> Result<()> {
    let replay = replay::read(path)?;
    if let Some(warning) = replay::cut_off_warning(path, &replay) {
        log::warn!("{warning}");
    }
    let progress = TerminalProgress::new("verifying", replay.length.as_secs());
    let marks = [(replay.marks.practice, "practice\n"), (replay.marks.assisted, "assisted\n")];
    let marks: String = marks.into_iter().filter_map(|(has_it, line)| has_it.then_some(line)).collect();
    let (mut playhead, mut seconds) = (Playhead::new(Arc::new(replay)), 0);
    while playhead.differs.is_none() && playhead.step(&mut Vec::new()) {
        if playhead.time.as_secs() > seconds {
            seconds = playhead.time.as_secs();
            progress.reach(seconds);
        }
    }
    drop(progress);
    if let Some(second) = playhead.differs {
        bail!("{}: second {second} differs from what was recorded", path.display());
    }
    print(&(report(playhead.steps, &playhead.world) + &marks))
}

/// What a world came to after this many steps.
pub fn report(steps: u64, world: &World) -> String {
    let outcome = match world {
        World::Race(race) if race.is_finished() => format!("finished {:.3}\n", race.time().as_secs_f64()),
        World::Race(_) => "unfinished\n".into(),
        World::Endless(endless) => format!("seconds {:.3}\nscore {}\n", endless.time().as_secs_f64(), endless.score),
        World::Track(dance) => {
            let card = &dance.card;
            let [perfect, good, crashed] =
                [Some(Grade::Perfect), Some(Grade::Good), None].map(|grade| card.count(grade));
            let outcome = card.letter().map_or("failed".into(), |letter| format!("cleared {}", letter.name()));
            let (seconds, score) = (dance.time().as_secs_f64(), card.score());
            format!(
                "seconds {seconds:.3}\nscore {score}\nperfect {perfect}\ngood {good}\ncrashed {crashed}\n{outcome}\n"
            )
        }
        World::Flight(_) | World::Swarm(_) => String::new(),
    };
    format!("steps {steps}\nchecksum {:016x}\n{outcome}", world.simulation().checksum())
}
