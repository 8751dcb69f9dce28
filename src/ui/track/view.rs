//! The picture of a track, live or replayed.

use super::cues::Cues;
use super::layout::Layout;
use super::ribbon;
use super::timeline::Timeline;
use crate::canvas::{Canvas, Color, Glow, Lettering, TextStyle};
use crate::frame::{Keymap, hud};
use crate::geometry::{Bounds, CENTRE, FIELD, Pose};
use crate::services::tracks::TrackEntry;
use crate::ui::effects::Effects;
use crate::ui::top_bar::{self, TopBar};
use crate::ui::tunnel::{SolidWall, Tunnel};
use crate::ui::widgets::{column, heading, text};
use crate::ui::{Palette, Picture, look, ship};
use crate::world::Buttons;
use crate::world::track::{Dance, FULL_CHARGE};
use glam::DVec2;
use std::ops::Range;
use std::sync::Arc;

/// Walls are seen from this many beats away. However dense a track is, only the nearest so many are.
const SIGHT: f64 = 4.0;
const MOST_WALLS_IN_SIGHT: usize = 16;

pub struct TrackView {
    pub entry: Arc<TrackEntry>,
    /// The keys that an assist works, which are not shown.
    pub taken_over: Buttons,
    layout: Layout,
}

impl TrackView {
    pub fn new(entry: Arc<TrackEntry>) -> Self {
        Self { layout: Layout::of(entry.track()), taken_over: Buttons::NONE, entry }
    }

    pub fn palette(&self) -> Palette {
        Palette::of_track(self.entry.staged.look)
    }

    /// How full the band is, from 0 to 1. It takes a beat to change.
    fn energy(&self, beat: f64) -> f64 {
        let (sections, part) = (&self.entry.staged.music.sections, self.entry.track().part_at(beat));
        let [before, now] = [part.saturating_sub(1), part].map(|part| sections[part].energy());
        before + (now - before) * (beat - sections[part].beats.start).clamp(0.0, 1.0)
    }

    /// The outlines that the player is flying for.
    pub fn targets(&self, dance: &Dance) -> Vec<Pose> {
        let next_hole = dance.walls_to_come().first().map(|wall| wall.hole);
        Cues::new(dance, &self.layout, dance.beat(1.0)).poses().chain(next_hole).collect()
    }

    /// `note` goes beside the score. What is drawn afterwards is fixed to the screen.
    pub fn draw(&self, canvas: &mut Canvas, dance: &Dance, picture: Picture, note: &(String, Color), keymap: &Keymap) {
        self.draw_dance(canvas, dance, picture.alpha, picture.effects, Some(keymap));
        canvas.fix_to_screen();
        // A band fades as the ship comes near, since a track may lead right under it.
        let ship = dance.ship.drawn(picture.alpha).position.y;
        let cover = |room: f64| (room / 130.0).clamp(0.25, 1.0);
        look::draw_band(canvas, FIELD.y - hud::BAND..FIELD.y, 0.9 * cover(FIELD.y - hud::BAND - ship));
        let cover = cover(ship - picture.top_line - top_bar::HALF_HEIGHT);

        let (track, card, palette) = (&dance.track, &dance.card, self.palette());
        let charge = f64::from(dance.charge) / f64::from(FULL_CHARGE);
        let (multiplier, name, score) = (card.multiplier(), track.name.as_str(), card.score());
        TopBar { multiplier, name, color: palette.accent, charge, cells: 6, score, note, cover }
            .draw(canvas, picture.top_line);
        let timeline = Timeline { track, palette, span: top_bar::MIDDLE, y: picture.top_line - 11.0 };
        let (start, beat) = (dance.beats().start, dance.beat(picture.alpha));
        timeline.draw(canvas, start..beat, 8.0);
        canvas.beam_dot(timeline.point_of(beat.max(start)), Glow::plain(15.0, Color::INK));
    }

