//! The studio's commands, their keys, and the words that explain them.

use crate::frame::{Action, Binding, Control, Key, PadButton};
use crate::screens::history::HISTORY_CONTROL;
use crate::services::open_draft::Resolution;
use crate::ui::widgets::{CHOOSE_CONTROL, MOVE_CONTROL};
use crate::world::track::Difficulty;
use std::cmp::Ordering;

pub const EARLIER: Action = Action::new("earlier-section", Key::Q).on_pad(PadButton::LeftShoulder);
pub const LATER: Action = Action::new("later-section", Key::E).on_pad(PadButton::RightShoulder);

pub const TAP: Action = Action::new("tap-along", Key::Space);

pub const KEYS: &[Binding<Command>] = &[
    MOVE_CONTROL.held(),
    CHOOSE_CONTROL.held(),
    Control::new(&[EARLIER, LATER], "an earlier, a later section")
        .hinted("section")
        .repeating()
        .does(&[Command::MoveBy(-1), Command::MoveBy(1)]),
    Control::new(&[TAP], "tap along to correct the beat").does(&[Command::Tap]),
    HISTORY_CONTROL.hinted("undo, redo").does(&[Command::Undo, Command::Redo]),
];

/// The buttons beside the preview come in pages, so that the first page can hold only what most songs need.
#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    Main,
    Sections,
    Beat,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    /// The row of sections. Choosing it moves the focus on to what can be done with the section.
    Sections,
    /// Chooses the section that is this many later.
    MoveBy(isize),
    /// Chooses the section at this second of the track. In the chosen section, it plays on from there.
    SeekTo(f64),
    Choose(Difficulty),
    Undo,
    Redo,
    /// Gives the tunnel this colour, as a track file writes it.
    Color(&'static str),
    RenameSong,
    Show(Page),

    Everywhere,
    Record,
    Moves(Ordering),
    Split,
    Join,
    Rename,
    StartHere,
    EndHere,

    Click,
    Tap,
    HalfABeat,
    Halve,
    Double,
    /// Moves the beats by this many milliseconds.
    Nudge(i32),
    BarStartsNow,
    Metre,

    Play,
    Share,
    /// The answers to a question.
    Confirm,
    UseName(&'static str),
    Cancel,
    Resolve(Resolution),
}

impl Command {
    /// Whether the command puts the beats elsewhere in the music, so that the moves have to be made up again.
    pub fn remakes_the_moves(self) -> bool {
        matches!(self, Self::HalfABeat | Self::Halve | Self::Double | Self::BarStartsNow | Self::Metre)
    }

    pub fn corrects_the_beat(self) -> bool {
        self.remakes_the_moves() || matches!(self, Self::Tap | Self::Nudge(_) | Self::Show(Page::Beat))
    }

    /// What the command does, for the words under the buttons.
    pub fn explanation(self) -> &'static str {
        match self {
            Self::Sections | Self::MoveBy(_) | Self::SeekTo(_) => {
                "Choose a section above and change it with these buttons. Every change is saved at once."
            }
            Self::Choose(_) => "Each difficulty has moves of its own.",
            Self::Undo | Self::Redo => "Every change is saved at once, and can be undone.",
            Self::Color(_) => "Gives the tunnel this colour.",
            Self::RenameSong => "Gives this level another name.",
            Self::Show(Page::Main) => "Goes back to recording and to the moves.",
            Self::Show(Page::Sections) => "Split, join and rename sections, shorten the level, or change its colour.",
            Self::Show(Page::Beat) => "Move the beats by a few milliseconds, or say where a bar starts.",
            Self::Everywhere => "When this is on, new moves and names go to every section with the same music.",
            Self::Record => "After a count of four, fly as you like. Hold the mouse button to steer with the mouse.",
            Self::Moves(Ordering::Less) => "Makes up new moves with fewer changes of keys.",
            Self::Moves(Ordering::Equal) => "Makes up other moves that are about as hard.",
            Self::Moves(Ordering::Greater) => "Makes up new moves with more changes of keys.",
            Self::Split => {
                "Splits this section at the amber line, which follows the music. A click on the section moves it."
            }
            Self::Join => "Joins this section and the next one.",
            Self::Rename => "Gives this section another name.",
            Self::StartHere => "The level starts with this section. Those before it are left out, not deleted.",
            Self::EndHere => "The level ends with this section. Those after it are left out, not deleted.",
            Self::Click => "Plays a click on every beat, so that you can hear whether the beats are right.",
            Self::Tap => "Tap eight beats in time with the music, and the game finds the exact ones.",
            Self::HalfABeat => "Moves the beats by half a beat. Use this if the clicks fall between the beats.",
            Self::Halve => "Halves the tempo. Use this if the clicks come twice as fast as the beat.",
            Self::Double => "Doubles the tempo. Use this if the clicks come on every other beat only.",
            Self::Nudge(..0) => "Makes the clicks and the walls come a little earlier.",
            Self::Nudge(_) => "Makes the clicks and the walls come a little later.",
            Self::BarStartsNow => "Press this on the first beat of a bar, where the high click should be.",
            Self::Metre => "Changes the number of beats in a bar.",
            Self::Play => "Fly the level. To come back here, pause it and choose Leave.",
            Self::Share => "Writes one small file with your best run. Your friend needs their own copy of any audio.",
            Self::Confirm | Self::UseName(_) | Self::Cancel | Self::Resolve(_) => "",
        }
    }
}
