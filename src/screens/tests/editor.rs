//! The tools, panels and dialogs of the course editor.

use super::*;
use crate::canvas::Size;
use crate::files::course::{self, BUILT_IN};
use crate::files::records::RecordFolder;
use crate::files::ship;
use crate::frame::testing::TestLoop;
use crate::frame::{InputEvent, Key, PointerAction};
use crate::geometry::Random;
use crate::screens::Destination;
use crate::screens::testing::{start, start_with};
use crate::services::Services;
use crate::services::editing::DraftSource;
use crate::services::jobs::Threads;
use crate::world::Course;
use glam::DVec2;
use std::path::PathBuf;
use std::sync::Arc;
use tempfile::TempDir;

const PALETTE: [&str; 12] =
    ["select", "carve", "start", "gate", "wall", "block", "glass", "wind", "slider", "spinner", "ball", "dock"];
pub const ONE_GATE: &str = "# mine\nrules = 2\nstart = { at = [100, 400] }\ngates = [[[600, 300], [600, 500]]]\n";

/// The editor, on a course of one screen.
pub struct Desk {
    pub game: TestLoop,
    pub folder: TempDir,
}

impl Desk {
    pub fn with(text: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("own.toml"), text).unwrap();
        let mut desk = Self { game: start(Destination::Home, |_| {}).0, folder };
        desk.edit("own.toml");
        desk
    }

    /// Ends the game, and starts another on the same folders.
    pub fn restart(&mut self, first: Destination, prepare: impl FnOnce(&mut Services)) {
        self.game.game.close().unwrap();
        self.game = start_with(Arc::new(RecordFolder::new(self.path("records"))), first, |services| {
            services.library.courses.folder = Some(self.folder.path().into());
            services.library.share_folder = Some(self.folder.path().into());
            services.look_for_courses();
            prepare(services);
        });
        self.game.frames(3);
    }

    pub fn edit(&mut self, name: &str) {
        self.restart(Destination::Editor(DraftSource::File(self.path(name))), |_| {});
    }

    /// What a game would find in the folders if it started now.
    pub fn saved(&self) -> Services {
        let mut services = Services::new(Arc::new(RecordFolder::new(self.path("records"))), Threads::None).unwrap();
        services.library.courses.folder = Some(self.folder.path().into());
        services.look_for_courses();
        services.begin_frame(&mut Default::default()).unwrap();
        services
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn text(&self) -> String {
        std::fs::read_to_string(self.path("own.toml")).unwrap()
    }

    fn course(&self) -> Course {
        course::read(&self.path("own.toml"), ship::built_in().unwrap()).unwrap()
    }

    pub fn take(&mut self, tool: &str) {
        self.game.click_on(tool);
    }

    fn open_course_panel(&mut self) {
        let (name, _) = self.game.texts(Size::DEFAULT).into_iter().find(|(text, _)| text.ends_with('▾')).unwrap();
        self.game.click_on(&name);
    }

    /// The field's 1,280 units fill 820 of the screen, around the middle of the map.
    pub fn point(&mut self, action: PointerAction, at: [f64; 2]) {
        let on_screen = DVec2::new(580.0, 342.0) + (DVec2::from(at) - DVec2::new(640.0, 360.0)) * 820.0 / 1280.0;
        self.game.frame(&[InputEvent::Pointer(action, on_screen)]);
    }

    /// With one point, it is a click.
    pub fn drag(&mut self, points: &[[f64; 2]]) {
        self.point(PointerAction::Clicked, points[0]);
        points[1..].iter().for_each(|&point| self.point(PointerAction::Moved, point));
        self.point(PointerAction::Released, points[points.len() - 1]);
        self.game.frames(4);
    }

    pub fn shortcut(&mut self, key: Key) {
        self.game.frame(&[
            InputEvent::Down(Key::Control),
            InputEvent::Down(key),
            InputEvent::Up(key),
            InputEvent::Up(Key::Control),
        ]);
        self.game.frames(2);
    }

    pub fn rename(&mut self, name: &str) {
        self.open_course_panel();
        self.game.frame(&name.chars().map(InputEvent::Typed).collect::<Vec<_>>());
        self.game.tap(Key::Enter);
        self.game.frames(3);
    }

    /// Flies to the right for this many frames, and comes back.
    pub fn fly(&mut self, key: Key, frames: u32) -> String {
        self.game.tap(key);
        self.game.frames(2);
        self.game.hold(Key::Right);
        self.game.frames(frames);
        self.game.frame(&[InputEvent::Up(Key::Right)]);
        let last_picture = self.game.text();
        self.game.tap(Key::Escape);
        self.game.frames(3);
        last_picture
    }
}

