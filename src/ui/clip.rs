//! Part of a replay as a GIF.

use super::replay_view::ReplayView;
use crate::audio::Speaker;
use crate::canvas::{Painter, Size};
use crate::files::clip::{Clip, FRAME_TIME, Gif};
use crate::frame::{Keymap, hud};
use crate::world::World;
use anyhow::Result;
use std::ops::Range;
use std::time::Duration;

/// Playing starts this much early, so that the trail and the sparks are there in the first picture.
const RUN_UP: Duration = Duration::from_secs(1);

pub struct ClipOptions {
    pub part: Range<Duration>,
    pub size: Size,
    pub reduced_motion: bool,
}

/// Makes the clip, on any thread. `progress` is called with the share that is done, from 0 to 1.
pub fn make(mut view: ReplayView, options: ClipOptions, progress: impl Fn(f64)) -> Result<Gif> {
    let ClipOptions { part, size, reduced_motion } = options;
    view.effects.is_for_clip = true;
    if let World::Race(race) = &view.player.playhead.world {
        // The camera goes by it, so it must not turn up halfway through.
        race.course.guide();
    }
    let advance = |view: &mut ReplayView| {
        let mut events = Vec::new();
        view.effects.advance(FRAME_TIME, reduced_motion);
        view.player.play(FRAME_TIME, &|| true, &mut events);
        view.effects.add(&events, &mut Speaker::default());
        view.follow_ship();
    };
    let run_up_frames = part.start.min(RUN_UP).div_duration_f64(FRAME_TIME) as u32;
    view.player.seek(part.start - FRAME_TIME * run_up_frames);
    view.player.continue_seek(&|| true);
    (0..run_up_frames).for_each(|_| advance(&mut view));

    let frames = (part.end - part.start).div_duration_f64(FRAME_TIME).round().max(1.0) as u32;
    let (mut clip, mut painter) = (Clip::new(size, frames as usize)?, Painter::default());
    for frame in 0..frames {
        progress(f64::from(frame) / f64::from(frames));
        clip.add(&painter.image(size, |canvas| view.draw(canvas, hud::BAND, &Keymap::default())))?;
        advance(&mut view);
    }
    clip.finish()
}
