//! The pictures of the studio: the song in sections, the chosen section's path, and the beats on the waveform.

mod preview;
mod sections;

use crate::canvas::Color;
use crate::files::track::Sheet;
use crate::geometry::{Bounds, Pose};
use crate::services::songs::loading::LoadedSong;
use crate::world::track::{Mend, Move, Track};
use glam::DVec2;
use std::ops::Range;

pub use sections::USUAL_SECTIONS;

#[derive(Clone, Copy)]
pub struct StudioView<'a> {
    pub sheet: &'a Sheet,
    /// A chart of the whole track.
    pub chart: &'a Track,
    /// The preview's edge has the tunnel's colour while that can be chosen.
    pub tunnel_color: Option<Color>,
    pub song: Option<&'a LoadedSong>,
    pub part: usize,
    /// The time that is playing, in seconds of the track.
    pub time: f64,
    pub mends: &'a [(f64, Mend)],
    /// A change goes to all the sections with the same music, which are therefore outlined too.
    pub everywhere: bool,
    /// The place where the chosen section would be split is marked.
    pub shows_split: bool,
    /// The left and right keys choose a section.
    pub sections_have_focus: bool,
}

/// Maps a piece of the field into an area of the screen, at the same scale in both directions.
struct Fitted {
    from: DVec2,
    to: DVec2,
    zoom: f64,
}

impl Fitted {
    fn new(piece: Bounds, area: Bounds, largest_zoom: f64) -> Self {
        let zoom = (area.size() / piece.size().max(DVec2::ONE)).min_element().min(largest_zoom);
        Self { from: piece.centre(), to: area.centre(), zoom }
    }

    fn point(&self, position: DVec2) -> DVec2 {
        self.to + (position - self.from) * self.zoom
    }
}

impl StudioView<'_> {
    pub fn seconds_of(&self, part: usize) -> Range<f64> {
        let beats = &self.chart.parts[part].beats;
        self.chart.tempo.seconds(beats.start)..self.chart.tempo.seconds(beats.end)
    }

    /// The moves of a part in which a key is held.
    fn strokes_of(&self, part: usize) -> impl Iterator<Item = &Move> {
        let (moves, beats) = (&self.chart.moves, self.chart.parts[part].beats.clone());
        let from_start = moves[moves.partition_point(|each| each.beats.start < beats.start)..].iter();
        from_start.take_while(move |each| each.beats.start < beats.end).filter(|each| each.keys.moves())
    }

    fn ends_of(&self, stroke: &Move) -> [Pose; 2] {
        [stroke.from, self.chart.pose_at(stroke.release - 1e-6)]
    }

    fn line_of(&self, stroke: &Move) -> [DVec2; 2] {
        self.ends_of(stroke).map(|pose| pose.position)
    }
}
