//! `deltaship replay --gif`.

use super::Usage;
use super::args::ReplayArgs;
use super::outputs::check_outputs;
use crate::files::clip::USUAL_SIZE;
use crate::files::progress::TerminalProgress;
use crate::files::records::NoRecords;
use crate::files::{replay, write};
use crate::frame::Notices;
use crate::services::Services;
use crate::services::jobs::Threads;
use crate::services::replays::StagedReplay;
use crate::ui::clip::{self, ClipOptions};
use crate::ui::replay_view::ReplayView;
use anyhow::{Result, ensure};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// The clip is made in memory, and this much of it is a quarter of a gigabyte.
const LONGEST: Duration = Duration::from_secs(600);

pub fn make_clip(args: &ReplayArgs, output: &Path) -> Result<()> {
    check_outputs(&[&args.file], &[output])?;
    ensure!(args.play.seconds != Some(Duration::ZERO), Usage("a clip needs --seconds above 0".into()));
    let replay = replay::read(&args.file)?;
    if let Some(warning) = replay::cut_off_warning(&args.file, &replay) {
        log::warn!("{warning}");
    }
    let (file, length, from) = (args.file.display(), replay.length, args.from.unwrap_or_default());
    ensure!(
        from < length,
        "{file}: the replay lasts {:.2} s, so nothing is left from {} s",
        length.as_secs_f64(),
        from.as_secs_f64()
    );
    let to = args.play.seconds.map_or(length, |seconds| (from + seconds).min(length));
    ensure!(
        to - from <= LONGEST,
        "{file}: a clip lasts at most {} s; choose a part with --from and --seconds",
        LONGEST.as_secs()
    );
    write::check(output)?;

    let (settings, _) = args.play.settings.load(None, true)?;
    let (size, progress) = (settings.size.unwrap_or(USUAL_SIZE), TerminalProgress::new("making the clip", 1000));
    let options = ClipOptions { part: from..to, size, reduced_motion: settings.reduced_motion };
    // With no records, a built-in course is shown beside the ghost of its first medal.
    let mut services = Services::new(Arc::new(NoRecords), Threads::None)?;
    let staged = StagedReplay::new(Arc::new(replay), &services.library, &mut services.records, &services.jobs);
    services.begin_frame(&mut Notices::default())?;
    let view = ReplayView::new(&staged, staged.ghost(&services.library, &services.records));
    let gif = clip::make(view, options, |done| progress.reach((done * 1000.0) as u64))?;
    drop(progress);
    write::replace(output, &gif.bytes)?;
    if let Some(warning) = gif.warning {
        log::warn!("{}: {warning}", output.display());
    }
    Ok(())
}
