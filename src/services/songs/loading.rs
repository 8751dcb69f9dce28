//! The slow work on an audio file: making a track of it, or finding the player's copy of a track's song.

use super::arrange;
use crate::files::text::{cannot_read, read_text};
use crate::files::track::{self, SongInfo};
use crate::files::write::{self, cannot_write, file_stem_for};
use crate::files::{song_copies, toml_files_in};
use crate::music::{self, Clarity, Features, Outline, Progress, Recording, SongFile, Tags};
use crate::services::catalogue::Entry;
use crate::services::tracks::TrackEntry;
use anyhow::{Context, Result, anyhow};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// The player's copy of a song, in memory.
pub struct LoadedSong {
    /// The outline that its tracks know it by, which may have been taken from another copy.
    pub outline: Arc<Outline>,
    pub recording: Arc<Recording>,
    /// By how many seconds the music comes later in this copy than in that one.
    pub shift: f64,
    pub gain: f32,
    features: OnceLock<Option<Features>>,
}

impl LoadedSong {
    fn new(outline: Arc<Outline>, recording: Recording, shift: f64) -> Self {
        Self {
            outline,
            gain: recording.levelling_gain(),
            recording: Arc::new(recording),
            shift,
            features: OnceLock::new(),
        }
    }

    /// The first call takes a while.
    pub fn features(&self) -> Option<&Features> {
        self.features.get_or_init(|| Features::of(&self.recording, &Progress::default()).ok()).as_ref()
    }
}

/// Reads an audio file's header, which shows most of the reasons for which it cannot be played.
pub fn open(path: &Path) -> Result<SongFile> {
    path.metadata().with_context(|| cannot_read(path))?;
    SongFile::open(path).with_context(|| path.display().to_string())
}

pub fn decode(path: &Path, progress: &Progress) -> Result<(Tags, Recording)> {
    let file = open(path)?;
    Ok((file.tags.clone(), file.decode(progress).with_context(|| path.display().to_string())?))
}

/// The track in `folder` that is made for the song with this outline.
fn track_for(outline: &Outline, folder: &Path) -> Option<Arc<TrackEntry>> {
    let text = outline.to_string();
    let middle_line = text.lines().nth(text.lines().count() / 2)?;
    let has_line = |path: &PathBuf| read_text(path, 1).is_ok_and(|text| text.contains(middle_line));
    let mut tracks =
        toml_files_in(folder).into_iter().filter(has_line).filter_map(|path| Arc::<TrackEntry>::read(&path).ok());
    tracks.find(|entry| entry.staged.recording.as_ref().is_some_and(|song| *song.outline == *outline))
}

fn keep(text: &str, title: &str, folder: &Path) -> Result<Arc<TrackEntry>> {
    std::fs::create_dir_all(folder).with_context(|| cannot_write(folder))?;
    let stem = file_stem_for(title).to_lowercase();
    let name = |number| folder.join(format!("{}.toml", write::numbered(&stem, number)));
    Entry::read(&write::save_new(name, text.as_bytes())?.0)
}

/// A song that is ready to be flown.
pub struct Loaded {
    pub track: Arc<TrackEntry>,
    pub song: Arc<LoadedSong>,
    /// What could not be saved.
    pub warning: Option<anyhow::Error>,
}

/// Makes a track for an audio file and keeps it in `folder`, unless that has one for the same song already.
pub fn add(path: &Path, folder: Option<&Path>, progress: &Progress) -> Result<Loaded> {
    let (tags, recording) = decode(path, progress)?;
    let outline = Arc::new(Outline::of(&recording));
    let mut song = LoadedSong::new(outline.clone(), recording, 0.0);
    let mut warning = None;
    let track = match folder.and_then(|folder| track_for(&outline, folder)) {
        Some(known) => known,
        None => {
            let (features, title) = (Features::of(&song.recording, progress)?, tags.title.clone());
            let file_name = path.file_name().unwrap_or_default().to_string_lossy().into();
            let info = SongInfo { tags, file_name, first_beat: 0.0, beats_per_bar: 4, clarity: Clarity::None, outline };
            let text = arrange::new_track(info, &features)?;
            let staged = track::parse(Path::new("its track"), &text);
            let staged = staged.with_context(|| format!("{}: no level can be made of it", path.display()))?;
            progress.reach(1.0)?;
            song.features = Some(features).into();
            let kept =
                folder.and_then(|folder| keep(&text, &title, folder).map_err(|error| warning = Some(error)).ok());
            kept.unwrap_or_else(|| Arc::new(TrackEntry::new(staged)))
        }
    };
    let forgotten = folder.and_then(|folder| song_copies::remember(&song.outline, folder, path).err());
    Ok(Loaded {
        track,
        song: Arc::new(song),
        warning: warning.or(forgotten).map(|it| it.context("the song is not kept")),
    })
}

