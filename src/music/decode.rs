//! Turns an audio file into stereo samples and tags, or says what kind of file it is instead.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow, ensure};
use infer::MatcherType;
use lofty::config::ParseOptions;
use lofty::file::TaggedFileExt;
use lofty::probe::Probe;
use lofty::tag::Accessor;
use rubato::{FftFixedIn, Resampler};
use symphonia::core::audio::{Channels, Position};
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_AAC, CODEC_ID_OPUS};
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;

use super::Progress;
use super::signal::square;

/// The usual endings of the files that can be decoded. A file's content decides how it is read.
pub const ENDINGS: &[&str] = &["mp3", "m4a", "flac", "ogg", "oga", "wav"];
const LONGEST: Duration = Duration::from_secs(15 * 60);
/// An encoder pads a song, so one of exactly the longest length decodes to a little more.
const PADDING: Duration = Duration::from_millis(500);
const SHORTEST: Duration = Duration::from_secs(3);
/// A recording keeps any rate in this range, and is converted to the highest of them otherwise.
const KEPT_RATES: std::ops::RangeInclusive<u32> = 32_000..=48_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tags {
    pub title: String,
    pub artist: String,
}

impl Tags {
    /// Without a title among the tags, the file's name stands in for it.
    fn read(path: &Path) -> Self {
        let options = ParseOptions::new().read_properties(false).read_cover_art(false);
        let file = Probe::open(path).ok().and_then(|it| it.options(options).guess_file_type().ok()?.read().ok());
        let tags = file.iter().flat_map(|file| file.primary_tag().into_iter().chain(file.tags()));
        let filled = |text: std::borrow::Cow<str>| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        let file_name = || path.file_stem().unwrap_or_default().to_string_lossy().into();
        Self {
            title: tags.clone().find_map(|tag| filled(tag.title()?)).unwrap_or_else(file_name),
            artist: tags.clone().find_map(|tag| filled(tag.artist()?)).unwrap_or_default(),
        }
    }
}

/// A whole song in memory.
pub struct Recording {
    /// The left and the right side of each sample.
    pub samples: Vec<[i16; 2]>,
    pub rate: u32,
}

impl std::fmt::Debug for Recording {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "a recording of {} s", self.seconds())
    }
}

impl Recording {
    pub fn seconds(&self) -> f64 {
        self.samples.len() as f64 / f64::from(self.rate)
    }

    /// The factor that makes this recording as loud as any other. It goes by the louder passages, so that a quiet
    /// introduction does not make the chorus deafening.
    pub fn levelling_gain(&self) -> f32 {
        const WANTED_LEVEL: f32 = 0.16;
        let power = |samples: &[[i16; 2]]| {
            let squares = samples.iter().step_by(7).flatten().map(|&side| square(f32::from(side) / 32_768.0));
            squares.sum::<f32>() / (2 * samples.len().div_ceil(7)) as f32
        };
        let powers: Vec<f32> = self.samples.chunks(self.rate as usize / 2).map(power).collect();
        (WANTED_LEVEL / super::signal::quantile(&powers, 0.85).sqrt()).min(16.0)
    }
}

/// Whether the file is meant as a song, which includes the kinds that cannot be played.
pub fn is_song(path: &Path) -> bool {
    let has_ending = |ending: &&str| path.extension().is_some_and(|actual| actual.eq_ignore_ascii_case(ending));
    let is_media = |kind: infer::Type| matches!(kind.matcher_type(), MatcherType::Audio | MatcherType::Video);
    path.is_file()
        && (ENDINGS.iter().chain(&["m4p", "aax", "wma"]).any(has_ending)
            || infer::get(&start_of(path)).is_some_and(is_media))
}

fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    File::open(path).and_then(|file| file.take(512).read_to_end(&mut start)).ok();
    start
}

fn refusal(what: &str) -> Error {
    anyhow!("this is {what}; deltaship plays MP3, M4A, FLAC, Ogg Vorbis and WAV")
}