#[test]
fn each_tool_draws_its_piece_on_the_grid() {
    let mut desk = Desk::with(ONE_GATE);
    for (tool, from, to, entry) in [
        ("gate", [901.0, 302.0], [912.0, 498.0], "[[900, 300], [900, 500]],"),
        ("wall", [200.0, 100.0], [305.0, 195.0], "walls = [\n    [[200, 100], [300, 200]],\n]"),
        ("block", [400.0, 50.0], [500.0, 120.0], "[[400, 50], [500, 50], [500, 120], [400, 120]],"),
        ("glass", [700.0, 300.0], [700.0, 500.0], "{ wall = [[700, 300], [700, 500]], scale = 2.5 },"),
        (
            "wind",
            [1000.0, 600.0],
            [950.0, 300.0],
            "{ area = [[950, 300], [1000, 300], [1000, 600], [950, 600]], push = [0, -160] },",
        ),
        ("slider", [800.0, 50.0], [800.0, 150.0], "{ wall = [[800, 50], [800, 150]], by = [0, 100], period = 2 },"),
        ("spinner", [1100.0, 150.0], [1100.0, 230.0], "{ at = [1100, 150], length = 160, speed = 90, angle = 90 },"),
        ("ball", [300.0, 600.0], [400.0, 600.0], "{ at = [300, 600], velocity = [100, 0], radius = 20 },"),
        ("dock", [1150.0, 500.0], [1200.0, 500.0], "{ at = [1150, 500], rotation = 90 },"),
        ("start", [120.0, 380.0], [120.0, 450.0], "start = { at = [120, 380], rotation = 180 }"),
    ] {
        desk.take(tool);
        desk.drag(&[from, to]);
        assert!(desk.text().contains(entry), "{tool}: {}", desk.text());
    }
    assert!(desk.text().starts_with("# mine\nrules = 3\n"));
    assert!(desk.course().targets.len() == 3);
}

#[test]
fn shift_goes_free_and_a_piece_beyond_the_field_grows_it() {
    let mut desk = Desk::with(ONE_GATE);
    desk.take("wall");
    desk.game.hold(Key::Shift);
    desk.drag(&[[1203.0, 101.0], [1284.0, 108.0]]);
    assert!(desk.text().contains("[[1203, 101], [1284, 108]]"));
    assert!(desk.course().size == DVec2::new(1600.0, 720.0));
    assert_shows(&desk.game, "1284, 108");
}

#[test]
fn a_piece_is_moved_reshaped_duplicated_reordered_and_deleted() {
    let mut desk = Desk::with(ONE_GATE);
    let gates = |desk: &Desk| {
        desk.course()
            .targets
            .iter()
            .map(|gate| [gate.line().a, gate.line().b].map(|end| end.to_array()))
            .collect::<Vec<_>>()
    };
    desk.drag(&[[600.0, 350.0], [800.0, 350.0]]);
    desk.drag(&[[800.0, 500.0], [800.0, 600.0]]);
    desk.shortcut(Key::D);
    let (first, copy) = ([[800.0, 300.0], [800.0, 600.0]], [[820.0, 320.0], [820.0, 620.0]]);
    assert_eq!(gates(&desk), [first, copy]);
    desk.game.click_on("2");
    desk.game.frame(&[InputEvent::Typed('1')]);
    desk.game.tap(Key::Enter);
    assert_eq!(gates(&desk), [copy, first]);
    desk.game.tap(Key::Delete);
    assert_eq!(gates(&desk), [first]);
}

