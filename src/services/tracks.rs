//! A track in the library, and the player's records on it.

use super::Music;
use super::catalogue::{Entry, Origin};
use super::records::RecordBook;
use crate::audio::{Gaps, Song};
use crate::canvas::font_has;
use crate::files::records::Contest;
use crate::files::track::{self, BUILT_IN, Staged};
use crate::files::{printable, replay, shortened};
use crate::music::Clarity;
use crate::world::endless::HIGHEST_MULTIPLIER;
use crate::world::replay::Replay;
use crate::world::track::{Dance, Difficulty, Letter, Scorecard, Track};
use crate::world::{FinishedRun, Setup};
use anyhow::{Result, anyhow};
use std::path::Path;
use std::sync::{Arc, OnceLock};

pub struct TrackEntry {
    pub staged: Staged,
    /// One for each difficulty that the track has, the easiest first.
    pub charts: Vec<Chart>,
    origin: Origin,
    /// The friend who has shared the track, if it is not the player's own.
    pub sender: Option<Sender>,
    /// The notes are generated when the track is first played, since a long list would otherwise hold millions.
    song: OnceLock<Arc<Song>>,
}

#[derive(Clone, PartialEq)]
pub struct Sender {
    name: String,
    /// The difficulty that the friend had chosen.
    pub difficulty: Difficulty,
    /// The result of the friend's best run on that difficulty, if the file holds one.
    card: Option<Scorecard>,
}

/// A friend's result, which the player tries to beat.
#[derive(Clone, Copy)]
pub struct Challenge<'a> {
    pub author: &'a str,
    pub card: &'a Scorecard,
}

pub struct Chart {
    pub track: Arc<Track>,
    /// The contests for the chart's score, its grade, and its runs with no crash.
    pub contests: [Contest; 3],
    pub rating: u32,
}

/// The player's records on one chart.
#[derive(Clone, Default)]
pub struct Standing {
    /// The runs with the highest score and with the best grade.
    pub by_score: Option<Scorecard>,
    pub by_grade: Option<Scorecard>,
    pub has_flawless_run: bool,
    pub is_assisted: bool,
}

impl Standing {
    pub fn letter(&self) -> Option<Letter> {
        self.by_grade.as_ref()?.letter()
    }

    pub fn score(&self) -> Option<u64> {
        self.by_score.as_ref().map(Scorecard::score)
    }
}

impl TrackEntry {
    pub fn new(staged: Staged) -> Self {
        let chart = |track: &Arc<Track>| Chart {
            contests: Contest::of_track(track),
            rating: track.rating(),
            track: track.clone(),
        };
        Self {
            charts: staged.charts.iter().map(chart).collect(),
            staged,
            origin: Origin::default(),
            sender: None,
            song: OnceLock::new(),
        }
    }

    pub fn of_file(path: &Path, staged: Staged) -> Self {
        Self { origin: Origin::of_file(path), ..Self::new(staged) }
    }

    /// The track in a file that a friend has shared, which is a replay with an author. Any other replay gives `None`.
    pub fn of_shared(path: &Path, replay: &Arc<Replay>) -> Option<Self> {
        let (Setup::Track { track, .. }, Some(author)) = (&replay.setup, replay.author.clone()) else { return None };
        let card = FinishedRun::check(replay.clone()).ok().and_then(|run| run.result.card);
        Some(Self {
            origin: Origin { file: None, ..Origin::of_file(path) },
            sender: Some(Sender { name: author, difficulty: track.difficulty, card }),
            ..Self::new(track::parse(Path::new(&track.name), &track.source).ok()?)
        })
    }