/// Says what a file is that the decoder has turned down.
fn refusal_of_file(path: &Path, otherwise: &str) -> Error {
    let start = start_of(path);
    refusal(&match infer::get(&start) {
        _ if matches!(start.get(4..12), Some(b"ftypM4P " | b"ftypaax ")) => "a copy-protected (DRM) song".into(),
        Some(kind) if kind.extension() == "midi" => "a MIDI file, which holds notes and no sound".into(),
        Some(kind) if ENDINGS.contains(&kind.extension()) || kind.extension() == "mp4" => otherwise.into(),
        Some(kind) if kind.extension() == "wmv" => "a Windows Media file".into(),
        Some(kind) if kind.matcher_type() == MatcherType::Video => "a video".into(),
        Some(kind) => format!("a file in the {} format", kind.extension().to_uppercase()),
        None => otherwise.into(),
    })
}

/// An audio file of which only the header has been read. Errors do not name the file.
pub struct SongFile {
    pub tags: Tags,
    reader: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track_id: u32,
    /// The length that the header gives.
    pub stated_seconds: Option<f64>,
}

impl SongFile {
    pub fn open(path: &Path) -> Result<Self> {
        let stream = MediaSourceStream::new(Box::new(File::open(path)?), Default::default());
        let reader = symphonia::default::get_probe()
            .probe(&Default::default(), stream, Default::default(), Default::default())
            .map_err(|_| refusal_of_file(path, "not a song, or a damaged one"))?;
        ensure!(reader.default_track(TrackType::Video).is_none(), refusal("a video"));

        let unknown = || refusal_of_file(path, "a song in an unknown encoding, or a copy-protected (DRM) one");
        let track = reader.default_track(TrackType::Audio).ok_or_else(unknown)?;
        let parameters = track.codec_params.as_ref().and_then(|any| any.audio()).ok_or_else(unknown)?;
        ensure!(parameters.codec != CODEC_ID_OPUS, refusal("an Opus file"));
        let decoder =
            symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default()).map_err(|_| {
                match parameters.codec {
                    CODEC_ID_AAC => {
                        anyhow!("its AAC is surround sound or HE-AAC; deltaship plays only plain AAC in mono or stereo")
                    }
                    _ => unknown(),
                }
            })?;

        // A WAV that was written to a pipe states the greatest size there is, and not its own.
        let is_unfinished = |samples: &u64| {
            let bits = parameters.bits_per_sample.filter(|_| reader.format_info().short_name == "wave");
            bits.is_some_and(|bits| path.metadata().is_ok_and(|file| samples * u64::from(bits) / 8 > file.len()))
        };
        let stated_samples = track.num_frames.filter(|samples| !is_unfinished(samples));
        let stated_seconds =
            stated_samples.zip(parameters.sample_rate).map(|(count, rate)| count as f64 / f64::from(rate));
        let track_id = track.id;
        check_length(stated_seconds.unwrap_or(0.0))?;

        Ok(Self { tags: Tags::read(path), reader, decoder, track_id, stated_seconds })
    }

    /// Decodes as far as the file goes.
    pub fn decode(mut self, progress: &Progress) -> Result<Recording> {
        let (mut collector, mut interleaved, mut last_length) = (None, Vec::<f32>::new(), 0);
        while let Ok(Some(packet)) = self.reader.next_packet() {
            if packet.track_id != self.track_id {
                continue;
            }
            match (self.decoder.decode(&packet), &mut collector) {
                (Ok(block), slot) => {
                    let collector = match slot {
                        Some(collector) => collector,
                        None => slot.insert(Collector::new(block.spec().rate())?),
                    };
                    block.copy_to_vec_interleaved(&mut interleaved);
                    let weights = weights_of(block.spec().channels());
                    let side =
                        |sample: &[f32], side: usize| sample.iter().zip(&weights).map(|(it, by)| it * by[side]).sum();
                    collector
                        .add(interleaved.chunks(weights.len()).map(|sample| [side(sample, 0), side(sample, 1)]))?;
                    last_length = block.frames();
                }
                // Silence takes the place of a damaged packet, so that the beats after it stay where they are.
                (Err(_), Some(collector)) => collector.add(std::iter::repeat_n([0.0; 2], last_length))?,
                (Err(_), None) => {}
            }
            let seconds = collector.as_ref().map_or(0.0, |collector| collector.recording.seconds());
            check_length(seconds)?;
            progress.reach(Progress::DECODING * (seconds / self.stated_seconds.unwrap_or(300.0)).min(1.0))?;
        }
        let mut collector =
            collector.context("no sound could be read from it: it is damaged, or copy-protected (DRM)")?;
        collector.flush()?;
        let (recording, least) = (collector.recording, SHORTEST.as_secs_f64());
        ensure!(
            recording.seconds() >= least,
            "it lasts {:.1} s, and a level needs at least {least} s",
            recording.seconds()
        );
        Ok(recording)
    }
}