#[test]
fn a_click_in_a_passage_spans_it_and_the_gauge_says_what_fits() {
    let mut desk = Desk::with(&format!("{ONE_GATE}walls = [[[700, 340], [1200, 340]], [[700, 463], [1200, 463]]]\n"));
    desk.point(PointerAction::Moved, [900.0, 420.0]);
    // Upright the ship is 48 high. At its narrowest it is a little under its width of 32.
    assert_shows(&desk.game, "120 wide: ×2.5 upright, ×3.");
    desk.take("gate");
    desk.drag(&[[900.0, 420.0]]);
    assert!(desk.text().contains("[[900, 462], [900, 342]]"), "{}", desk.text());
}

#[test]
fn mistakes_show_in_words_and_the_work_is_saved_all_the_same() {
    let mut desk = Desk::with(ONE_GATE);
    desk.take("block");
    desk.drag(&[[40.0, 300.0], [200.0, 500.0]]);
    assert_shows(&desk.game, "the start is buried in rock");
    assert!(desk.text().contains("[[40, 300], [200, 300]"));
    desk.game.tap(Key::Enter);
    desk.game.frames(2);
    assert_shows(&desk.game, "Not ready to fly");

    desk.shortcut(Key::Z);
    desk.take("wall");
    for corner in [[500.0, 200.0], [700.0, 200.0], [700.0, 600.0], [500.0, 600.0], [500.0, 200.0]] {
        desk.drag(&[corner]);
    }
    assert_shows(&desk.game, "gate 1 cannot be reached");
}

#[test]
fn shortcuts_go_by_what_is_printed_on_the_key() {
    // As on a French keyboard, and on a Russian one.
    for (printed, key, undoes) in [('z', Key::W, true), ('w', Key::Z, false), ('я', Key::Z, true)] {
        let mut desk = Desk::with(ONE_GATE);
        desk.drag(&[[600.0, 350.0], [800.0, 350.0]]);
        desk.game.frame(&[InputEvent::Printed(key, printed)]);
        desk.shortcut(key);
        assert_eq!(desk.text() == ONE_GATE, undoes, "{printed}");
    }
}

#[test]
fn random_edits_and_as_many_undos_give_the_first_text_back() {
    for (seed, text) in (0..).zip([2, 5, 13, 19, 23, 29, 34].map(|index| BUILT_IN[index].course)) {
        let (mut desk, mut random) = (Desk::with(text), Random::new(seed));
        const EDITS: usize = 25;
        for _ in 0..EDITS {
            let mut point = || random.point(DVec2::new(-60.0, 0.0), DVec2::new(1340.0, 720.0)).to_array();
            let points = [point(), point()];
            match random.between(0.0, 8.0) as u32 {
                0 => desk.game.taps(&[random.pick(&[Key::Delete, Key::Left, Key::Down])]),
                1 => desk.shortcut(random.pick(&[Key::D, Key::C, Key::V, Key::X])),
                2 => desk.drag(&points[..1]),
                _ => {
                    desk.take(random.pick(&PALETTE));
                    desk.drag(&points);
                }
            }
            desk.game.text();
        }
        let edited = desk.text();
        assert_ne!(edited, text);
        (0..EDITS).for_each(|_| desk.shortcut(Key::Z));
        assert_eq!(desk.text(), text, "seed {seed}");
        (0..EDITS).for_each(|_| desk.shortcut(Key::Y));
        assert_eq!(desk.text(), edited, "seed {seed}");
    }
}