    /// The friend's run, if it was flown on this chart.
    pub fn challenge_on(&self, chart: &Track) -> Option<Challenge<'_>> {
        let sender = self.sender.as_ref().filter(|sender| sender.difficulty == chart.difficulty)?;
        Some(Challenge { author: &sender.name, card: sender.card.as_ref()? })
    }

    /// A line about the track, which ends with the friend who sent it.
    pub fn about(&self) -> String {
        let sender = self.sender.as_ref().map_or(String::new(), |sender| format!(" {} sent it.", sender.name));
        (self.description() + &sender).trim().into()
    }

    /// The track's artist or its description, and how far its beat can be trusted.
    fn description(&self) -> String {
        let Some(song) = &self.staged.recording else { return self.staged.about.clone() };
        let artist = Some(shortened(&printable(&song.tags.artist), 40)).filter(|it| !it.is_empty() && font_has(it));
        let doubt = match song.clarity {
            Clarity::Clear => None,
            Clarity::Unsure => Some("The beat is a guess. The studio can correct it.".into()),
            Clarity::None => Some("It has no clear beat, so take your time.".into()),
        };
        let about = Some(self.staged.about.clone()).filter(|about| !about.is_empty());
        Vec::from_iter([about.or(artist.map(|artist| format!("By {artist}."))), doubt].into_iter().flatten()).join(" ")
    }

    pub(super) fn built_in() -> Result<Vec<(&'static str, Arc<Self>)>> {
        let entry = |(name, text)| Ok((name, Arc::new(Self::new(track::parse(Path::new(name), text)?))));
        BUILT_IN.into_iter().map(entry).collect()
    }

    /// The chart of this difficulty or, if the track lacks that, of Normal.
    pub fn chart(&self, difficulty: Difficulty) -> &Chart {
        let find = |wanted| self.charts.iter().find(|chart| chart.track.difficulty == wanted);
        find(difficulty).or(find(Difficulty::Normal)).unwrap_or(&self.charts[0])
    }

    /// The chart of this difficulty. The error for a track that lacks it calls the track `name`.
    pub fn exact_chart(&self, difficulty: Difficulty, name: &Path) -> Result<&Arc<Track>> {
        let missing = || anyhow!("{}: the track has no {} chart", name.display(), difficulty.name());
        self.staged.chart(difficulty).ok_or_else(missing)
    }

    pub fn contests(&self) -> impl Iterator<Item = &Contest> {
        self.charts.iter().flat_map(|chart| &chart.contests)
    }

    /// The chart of Normal.
    pub fn track(&self) -> &Arc<Track> {
        &self.staged.track
    }

    fn song(&self) -> &Arc<Song> {
        self.song.get_or_init(|| Arc::new(self.staged.music.write_out(|beat| self.track().tempo.swung(beat))))
    }

    /// The synthesised music at `beat` of a run.
    pub fn music(&self, dance: &Dance, beat: f64) -> Music {
        Music {
            gaps: gaps_in(&self.staged.music.tune, |note| note.beat, dance),
            overdrive: dance.card.multiplier() == HIGHEST_MULTIPLIER,
            ..Music::song(self.song(), beat, dance.track.tempo.beats_per_second())
        }
    }

    /// The records on the chart with the best grade. Of two with the same grade, that is the harder one.
    pub fn standing(&self, records: &RecordBook) -> Standing {
        let standings = self.charts.iter().map(|chart| chart.standing(records));
        standings.max_by_key(|standing| (standing.letter(), standing.score().is_some())).unwrap_or_default()
    }
}

/// A tune has a gap for each wall that was missed, or is about to be. A note with no wall on this difficulty plays by itself.
pub(super) fn gaps_in<Note>(tune: &[Note], beat_of: impl Fn(&Note) -> f64, dance: &Dance) -> Gaps {
    let (walls, first) = (&dance.track.walls, dance.next_wall - dance.card.grades.len());
    let doomed_move = dance.walls_to_come().first().filter(|_| !dance.is_on_course()).map(|wall| wall.of_move);
    let is_silent = |&note: &usize| {
        let (beat, flown) = (beat_of(&tune[note]), dance.beats());
        let wall = walls.partition_point(|wall| wall.beat < beat - 1e-6);
        let is_missed = |wall: usize| {
            let grade = wall.checked_sub(first).and_then(|index| dance.card.grades.get(index));
            grade.map_or(doomed_move == Some(walls[wall].of_move), Option::is_none)
        };
        beat <= flown.start
            || beat > flown.end
            || (walls.get(wall).is_some_and(|it| it.beat < beat + 1e-6) && is_missed(wall))
    };
    let next_note = tune.partition_point(|note| beat_of(note) < dance.beat(1.0));
    Gaps::at((next_note.saturating_sub(24)..tune.len().min(next_note + 40)).filter(is_silent))
}

impl Chart {
    /// The player's records without assists, or those with assists if they have got further.
    pub fn standing(&self, records: &RecordBook) -> Standing {
        let [plain, assisted] = [false, true].map(|is_assisted| self.standing_among(records, is_assisted));
        let progress = |standing: &Standing| (standing.letter(), standing.score().is_some());
        if progress(&assisted) > progress(&plain) { assisted } else { plain }
    }

    pub fn standing_among(&self, records: &RecordBook, is_assisted: bool) -> Standing {
        let card =
            |contest: &Contest| records.best(&contest.for_runs(is_assisted)).and_then(|best| best.result.card.clone());
        let [by_score, by_grade, flawless] = self.contests.each_ref().map(card);
        Standing { by_score, by_grade, has_flawless_run: flawless.is_some_and(|card| card.is_flawless()), is_assisted }
    }
}

impl Entry for Arc<TrackEntry> {
    const PLURAL: &str = "tracks";

    fn read(path: &Path) -> Result<Self> {
        Ok(Self::new(TrackEntry::of_file(path, track::read(path)?)))
    }

    fn read_received(path: &Path) -> Result<Self> {
        let entry = TrackEntry::of_shared(path, &Arc::new(replay::read(path)?));
        entry.map(Self::new).ok_or_else(|| anyhow!("{}: this is not a shared track", path.display()))
    }

    fn origin(&self) -> &Origin {
        &self.origin
    }

    fn contest(&self) -> &Contest {
        &self.chart(Difficulty::Normal).contests[0]
    }

    fn text(&self) -> &str {
        &self.track().source
    }

    /// An unchanged track keeps its entry, so that a run on it goes on.
    fn update(&mut self, new: Self) {
        if self.text() != new.text() || self.sender != new.sender {
            *self = new;
        }
    }
}