fn check_length(seconds: f64) -> Result<()> {
    let minutes = LONGEST.as_secs() / 60;
    ensure!(seconds <= (LONGEST + PADDING).as_secs_f64(), "it is longer than the limit of {minutes} minutes");
    Ok(())
}

/// How much of each channel goes to the left side and to the right.
fn weights_of(channels: &Channels) -> Vec<[f32; 2]> {
    let weight = |position| match position {
        Position::FRONT_LEFT => [0.5, 0.0],
        Position::FRONT_RIGHT => [0.0, 0.5],
        Position::REAR_LEFT | Position::SIDE_LEFT => [0.3, 0.0],
        Position::REAR_RIGHT | Position::SIDE_RIGHT => [0.0, 0.3],
        _ => [0.3, 0.3],
    };
    match (channels, channels.count()) {
        (_, 2) => vec![[1.0, 0.0], [0.0, 1.0]],
        (Channels::Positioned(positions), 3..) => positions.iter().map(weight).collect(),
        (_, count) => vec![[1.0 / count.max(1) as f32; 2]; count.max(1)],
    }
}

/// Gathers samples into a recording, at a rate that it can keep.
struct Collector {
    recording: Recording,
    resampler: Option<FftFixedIn<f32>>,
    waiting: [Vec<f32>; 2],
    /// The resampler begins with this many samples of its own.
    to_skip: usize,
}

impl Collector {
    const CHUNK: usize = 2048;

    fn new(rate: u32) -> Result<Self> {
        ensure!((4000..=384_000).contains(&rate), "its sample rate of {rate} Hz cannot be played");
        let kept_rate = if KEPT_RATES.contains(&rate) { rate } else { *KEPT_RATES.end() };
        let resampler =
            (kept_rate != rate).then(|| FftFixedIn::new(rate as usize, kept_rate as usize, Self::CHUNK, 2, 2));
        let resampler = resampler.transpose()?;
        Ok(Self {
            recording: Recording { samples: Vec::new(), rate: kept_rate },
            to_skip: resampler.as_ref().map_or(0, Resampler::output_delay),
            resampler,
            waiting: Default::default(),
        })
    }

    fn add(&mut self, samples: impl Iterator<Item = [f32; 2]>) -> Result<()> {
        let whole = |sample: [f32; 2]| sample.map(|side| (side * 32_768.0) as i16);
        let Some(resampler) = &mut self.resampler else {
            self.recording.samples.extend(samples.map(whole));
            return Ok(());
        };
        for sample in samples {
            self.waiting.iter_mut().zip(sample).for_each(|(waiting, side)| waiting.push(side));
            if self.waiting[0].len() == Self::CHUNK {
                let sides = resampler.process(&self.waiting, None)?;
                let converted = sides[0].iter().zip(&sides[1]).map(|(&left, &right)| whole([left, right]));
                self.recording.samples.extend(converted.skip(self.to_skip));
                self.to_skip = self.to_skip.saturating_sub(sides[0].len());
                self.waiting.iter_mut().for_each(Vec::clear);
            }
        }
        Ok(())
    }

    /// Pushes out what is still in the resampler.
    fn flush(&mut self) -> Result<()> {
        self.add(std::iter::repeat_n([0.0; 2], if self.resampler.is_some() { Self::CHUNK } else { 0 }))
    }
}
