//! The editor never drops the player's work without asking.

use super::editor::{Desk, ONE_GATE};
use super::*;
use crate::frame::{InputEvent, Key, PointerAction};
use crate::screens::Destination;
use crate::services::editing::DraftSource;
use crate::services::jobs::Jobs;
use std::fs;

/// Makes every write into the desk's folder fail while `meanwhile` runs.
fn with_a_full_disk(desk: &mut Desk, meanwhile: impl FnOnce(&mut Desk)) {
    let (folder, aside) = (desk.folder.path().to_owned(), desk.folder.path().with_extension("aside"));
    fs::rename(&folder, &aside).unwrap();
    fs::write(&folder, "a file where the folder should be").unwrap();
    meanwhile(desk);
    fs::remove_file(&folder).unwrap();
    fs::rename(aside, folder).unwrap();
}

fn move_the_gate(desk: &mut Desk) {
    desk.drag(&[[600.0, 350.0], [800.0, 350.0]]);
}

#[test]
fn a_failed_save_is_tried_again_by_itself_and_when_the_window_closes() {
    for closes_window in [false, true] {
        let mut desk = Desk::with(ONE_GATE);
        with_a_full_disk(&mut desk, move_the_gate);
        assert_shows(&desk.game, "not saved");
        match closes_window {
            true => desk.game.frame(&[InputEvent::CloseRequested]),
            false => desk.game.frames(60),
        };
        assert!(desk.text().contains("[[800, 300], [800, 500]]"), "{}", desk.text());
        assert_eq!(desk.game.quit, closes_window);
    }
}

#[test]
fn every_way_out_asks_before_it_drops_work() {
    let tap = |key| vec![InputEvent::Down(key), InputEvent::Up(key)];
    for way_out in [tap(Key::Escape), vec![InputEvent::CloseRequested]] {
        with_a_full_disk(&mut Desk::with(ONE_GATE), |desk| {
            move_the_gate(desk);
            desk.game.tap(Key::Escape);
            desk.game.frame(&way_out);
            assert_shows(&desk.game, "Your work is not saved");
            assert_shows(&desk.game, "Undo");
            assert!(!desk.game.quit, "{way_out:?}");
        });
    }
}

#[test]
fn a_piece_that_is_let_go_just_before_the_window_closes_is_saved() {
    let mut desk = Desk::with(ONE_GATE);
    desk.take("wall");
    desk.point(PointerAction::Clicked, [200.0, 100.0]);
    desk.game.frame(&[InputEvent::Pointer(PointerAction::Released, [700.0, 200.0].into()), InputEvent::CloseRequested]);
    assert!(desk.game.quit);
    assert!(desk.text().contains("walls"));
}

#[test]
fn undo_brings_back_the_version_from_before_each_visit() {
    let mut desk = Desk::with(ONE_GATE);
    move_the_gate(&mut desk);
    let moved = desk.text();
    desk.edit("own.toml");
    desk.shortcut(Key::A);
    desk.game.tap(Key::Backspace);
    desk.edit("own.toml");
    assert_shows(&desk.game, "as it was before your last visit");
    for earlier in [moved.as_str(), ONE_GATE] {
        desk.shortcut(Key::Z);
        assert_eq!(desk.text(), earlier);
    }
}

#[test]
fn the_question_about_unsaved_work_can_be_answered_either_way() {
    with_a_full_disk(&mut Desk::with(ONE_GATE), |desk| {
        move_the_gate(desk);
        for (answer, quits) in [("Stay", false), ("Leave anyway", true)] {
            desk.game.click_on("← Leave");
            desk.game.click_on(answer);
            assert_eq!(desk.game.quit, quits);
        }
    });
}

#[test]
fn the_editor_stays_open_until_a_slow_save_is_done() {
    let (mut desk, mut jobs) = (Desk::with(ONE_GATE), Jobs::default());
    desk.restart(Destination::Editor(DraftSource::File(desk.path("own.toml"))), |services| {
        jobs = services.jobs.clone()
    });
    jobs.hold();
    move_the_gate(&mut desk);
    desk.game.frame(&[InputEvent::CloseRequested]);
    desk.game.frames(10);
    assert_eq!((desk.game.quit, desk.text().as_str()), (false, ONE_GATE));
    jobs.release();
    desk.game.frames(2);
    assert_eq!((desk.game.quit, desk.text().contains("[[800, 300]")), (true, true));
}
