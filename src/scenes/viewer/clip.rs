//! Part of a replay as a moving picture.

use super::Viewer;
use crate::canvas::{Painter, Size};
use crate::files::clip::{Clip, FRAME_TIME, Gif};
use crate::files::records::NoRecords;
use crate::frame::{Jobs, hud};
use crate::scenes::Shared;
use crate::world::replay::Replay;
use anyhow::Result;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

/// Playing starts this much early, so that the trail and the sparks are there in the first picture.
const RUN_UP: Duration = Duration::from_secs(1);

pub struct ClipOrder {
    pub replay: Arc<Replay>,
    pub part: Range<Duration>,
    pub size: Size,
    pub reduced_motion: bool,
}

/// The bytes of a GIF. It may run on any thread. `progress` hears how far it is, from 0 to 1.
pub fn make(order: ClipOrder, progress: impl Fn(f64)) -> Result<Gif> {
    let shared = Shared::new(Arc::new(NoRecords), Jobs::AtOnce)?;
    shared.settings.borrow_mut().reduced_motion = order.reduced_motion;
    let mut viewer = Viewer::over_result(Rc::new(shared), order.replay, &[]);
    let run_up_frames = order.part.start.min(RUN_UP).div_duration_f64(FRAME_TIME) as u32;
    viewer.player.seek(order.part.start - FRAME_TIME * run_up_frames);
    viewer.player.continue_seek(&|| true);
    let advance = |viewer: &mut Viewer| {
        let mut events = Vec::new();
        viewer.effects.advance(FRAME_TIME, order.reduced_motion);
        viewer.player.play(FRAME_TIME, &|| true, &mut events);
        viewer.effects.add(&events, &mut crate::audio::Speaker::default());
        viewer.lengthen_trail();
    };
    (0..run_up_frames).for_each(|_| advance(&mut viewer));

    let frames = (order.part.end - order.part.start).div_duration_f64(FRAME_TIME).round().max(1.0) as u32;
    let (mut clip, mut painter) = (Clip::new(order.size, frames as usize)?, Painter::default());
    for frame in 0..frames {
        progress(f64::from(frame) / f64::from(frames));
        clip.add(&painter.image(order.size, |canvas| viewer.draw_world(canvas, hud::BAND)))?;
        advance(&mut viewer);
    }
    clip.finish()
}
