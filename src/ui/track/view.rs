//! The picture of a track, live or replayed.

use super::cues::{Cue, Labels};
use super::lane::{self, Lane};
use super::mood::Mood;
use super::ribbon;
use crate::canvas::{Canvas, Color, Lettering, TextStyle};
use crate::frame::hud;
use crate::geometry::{Bounds, CENTRE, FIELD, Pose};
use crate::services::settings::Settings;
use crate::services::tracks::{Challenge, TrackEntry};
use crate::ui::effects::Effects;
use crate::ui::race::camera::Sight;
use crate::ui::top_bar::{self, TopBar};
use crate::ui::tunnel::{SolidWall, Tunnel};
use crate::ui::widgets::{column, heading, text};
use crate::ui::{Palette, Picture, look, ship};
use crate::world::Buttons;
use crate::world::endless::TICK_RATE;
use crate::world::track::{Bar, Dance, FULL_CHARGE, Hand, Track};
use glam::DVec2;
use std::ops::Range;
use std::sync::Arc;

/// Walls are seen from this many beats away. However dense a track is, only the nearest so many are.
const SIGHT: f64 = 4.0;
const MOST_WALLS_IN_SIGHT: usize = 16;

/// With the lane in sight, the field is drawn smaller, between the top bar and the lane.
const ABOVE_THE_LANE: Sight = Sight { centre: DVec2::new(CENTRE.x, CENTRE.y + 44.0), zoom: 0.735 };

pub struct TrackView {
    pub entry: Arc<TrackEntry>,
    /// The keys that an assist works, which are not shown.
    pub taken_over: Buttons,
    /// A multiple of the lane's usual speed. At 0 it is hidden.
    pub lane_speed: f64,
    /// By how many seconds of the song the lane, the rings and the walls are drawn early.
    lead: f64,
    bars: [Vec<Bar>; 2],
}

impl TrackView {
    /// `chart` is the one of the entry's charts that is flown.
    pub fn new(entry: Arc<TrackEntry>, chart: &Track) -> Self {
        let bars = Hand::BOTH.map(|hand| chart.bars(hand));
        Self { entry, taken_over: Buttons::NONE, lane_speed: 1.0, lead: 0.0, bars }
    }

    /// `speed` is the seconds of the song that pass in a real one.
    pub fn follow_settings(&mut self, settings: &Settings, speed: f64) {
        self.taken_over = settings.assists().buttons_taken_over();
        (self.lane_speed, self.lead) = (settings.lane_speed, speed * settings.picture_offset / 1e3);
    }

    pub fn palette(&self) -> Palette {
        Palette::of_track(self.entry.staged.look)
    }

    /// Where the field is on the screen.
    pub fn sight(&self) -> Sight {
        if self.lane_speed > 0.0 { ABOVE_THE_LANE } else { Sight { centre: CENTRE, zoom: 1.0 } }
    }

    /// The outlines that the player is flying for.
    pub fn targets(&self, dance: &Dance) -> Vec<Pose> {
        let next_hole = dance.walls_to_come().first().map(|wall| wall.hole);
        Cue::next(dance, dance.beat(1.0)).map(|cue| cue.pose).into_iter().chain(next_hole).collect()
    }

    /// The beat that the cues are drawn for.
    fn beat_shown(&self, dance: &Dance, alpha: f64) -> f64 {
        let tempo = &dance.track.tempo;
        tempo.beat_of((tempo.seconds(dance.beat(alpha)) + self.lead) * TICK_RATE.hz())
    }

