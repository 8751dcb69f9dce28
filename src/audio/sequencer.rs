//! Starts the music's notes on time.
//!
//! The game's clock and the sound card's never quite agree. So this counts beats by itself, and each
//! frame's report of the beat pulls that count toward the game's. The count runs ahead of the game
//! by the time that sound takes to reach the ear, so that a note is heard on its beat.

use super::music::Music;
use super::voice::Note;
use crate::time::GameClock;
use std::sync::Arc;

/// Seconds by which the count may be off and still be eased back. Beyond that it was a pause, a
/// stall or a seek, and the count jumps. It is well above the jitter of frames and of the device.
const JUMP: f64 = 0.06;
/// Seconds over which a smaller difference is eased away.
const EASING: f64 = 0.3;
/// After a jump, a note that would be more seconds late than this is left out.
const TOO_LATE: f64 = 0.02;

/// No note is held for more beats than this.
const LONGEST_HOLD: f64 = 32.0;

#[derive(Default)]
pub struct Sequencer {
    /// The game's last report, and the seconds of sound since.
    report: Option<Music>,
    report_age: f64,
    beat: f64,
    /// The index of the next note to play, or `None` if that has to be looked up again.
    next_note: Option<usize>,
    /// Some of this song has been played since it last started or stopped.
    has_begun: bool,
}

impl Sequencer {
    /// False if what was playing has stopped, or is another song now.
    pub fn follow(&mut self, report: Option<Music>) -> bool {
        let song_of = |report: &Option<Music>| report.as_ref().map(|music| Arc::as_ptr(&music.song));
        let goes_on = song_of(&report) == song_of(&self.report);
        self.next_note = self.next_note.filter(|_| goes_on);
        self.has_begun &= goes_on;
        // The layers of the groove are separate songs, and the notes of one ring on into the next.
        let is_loop = |report: &Option<Music>| report.as_ref().is_none_or(|music| music.song.loop_beats.is_some());
        let notes_ring_on = goes_on || (is_loop(&report) && is_loop(&self.report));
        (self.report, self.report_age) = (report, 0.0);
        notes_ring_on
    }

    /// Whether a song is held before its start. It may begin at any moment, so the device must not sleep.
    pub fn waits_for_a_song(&self) -> bool {
        self.report.as_ref().is_some_and(|music| music.beat < 0.0 && music.song.loop_beats.is_none())
    }

    /// A song's echo comes after three quarters of a beat.
    pub fn echo_seconds(&self) -> Option<f64> {
        self.report.as_ref().map(|music| 0.75 / music.beats_per_second)
    }

    /// The game's last report. In a long stall the game loses time to its clamp, so the music waits for the next.
    fn fresh_report(&self) -> Option<&Music> {
        self.report.as_ref().filter(|_| self.report_age < GameClock::DEFAULT_MAX_DELTA.as_secs_f64())
    }

    /// What is playing, and the beat of the next sample.
    pub fn position(&self) -> Option<(&Music, f64)> {
        Some((self.fresh_report()?, self.beat))
    }

    /// Moves on by one sample of `dt` seconds, which will be heard in `latency` seconds.
    pub fn advance(&mut self, dt: f64, latency: f64, with_band: bool, play: &mut impl FnMut(Note)) {
        let is_fresh = self.fresh_report().is_some();
        let Some(report) = self.report.as_ref().filter(|_| is_fresh) else { return };
        let tempo = report.beats_per_second;
        let wanted = report.beat + (self.report_age + latency) * tempo;
        self.report_age += dt;

        let behind = wanted - self.beat;
        if behind.abs() > JUMP * tempo {
            (self.beat, self.next_note) = (wanted, None);
        } else {
            self.beat += behind * dt / EASING;
        }
        let beat = self.beat;
        self.beat += tempo * dt;

        // A track starts with the player's key, so its first beat is always late. It is better late than lost. A loop
        // changes its layers on a beat, and must not play that beat twice.
        let Music { song, gaps, .. } = report;
        let earliest = if song.loop_beats.is_some() { beat } else { report.beat.min(beat) - JUMP * tempo };
        // A song that is joined in the middle, as on a device that was slow to open, gets the notes that are still held.
        let is_joined = song.loop_beats.is_none() && beat >= 0.0 && !std::mem::replace(&mut self.has_begun, true);
        let first = if is_joined { earliest - LONGEST_HOLD } else { earliest };
        let next = self.next_note.get_or_insert_with(|| song.index_of_first_note_from(first));
        while let Some(scored) = song.note(*next).filter(|scored| scored.beat <= beat) {
            *next += 1;
            let late = beat - scored.beat;
            let is_in_time =
                (!is_joined || scored.beat >= earliest) && (late / tempo < TOO_LATE || scored.beat.fract() == 0.0);
            let hold = (f64::from(scored.note.hold) - late).max(0.0);
            if (is_in_time || (is_joined && hold > 0.0)) && scored.role.is_heard(*gaps, report.overdrive, with_band) {
                play(Note { hold: (hold / tempo) as f32, ..scored.note });
            }
        }
    }
}
