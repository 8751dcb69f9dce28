//! The picture of a race in progress, live or replayed.

use super::ghost::Ghost;
use crate::canvas::{Canvas, Color, Glow, Lettering, TextStyle};
use crate::files::course::COURSES_PER_CHAPTER;
use crate::files::shortened;
use crate::frame::hud::BAND;
use crate::geometry::{CENTRE, FIELD, Polygon, Pose, Segment};
use crate::ui::effects::Effects;
use crate::ui::look::{self, NIGHT, box_corners};
use crate::ui::{Palette, Picture, floor, ship};
use crate::world::fit::Fit;
use crate::world::race::{Course, Medal, Mover, Race, Target, as_shown};
use glam::DVec2;
use std::time::Duration;

/// Beyond this many pieces, walls go without their halo, which is most of their cost.
const MOST_GLOWING_WALLS: usize = 300;
pub const BLOCK: Color = Color::rgb(58, 14, 40);

/// The look of the chapter that has this place in the list. The player's own courses come last.
pub fn palette_of(place: usize) -> Palette {
    let palettes = [Palette::TEAL, Palette::VIOLET, Palette::STEEL, Palette::BLUE];
    palettes.get(place / COURSES_PER_CHAPTER).copied().unwrap_or(Palette::MAGENTA)
}

pub fn seconds(time: Duration) -> String {
    format!("{:.2}", as_shown(time).as_secs_f64())
}

pub fn medal_color(medal: Medal) -> Color {
    match medal {
        Medal::Ace => Color::rgb(255, 128, 224),
        Medal::Gold => Color::rgb(255, 208, 72),
        Medal::Silver => Color::rgb(208, 218, 232),
        Medal::Bronze => Color::rgb(222, 142, 88),
    }
}

pub fn corners_of(block: &Polygon) -> impl Iterator<Item = DVec2> + Clone {
    block.points().iter().copied()
}

/// The top left corner of the part of the course that is in sight. It follows the ship as far as the edges allow.
pub fn window(course: &Course, ship: DVec2) -> DVec2 {
    (ship - CENTRE).min(course.size - FIELD).max(DVec2::ZERO)
}

pub struct RaceView {
    pub palette: Palette,
    pub ghosts: Vec<Ghost>,
    /// What the top line says beside the clock.
    pub note: (String, Color),
}

impl RaceView {
    /// `draw_hints` comes under the ship and over all else. What is drawn afterwards is fixed to the screen.
    pub fn draw(&self, canvas: &mut Canvas, race: &Race, picture: Picture, draw_hints: impl FnOnce(&mut Canvas)) {
        draw_course(canvas, race, picture, self.palette);
        draw_ghosts(canvas, race, picture.alpha, &self.ghosts);
        draw_hints(canvas);
        draw_racer(canvas, race, picture.alpha, picture.effects);
        canvas.fix_to_screen();
        draw_top_line(canvas, race, self, picture.top_line);
    }
}

fn draw_course(canvas: &mut Canvas, race: &Race, Picture { alpha, effects, .. }: Picture, palette: Palette) {
    let (course, ship) = (&race.course, race.ship.drawn(alpha));
    let window = window(course, ship.position);
    palette.draw_backdrop(canvas);
    canvas.nudge(effects.shake() - window);
    floor::draw(canvas, palette, effects, ship.position, window);
    draw_solids(canvas, course);
    // Only what stands still is dimmed behind the two lines of text: whatever moves must stay in sight.
    for (top, height) in [(0.0, 58.0), (FIELD.y - BAND, BAND)] {
        let centre = window + DVec2::new(CENTRE.x, top + height / 2.0);
        canvas.tint(box_corners(centre, DVec2::new(FIELD.x, height), 0.0), NIGHT.faded(0.9));
    }
    for &mover in &course.movers {
        draw_mover(canvas, mover, race.seconds_flown(alpha));
    }
    for (ball, before) in race.balls.iter().zip(&race.balls_before) {
        let at = before.lerp(ball.position, alpha);
        let tail = (ball.velocity * 0.14).clamp_length_max(60.0);
        canvas.beam([at - tail, at], Glow::plain(1.5 * ball.radius, Color::RED.faded(0.2)));
        canvas.beam_dot(at, Glow { heat: 0.3, ..Glow::plain(2.0 * ball.radius, Color::RED).with_halo(10.0) });
    }
    effects.draw(canvas, window);
    draw_targets(canvas, race, ship);
}

