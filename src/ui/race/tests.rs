use super::camera::{Camera, Sight};
use super::view::RaceView;
use crate::canvas::{Color, Image, Painter, Size};
use crate::files::course::{self, BUILT_IN, JOURNEYS};
use crate::files::ship;
use crate::geometry::Bounds;
use crate::ui::Picture;
use crate::ui::effects::Effects;
use crate::ui::race::style::Scenery;
use crate::world::Buttons;
use crate::world::pilot::{RacePilot, Skill};
use crate::world::race::Race;
use glam::DVec2;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

const FRAMES_A_SECOND: u32 = 60;

fn race_on(text: &str) -> Race {
    let course = course::parse(Path::new("c.toml"), text, ship::built_in().unwrap()).unwrap();
    course.guide();
    Race::new(Arc::new(course))
}

/// The ship's place and the view in each frame, until the finish or for this many frames.
fn watch(
    mut race: Race,
    frames: u32,
    has_motion: bool,
    mut pilot: impl FnMut(&Race) -> Buttons,
) -> Vec<(DVec2, Sight)> {
    let mut camera = Camera::on(&race, Duration::ZERO, has_motion);
    let frame = |frame: u32| {
        for _ in 0..240 / FRAMES_A_SECOND {
            race.step(pilot(&race), &mut Vec::new());
        }
        camera.follow(&race, 1.0, Duration::from_secs(frame.into()) / FRAMES_A_SECOND, has_motion);
        (!race.is_finished()).then(|| (race.ship.pose.position, camera.sight()))
    };
    (1..=frames).map_while(frame).collect()
}

#[test]
fn on_every_journey_the_ship_and_where_it_will_be_in_1_2_s_are_in_sight() {
    let clear_of_text = Bounds { low: DVec2::new(0.0, 58.0), high: DVec2::new(1280.0, 690.0) };
    for built_in in &BUILT_IN[JOURNEYS] {
        let race = race_on(built_in.course);
        let mut pilot = RacePilot::new(&race.course, Skill::Perfect, 0);
        let frames = watch(race, 4000, true, |race| pilot.buttons(race));
        let sees = |frames_ahead: usize| {
            let pairs = frames.iter().zip(&frames[frames_ahead..]);
            pairs.clone().filter(|((_, sight), (ship, _))| clear_of_text.contains(sight.on_screen(*ship))).count()
                as f64
                / pairs.count() as f64
        };
        assert!(sees(0) == 1.0, "{}: {} {}", built_in.name, sees(0), sees(72));
        assert!(sees(72) > 0.98, "{}: {} {}", built_in.name, sees(0), sees(72));
    }
}

const LONG: &str =
    "rules = 3\nsize = [9000, 3000]\nstart = { at = [1500, 1500], scale = 4 }\ngates = [[[8000, 0], [8000, 3000]]]\n";

#[test]
fn after_a_crash_the_view_comes_back_with_no_lurch() {
    // The ship gets 2,000 units away.
    let race = race_on(&format!("{LONG}walls = [[[3564, 1200], [3564, 1800]]]"));
    let frames = watch(race, 360, true, |race| if race.crashes == 0 { Buttons::RIGHT } else { Buttons::NONE });
    let on_screen = |three: &[(DVec2, Sight)]| {
        (three[2].1.centre - 2.0 * three[1].1.centre + three[0].1.centre).length() * three[1].1.zoom
    };
    // A cut would change the picture's speed by 1,500 units in one frame.
    assert!(frames.windows(3).all(|three| on_screen(three) < 20.0));
    let (ship, sight) = frames[168 + 60];
    assert!(ship.x == 1500.0);
    assert!(sight.bounds().contains(ship));
}

#[test]
fn the_view_draws_back_with_speed_unless_motion_is_reduced() {
    let windy =
        format!("{LONG}winds = [{{ area = [[3000, 0], [9000, 0], [9000, 3000], [3000, 3000]], push = [400, 0] }}]");
    for has_motion in [true, false] {
        let frames = watch(race_on(&windy), 250, has_motion, |_| Buttons::RIGHT);
        assert_eq!(frames[249].1.zoom < 0.7 * frames[100].1.zoom, has_motion);
    }
}

#[test]
fn a_course_of_one_screen_stands_still() {
    let frames = watch(race_on(BUILT_IN[12].course), 100, true, |_| Buttons::RIGHT | Buttons::GROW);
    assert!(frames.iter().all(|(_, sight)| sight.bounds() == Bounds::FIELD));
}

fn picture_of(race: &Race, size: Size) -> Image {
    let sight = Camera::on(race, Duration::ZERO, true).sight();
    let view = RaceView { scenery: Scenery::PLAIN, ghosts: Vec::new(), sight };
    let (note, keymap) = (&(String::new(), Color::INK), &Default::default());
    let picture = Picture { alpha: 1.0, effects: &Effects::default(), top_line: 30.0, note, keymap };
    Painter::default().image(size, |canvas| view.draw(canvas, race, picture, |_| {}))
}

#[test]
fn a_wider_window_shows_no_more_of_the_course() {
    let race = race_on(&format!("{LONG}walls = [[[0, 1700], [9000, 1700]]]"));
    let image = picture_of(&race, Size { width: 2560, height: 720 });
    let has_red = |x: usize| (100..680).any(|y| image.pixels[y * 2560 + x][0] > 200);
    assert_eq!([600, 700, 1860, 1960].map(has_red), [false, true, true, false]);
}

#[test]
fn a_gate_that_is_out_of_sight_is_pointed_to() {
    let is_green = |pixel: &[u8; 4]| pixel[1] > 220 && pixel[0] < 150;
    for (gate, side) in [("8000", 1240..1280), ("9", 0..40)] {
        let image = picture_of(&race_on(&LONG.replace("8000", gate).replace("[1500, ", "[4000, ")), Size::DEFAULT);
        assert!((300..420).any(|y| image.pixels[y * 1280..][side.clone()].iter().any(is_green)), "{gate}");
    }
}