/// Loads the audio file at `path` as the song of `track`, which it may be another encoding of.
pub fn load_as(track: Arc<TrackEntry>, path: &Path, folder: Option<&Path>, progress: &Progress) -> Result<Loaded> {
    let SongInfo { outline, .. } = track.staged.recording.clone().context("the track has no recording")?;
    let (_, recording) = decode(path, progress)?;
    let name = path.file_name().unwrap_or_default().display();
    let shift =
        outline.shift_in(&recording).ok_or_else(|| anyhow!("{name} is another song, or another version of it"))?;
    let warning = folder.and_then(|folder| song_copies::remember(&outline, folder, path).err());
    Ok(Loaded { track, song: Arc::new(LoadedSong::new(outline, recording, shift)), warning })
}

/// Looks for the song of `track`: where it was last, under its name in the usual places, and among the songs of the
/// other tracks and the audio files in `folder`.
pub fn find(track: Arc<TrackEntry>, folder: Option<&Path>, progress: &Progress) -> Option<Loaded> {
    let song = track.staged.recording.as_ref()?;
    let recall = |outline: &Outline| song_copies::recall(outline, folder?);
    let beside = track.origin().file.as_deref().and_then(Path::parent).map(PathBuf::from);
    let music = directories::UserDirs::new().and_then(|user| user.audio_dir().map(PathBuf::from));
    let named = [beside, folder.map(PathBuf::from), music].into_iter().flatten().map(|it| it.join(&song.file_name));
    let others = folder.into_iter().flat_map(toml_files_in).filter_map(|path| track::outline_in(&path));
    let alike = others.filter(|other| other.resembles(&song.outline)).filter_map(|other| recall(&other)).take(3);
    let has_title = |loose: &LooseSong| loose.tags.title.eq_ignore_ascii_case(&song.tags.title);
    let titled = folder.into_iter().flat_map(LooseSong::all_in).filter(has_title).map(|loose| loose.path).take(3);
    let mut paths =
        recall(&song.outline).into_iter().chain(named).chain(alike).chain(titled).filter(|path| path.is_file());
    paths.find_map(|path| load_as(track.clone(), &path, folder, progress).ok())
}

/// An audio file in the player's folder of tracks, of which only the header has been read.
pub struct LooseSong {
    pub path: PathBuf,
    pub tags: Tags,
    pub seconds: Option<f64>,
}

impl LooseSong {
    /// A file that cannot be played is listed under its name, and the player is told why when they choose it.
    pub fn all_in(folder: &Path) -> Vec<Self> {
        let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let is_visible = |path: &PathBuf| !path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b".");
        let song = |path: PathBuf| match SongFile::open(&path) {
            Ok(file) => Self { path, tags: file.tags, seconds: file.stated_seconds },
            Err(_) => {
                let title = path.file_name().unwrap_or_default().to_string_lossy().into();
                Self { path, tags: Tags { title, artist: String::new() }, seconds: None }
            }
        };
        let mut songs: Vec<_> = paths.filter(is_visible).filter(|path| music::is_song(path)).map(song).collect();
        songs.sort_by_cached_key(|song| (song.tags.title.to_lowercase(), song.path.clone()));
        songs
    }

    /// Whether a track for this `song` stands for this file.
    pub fn is(&self, song: &SongInfo) -> bool {
        let has_name = self.path.file_name().is_some_and(|name| name.to_string_lossy() == song.file_name);
        has_name || (self.tags == song.tags && self.seconds.is_some_and(|it| (it - song.outline.seconds()).abs() < 1.0))
    }
}