    /// Draws the world. With no `keymap` the picture is only a preview, and has no keys and no words.
    pub fn draw_dance(
        &self,
        canvas: &mut Canvas,
        dance: &Dance,
        alpha: f64,
        effects: &Effects,
        keymap: Option<&Keymap>,
    ) {
        let (shape, beat, pose) =
            (&dance.track.shape, dance.beat(alpha), effects.visuals.glide(dance.ship.drawn(alpha)));
        let mut tunnel = Tunnel::new(self.entry.staged.look.tunnel, self.palette(), beat, pose.position, effects);
        tunnel.energy = self.energy(beat.max(dance.beats().start));
        tunnel.draw(canvas, effects);
        for wall in dance.walls_to_come().iter().take(MOST_WALLS_IN_SIGHT).rev() {
            let depth = wall.beat - beat;
            // A wall with time to spare is in sight for all of that time.
            let comes_from = dance.track.moves[wall.of_move].beats.start.min(wall.beat - SIGHT + 1.0) - 1.0;
            if wall.is_solid && beat > comes_from {
                let strength = (beat - comes_from).min(1.0);
                tunnel.draw_solid_wall(canvas, shape, SolidWall { depth, holes: &[wall.hole], strength });
            } else if depth < SIGHT {
                tunnel.draw_hole_of_stream(canvas, shape, wall.hole, depth);
            }
        }
        tunnel.draw_broken_walls(canvas, effects);
        effects.visuals.draw(canvas, Bounds::FIELD);
        if dance.charge == 0 {
            return;
        }

        let cues = Cues::new(dance, &self.layout, beat);
        let keymap = keymap.filter(|_| !dance.is_over());
        if keymap.is_some() {
            cues.draw_verdict(canvas, &self.layout);
        }
        effects.draw_after_images(canvas, shape, pose);
        ribbon::draw(canvas, dance, beat);
        cues.draw_outlines(canvas);
        if let Some(keymap) = keymap {
            cues.draw_keys(canvas, pose, keymap, self.taken_over);
        }
        ship::draw(canvas, shape, pose);
    }

    /// A line under the top bar: what is being practised, and how its last round went.
    pub fn draw_practice(&self, canvas: &mut Canvas, dance: &Dance, speed: f64, top_line: f64) {
        let (beat, start) = (dance.beat(1.0), dance.beats().start);
        let mut line = format!("{} at {:.0}% speed", dance.track.parts[dance.track.part_at(start)].name, 100.0 * speed);
        if let Some(card) = dance.last_round.as_ref().filter(|card| card.walls > 0) {
            line += &format!("   last round {}, {} missed", super::result::percent(card), card.count(None));
        }
        if beat < start {
            let far_side = if dance.ship.pose.position.x < CENTRE.x { 1.0 } else { -1.0 };
            let count = (start - beat).ceil().to_string();
            canvas.lettering(
                &count,
                CENTRE + DVec2::new(300.0 * far_side, -170.0),
                Lettering::new(70.0, Color::AMBER).centred(),
            );
        }
        let top = top_line + top_bar::HALF_HEIGHT;
        look::draw_band(canvas, top..top + 28.0, 0.7);
        canvas.text(&line, DVec2::new(CENTRE.x, top + 13.0), TextStyle::new(18.0, Color::AMBER).centred());
    }

    /// The words before the start stand at the top or the bottom, whichever is further from the ship.
    pub fn start_prompt_y_range(&self) -> Range<f64> {
        if self.entry.track().start.position.y < CENTRE.y - 40.0 { 540.0..680.0 } else { 84.0..224.0 }
    }

    pub fn draw_welcome(&self, canvas: &mut Canvas) {
        let (heights, device) = (
            self.start_prompt_y_range(),
            if self.taken_over.has(Buttons::ARROWS) { "A click" } else { "Your first key" },
        );
        let name = heading(&self.entry.track().name, Lettering::new(48.0, Color::INK).centred());
        let lines = [
            name,
            text(&self.entry.staged.about, Color::INK),
            text(format!("{device} starts the song."), Color::AMBER),
        ];
        let area = Bounds::of([DVec2::Y * heights.start, FIELD.with_y(heights.end)]);
        column(4.0, lines).padded(80.0, 0.0).filled(look::NIGHT.faded(0.72)).within(area).draw(canvas);
    }
}