#[test]
fn a_file_that_has_changed_brings_a_question() {
    for (button, own, has_copy) in [("Keep both", "theirs", true), ("Overwrite that", "800", false)] {
        let mut desk = Desk::with(ONE_GATE);
        std::fs::write(desk.path("own.toml"), "# theirs").unwrap();
        desk.drag(&[[600.0, 350.0], [800.0, 350.0]]);
        assert_shows(&desk.game, "Something else has changed own.toml");
        assert_eq!(desk.text(), "# theirs");
        desk.game.click_on(button);
        desk.game.frames(2);
        assert!(desk.text().contains(own));
        assert!(desk.path("own-edited.toml").exists() == has_copy);
        assert_hides(&desk.game, "Something else");
    }
}

#[test]
fn both_versions_that_are_kept_are_in_the_grid_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let grid = Destination::Courses;
    let game = start(grid, |services| services.library.courses.folder = Some(folder.path().into())).0;
    let mut desk = Desk { game, folder };
    desk.game.taps(&[Key::E, Key::Shift]);
    desk.rename("Mine");
    let saved = crate::files::toml_files_in(desk.folder.path()).remove(0);
    std::fs::write(saved, format!("name = \"Theirs\"\n{ONE_GATE}")).unwrap();
    desk.shortcut(Key::Z);
    assert_shows(&desk.game, "Keep both");
    desk.game.taps(&[Key::Escape, Key::Shift, Key::Escape, Key::Shift]);
    assert_shows(&desk.game, "Theirs");
    assert_shows(&desk.game, "Runway copy");
}

#[test]
fn a_flight_from_the_pointer_is_practice_and_escape_comes_straight_back() {
    let mut desk = Desk::with(ONE_GATE);
    desk.point(PointerAction::Moved, [405.0, 400.0]);
    // The ship's wing is 16 from its middle, so it has 179 units to go.
    assert!(desk.fly(Key::H, 80).contains("practice - only a part was flown 0.50"));
    assert!(!desk.path("own.replay").exists());
    assert!(desk.text() == ONE_GATE);
    assert!(desk.fly(Key::Enter, 10).contains("0 of 1 gate"));
    assert_shows(&desk.game, "Ready to fly");
}

#[test]
fn the_grid_opens_a_copy_and_lists_work_that_is_unfinished() {
    let folder = tempfile::tempdir().unwrap();
    let new_game =
        || start(Destination::Courses, |services| services.library.courses.folder = Some(folder.path().into())).0;
    let mut game = new_game();
    game.taps(&[Key::N, Key::Shift, Key::Escape]);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0, "a course that was never touched leaves no file");

    game.taps(&[Key::E, Key::Shift]);
    assert_shows(&game, "Runway copy");
    let mut desk = Desk { game, folder: tempfile::tempdir().unwrap() };
    desk.shortcut(Key::A);
    desk.game.taps(&[Key::Delete, Key::Escape, Key::Shift]);
    assert!(!std::fs::read_to_string(folder.path().join("runway-copy.toml")).unwrap().contains("medals"));

    let mut game = new_game();
    game.taps(&[Key::Up]);
    assert_shows(&game, "unfinished");
    assert_hides(&game, "line ");
    game.taps(&[Key::Enter, Key::Shift, Key::Shift]);
    assert_shows(&game, "The course needs a gate");
}

#[test]
fn while_a_name_is_typed_no_key_reaches_the_pieces_and_tab_goes_on_to_the_hint() {
    let mut desk = Desk::with(ONE_GATE);
    desk.open_course_panel();
    for letter in ['N', 'H'] {
        desk.game.frame(&[InputEvent::Typed('x')]);
        desk.shortcut(Key::A);
        desk.game.tap(Key::Backspace);
        desk.game.frame(&[InputEvent::Typed(letter)]);
        desk.game.tap(Key::Tab);
    }
    assert_eq!(desk.text(), format!("{ONE_GATE}name = \"N\"\nhint = \"H\"\n"));
}