    /// What is drawn afterwards is fixed to the screen.
    pub fn draw(&self, canvas: &mut Canvas, dance: &Dance, picture @ Picture { keymap, .. }: Picture) {
        let (track, card, beat, sight) =
            (&dance.track, &dance.card, self.beat_shown(dance, picture.alpha), self.sight());
        sight.enter(canvas);
        self.draw_dance(canvas, dance, picture.alpha, picture.effects);
        canvas.fix_to_screen();
        let (mut bottom, speed, taken_over) = (FIELD.y - hud::BAND, self.lane_speed, self.taken_over);
        if speed > 0.0 {
            let bars = self.bars.each_ref().map(Vec::as_slice);
            Lane { bars, tempo: &track.tempo, beat, flown: dance.beats(), speed, held: dance.held, taken_over }
                .draw(canvas, keymap);
            bottom = lane::TOP;
        } else {
            look::draw_band(canvas, bottom..FIELD.y, 0.6);
        }
        let name = match self.entry.charts.len() {
            1 => track.name.clone(),
            _ => format!("{} - {}", track.name, track.difficulty.name()),
        };
        let (multiplier, score, color) = (card.multiplier(), card.score(), self.palette().accent);
        let lives = f64::from(dance.charge) / f64::from(FULL_CHARGE);
        // Without the lane, a track may lead right under the bar.
        let cover = if speed > 0.0 { 1.0 } else { 0.5 };
        TopBar { multiplier, name: &name, color, charge: lives, cells: 6, score, cover }.draw(canvas, picture);
        let top_left = look::whole_window(canvas).low.with_y(2.0);
        let progress = (beat / track.beats()).clamp(0.0, 1.0) * (FIELD.x - 2.0 * top_left.x);
        look::draw_bar(canvas, top_left, DVec2::new(progress, 4.0), Color::INK);
        if !dance.is_over() {
            // The line that says what is being practised goes under the top bar.
            let top = picture.top_line + top_bar::HALF_HEIGHT + if dance.practised_part.is_some() { 28.0 } else { 0.0 };
            let area = Bounds::of([DVec2::new(0.0, top), DVec2::new(FIELD.x, bottom)]);
            let mut labels = Labels { dance, sight, area, taken: Vec::new() };
            Cue::next(dance, beat).inspect(|cue| labels.draw_keys(canvas, cue, keymap, taken_over));
            labels.draw_verdict(canvas, beat);
        }
    }

    /// Draws the world, with no keys and no words.
    pub fn draw_dance(&self, canvas: &mut Canvas, dance: &Dance, alpha: f64, effects: &Effects) {
        let (shape, pose) = (&dance.track.shape, effects.visuals.glide(dance.ship.drawn(alpha)));
        let (beat, staged) = (self.beat_shown(dance, alpha), &self.entry.staged);
        let Mood { travelled, energy, darkness, openness, finale } = Mood::of(staged, beat);
        let mut tunnel = Tunnel::new(staged.look.tunnel, self.palette(), travelled, pose.position, effects);
        (tunnel.energy, tunnel.darkness, tunnel.openness) = (energy, darkness, openness);
        if let Some(song) = staged.recording.as_ref().filter(|_| effects.has_motion()) {
            // The tunnel pulses in size and not in brightness, which would be a flashing.
            tunnel.openness +=
                0.22 * (song.outline.loudness_at(song.first_beat + dance.track.tempo.seconds(beat)) - 0.4);
        }
        tunnel.finale = staged.look.finale.filter(|_| finale > 0.0).map(|piece| (piece, finale));
        tunnel.draw(canvas, effects);
        for wall in dance.walls_to_come().iter().take(MOST_WALLS_IN_SIGHT).rev() {
            let depth = (wall.beat - beat).max(0.0);
            // A wall with time to spare is in sight for all of that time.
            let comes_from = dance.track.moves[wall.of_move].beats.start.min(wall.beat - SIGHT + 1.0) - 1.0;
            // No solid wall hides the set piece.
            if wall.is_solid && beat > comes_from && tunnel.finale.is_none() {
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
        effects.draw_after_images(canvas, shape, pose);
        ribbon::draw(canvas, dance, dance.beat(alpha));
        Cue::next(dance, beat).inspect(|cue| cue.draw_outline(canvas, dance, self.sight().bounds()));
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
            line += &format!("   starts in {}", (start - beat).ceil());
        }
        let top = top_line + top_bar::HALF_HEIGHT;
        look::draw_band(canvas, top..top + 28.0, 0.7);
        canvas.text(&line, DVec2::new(CENTRE.x, top + 13.0), TextStyle::new(18.0, Color::AMBER).centred());
    }

    /// The words before the start stand at the top or the bottom, whichever is further from the ship.
    pub fn start_prompt_y_range(&self) -> Range<f64> {
        if self.entry.track().start.position.y < CENTRE.y - 40.0 { 450.0..584.0 } else { 128.0..262.0 }
    }

    pub fn draw_welcome(&self, canvas: &mut Canvas, chart: &Track) {
        let (heights, device) = (
            self.start_prompt_y_range(),
            if self.taken_over.has(Buttons::ARROWS) { "A click" } else { "Your first key" },
        );
        let name = heading(&chart.name, Lettering::new(42.0, Color::INK).centred());
        let to_beat = |run: Challenge| {
            format!("{} scored {}. Can you beat that?", run.author, look::with_commas(run.card.score()))
        };
        let lines = [
            name,
            text(self.entry.challenge_on(chart).map_or(self.entry.about(), to_beat), Color::INK),
            text(format!("{device} starts the song."), Color::AMBER),
        ];
        let area = Bounds::of([DVec2::Y * heights.start, FIELD.with_y(heights.end)]);
        column(4.0, lines).padded(80.0, 0.0).filled(look::NIGHT.faded(0.72)).within(area).draw(canvas);
    }
}