fn draw_racer(canvas: &mut Canvas, race: &Race, alpha: f64, effects: &Effects) {
    let (pose, shield) = (race.ship.drawn(alpha), race.shield());
    effects.draw_trail(canvas, pose);
    ship::draw(canvas, &race.course.shape, pose);
    if shield > 0.0 {
        canvas.beam_arc(pose.position, race.course.shape.reach(pose) + 8.0, 0.0..shield, Glow::neon(2.0, Color::CYAN));
    }
}

fn draw_solids(canvas: &mut Canvas, course: &Course) {
    for block in &course.blocks {
        canvas.tint(corners_of(block), BLOCK);
    }
    let walls = course.walls.segments();
    let halo = if walls.len() > MOST_GLOWING_WALLS { 1.0 } else { 12.0 };
    for wall in walls {
        canvas.beam([wall.a, wall.b], Glow::neon((2.0 * wall.radius).max(2.4), Color::RED).with_halo(halo));
    }
}

fn draw_mover(canvas: &mut Canvas, mover: Mover, seconds: f64) {
    const DASHES: u32 = 36;
    let path = Glow::plain(1.2, Color::RED.faded(0.4));
    match mover {
        Mover::Slider { wall, by, .. } => {
            let corners = [wall.a, wall.b, wall.b + by, wall.a + by];
            (0..4).for_each(|side| look::draw_dashes(canvas, corners[side], corners[(side + 1) % 4], path));
        }
        Mover::Spinner { centre, length, .. } => {
            for dash in (0..DASHES).map(f64::from) {
                canvas.beam_arc(centre, length / 2.0, dash / f64::from(DASHES)..(dash + 0.4) / f64::from(DASHES), path);
            }
            canvas.beam_dot(centre, Glow::plain(14.0, Color::RED).with_halo(8.0));
        }
    }
    // Where it was a moment ago shows which way it goes, even at the start line.
    for (ago, opacity) in [(0.12, 0.14), (0.06, 0.28)] {
        let wall = mover.at(seconds - ago);
        canvas.beam([wall.a, wall.b], Glow::plain(2.0 * wall.radius, Color::RED.faded(opacity)));
    }
    let wall = mover.at(seconds);
    canvas.beam([wall.a, wall.b], Glow::neon(2.0 * wall.radius, Color::RED).with_halo(14.0));
}

fn draw_targets(canvas: &mut Canvas, race: &Race, ship: Pose) {
    let (course, reached) = (&race.course, race.splits.len());
    // The next two after the open one show faintly, so that the player can plan.
    let ahead = if course.any_order { &[] } else { &course.targets[reached..course.targets.len().min(reached + 3)] };
    for (pair, opacity) in ahead.windows(2).zip([0.5, 0.22]) {
        let (from, to) = (pair[0].centre(), pair[1].centre());
        for dot in 2..(from.distance(to) / 24.0) as u32 {
            canvas.beam_dot(
                from.move_towards(to, 24.0 * f64::from(dot) - 12.0),
                Glow::plain(2.6, Color::GREEN.faded(0.7 * opacity)),
            );
        }
        match &pair[1] {
            Target::Gate(gate) => draw_gate(canvas, *gate, Glow::plain(2.0, Color::GREEN.faded(opacity))),
            Target::Dock(dock) => {
                canvas.beam_around(course.shape.at(dock.pose), Glow::plain(1.6, Color::GREEN.faded(opacity)))
            }
        }
    }
    if let Some(Target::Gate(gate)) = race.last_target.map(|place| &course.targets[place]) {
        draw_gate(canvas, *gate, Glow::plain(1.6, Color::DIM.faded(0.45)));
    }
    for (_, target) in race.open_targets() {
        match target {
            Target::Gate(gate) => draw_gate(canvas, *gate, Glow::neon(4.0, Color::GREEN)),
            Target::Dock(dock) => draw_dock(canvas, &course.shape, dock.pose, ship),
        }
    }
}

fn draw_gate(canvas: &mut Canvas, gate: Segment, glow: Glow) {
    canvas.beam([gate.a, gate.b], glow);
    for post in [gate.a, gate.b] {
        canvas.beam_dot(post, Glow { width: 9.0 + 1.5 * glow.width, heat: 0.0, ..glow });
    }
}