#[test]
fn a_course_with_absurd_numbers_opens_and_shows_its_mistake() {
    for piece in [
        "start = { at = [100, 400], scale = HUGE }",
        "start = { at = [HUGE, 400], skew_x = 90 }",
        "start.at = [100, 400]\ndocks = [{ at = [300, 300], scale = HUGE }]",
        "start.at = [100, 400]\nballs = [{ at = [300, 300], velocity = [HUGE, 0], radius = HUGE }]",
        "start.at = [100, 400]\nspinners = [{ at = [300, 300], length = HUGE, speed = 9 }]",
        "start.at = [100, 400]\nblocks = [[[200, 0], [HUGE, 9], [300, HUGE]]]",
        "start.at = [100, 400]\nsize = [HUGE, HUGE]",
    ] {
        for huge in ["1e15", "-1e15", "1e300"] {
            let desk = Desk::with(&format!(
                "rules = 3\ngates = [[[600, 300], [600, 500]]]\n{}\n",
                piece.replace("HUGE", huge)
            ));
            assert_shows(&desk.game, "Mistake");
        }
    }
}

#[test]
fn a_finish_that_touches_the_start_is_a_mistake_unless_it_ends_a_lap() {
    let mut desk = Desk::with(&ONE_GATE.replace("600", "100"));
    desk.game.tap(Key::U);
    assert_shows(&desk.game, "Not ready to share: the finish touches the start");
    assert_shows(&Desk::with(&ONE_GATE.replace("]]]", "]], [[100, 300], [100, 500]]]")).game, "Ready to fly");
}

#[test]
fn a_gate_between_two_others_in_a_passage_is_flown_between_them() {
    let walls = "walls = [[[0, 300], [1280, 300]], [[0, 500], [1280, 500]]]\n";
    let mut desk = Desk::with(&format!("{ONE_GATE}{walls}"));
    desk.take("gate");
    for x in [1000.0, 800.0, 300.0] {
        desk.drag(&[[x, 400.0]]);
    }
    let order: Vec<_> = desk.course().targets.iter().map(|gate| gate.centre().x).collect();
    assert_eq!(order, [300.0, 600.0, 800.0, 1000.0]);
    desk.shortcut(Key::Z);
    assert_eq!(desk.course().targets.len(), 3);
}

#[test]
fn a_click_and_then_a_drag_make_one_whole_wind() {
    for click in [[300.0, 100.0], [700.0, 100.0]] {
        let mut desk = Desk::with(ONE_GATE);
        desk.take("wind");
        desk.drag(&[click]);
        assert_shows(&desk.game, "Click the next corner");
        desk.drag(&[[700.0, 100.0], [800.0, 150.0], [1000.0, 200.0]]);
        assert!(desk.text().contains("[[700, 100], [1000, 100], [1000, 200], [700, 200]]"), "{}", desk.text());
    }
}

#[test]
fn a_renamed_course_takes_its_file_and_its_medals_along() {
    let mut desk = Desk::with(&format!("name = \"Own\"\n{ONE_GATE}"));
    desk.fly(Key::Enter, 200);
    desk.rename("Con");
    // Windows cannot have a file called con.toml.
    let exists = ["own.toml", "own.replay", "con-1.toml", "con-1.replay"].map(|name| desk.path(name).exists());
    assert_eq!(exists, [false, false, true, true]);
    assert_shows(&desk.game, "Ready to share");
}

#[test]
fn the_editors_shortcuts_can_be_changed() {
    let mut desk = Desk::with(ONE_GATE);
    let editor = Destination::Editor(DraftSource::File(desk.path("own.toml")));
    desk.game = start(editor, |services| services.settings.keys.fix("undo", vec![Key::B]).unwrap()).0;
    desk.game.frames(3);
    desk.drag(&[[600.0, 350.0], [800.0, 350.0]]);
    desk.shortcut(Key::Z);
    assert_ne!(desk.text(), ONE_GATE);
    desk.shortcut(Key::B);
    assert_eq!(desk.text(), ONE_GATE);
    desk.game.tap(Key::F1);
    assert_shows(&desk.game, "Ctrl+B");
}