/// With a ring that closes as the fit does.
fn draw_dock(canvas: &mut Canvas, shape: &Polygon, dock: Pose, ship: Pose) {
    let fit = Fit::of(shape, ship, dock);
    let times_too_far = (fit.distance / Fit::DOCK.distance).max(1.0) * (fit.twist / Fit::DOCK.twist).max(1.0);
    let (closeness, radius) = (times_too_far.sqrt().recip(), shape.reach(dock).max(Fit::DOCK.distance) + 12.0);
    ship::draw_target(canvas, shape, dock, Color::GREEN, closeness * closeness);
    canvas.beam_arc(dock.position, radius, 0.0..1.0, Glow::plain(1.0, Color::GREEN.faded(0.3)));
    canvas.beam_arc(dock.position, radius, 0.0..closeness, Glow::plain(3.0, Color::GREEN).with_halo(6.0));
}

fn draw_ghosts(canvas: &mut Canvas, race: &Race, alpha: f64, ghosts: &[Ghost]) {
    let shape = &race.course.shape;
    // One is labelled above and the other below, so that the labels never meet.
    for (ghost, side) in ghosts.iter().zip([-1.0, 1.0]).filter(|_| race.is_running()) {
        let Some(pose) = ghost.pose_after(race.steps_drawn(alpha)) else { continue };
        canvas.tint(shape.at(pose), ghost.color.faded(0.13));
        canvas.beam_around(shape.at(pose), Glow::plain(1.5, ghost.color.faded(0.8)).with_halo(5.0));
        let edge = shape.at(pose).map(|corner| (corner.y - pose.position.y) * side).fold(0.0, f64::max);
        let style = Lettering::new(10.0, ghost.color).centred();
        canvas.lettering(&ghost.label, pose.position + DVec2::Y * side * (edge + 15.0), style);
    }
}

/// The course's name, how far the race has got, the view's note, and the clock, on a line at the height `y`.
fn draw_top_line(canvas: &mut Canvas, race: &Race, view: &RaceView, y: f64) {
    let (course, name) = (&race.course, shortened(&race.course.name, 26));
    let title = Lettering::new(23.0, view.palette.accent).fitted(&name, 340.0);
    canvas.lettering(&name, DVec2::new(30.0, y), title);
    canvas.lettering(&seconds(race.time()), DVec2::new(FIELD.x - 30.0, y), Lettering::new(30.0, Color::INK).right());

    let gates = course.targets.iter().filter(|target| matches!(target, Target::Gate(_))).count();
    let kind = match gates {
        0 => "docks",
        _ if gates == course.targets.len() => "gates",
        _ => "targets",
    };
    let progress = format!("{} of {} {kind}", race.splits.len(), course.targets.len());
    canvas.text(&progress, DVec2::new(56.0 + title.width(&name), y + 2.0), TextStyle::new(18.0, Color::DIM));
    let (text, color) = &view.note;
    let style = TextStyle::new(19.0, *color).right().fitted(text, 470.0);
    canvas.text(text, DVec2::new(FIELD.x - 214.0, y + 2.0), style);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::canvas::{Painter, Size};
    use std::path::Path;
    use std::sync::Arc;

    #[test]
    fn the_view_is_a_window_that_follows_the_ship_up_to_the_edges() {
        let text = "start.at = [100, 400]
docks = [{ at = [300, 600] }]";
        // In a field of 4000 × 2000, the window's corner goes no further than (2720, 1280).
        for (ship, on_screen) in
            [([100.0, 400.0], [100, 360]), ([2000.0, 1000.0], [640, 360]), ([3900.0, 1880.0], [1180, 600])]
        {
            let mut course =
                crate::files::course::parse(Path::new("large"), text, crate::files::ship::built_in().unwrap()).unwrap();
            (course.size, course.start.position) = (DVec2::new(4000.0, 2000.0), ship.into());
            let view = RaceView { palette: Palette::TEAL, ghosts: Vec::new(), note: (String::new(), Color::INK) };
            let picture = Picture { alpha: 1.0, effects: &Effects::default(), top_line: BAND };
            let image = Painter::default()
                .image(Size::DEFAULT, |canvas| view.draw(canvas, &Race::new(Arc::new(course)), picture, |_| {}));
            let [x, y] = on_screen;
            assert_eq!(image.pixels[y * 1280 + x - 2], Color::CYAN.bytes(), "{ship:?}");
        }
    }
}
