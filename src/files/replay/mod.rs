//! Replay files: lines of text, written a second at a time. docs/files.md has the format.

mod file;
mod lines;
mod read;
mod recording;
mod seal;
#[cfg(test)]
mod tests;
mod version;
mod write;

pub use file::ReplayFile;
pub use read::{cut_off_warning, is_replay, parse, read, version_of};
pub use recording::{NewText, RecordedRun, Recording};
pub use seal::given_up;
pub use version::ReplayVersion;

use super::{course, ship, shortened, track};
use crate::canvas::font_has;
use crate::world::endless::EndlessRules;
use crate::world::swarm::Swarm;
use crate::world::track::{Difficulty, Track};
use crate::world::{Command, Course, Setup};
use glam::DVec2;
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

const MAGIC: &str = "deltaship replay ";
/// The words that may follow `mark` in a replay.
const PRACTICE: &str = "practice";
const ASSISTED: &str = "assisted";
const GIVEN_UP: &str = "given-up";
pub const MOST_LETTERS_OF_AN_AUTHOR: usize = 16;
const LONGEST: Duration = Duration::from_secs(24 * 3600);

/// The game races only its own ship, of nine points. Thousands would make every step slow.
const MOST_RACING_POINTS: usize = 100;

const COMMANDS: [(Command, &str); 6] = [
    (Command::Reset, "reset"),
    (Command::MoreBalls, "more-balls"),
    (Command::FewerBalls, "fewer-balls"),
    (Command::ToggleWall, "wall"),
    (Command::ToggleCollision, "collision"),
    (Command::NoFailing, "no-failing"),
];

/// Saves a replay under a new name in the user's documents folder, or else the current one.
pub fn save_new(game: &str, text: &str) -> anyhow::Result<std::path::PathBuf> {
    super::write::save_for_user(
        directories::UserDirs::document_dir,
        &format!("deltaship-{game}"),
        "replay",
        text.as_bytes(),
    )
}

/// Saves the replay that brings a course to a friend, under the course's name, in `folder` or else in the user's
/// documents. Sharing the same run twice gives one file.
pub fn save_to_share(course_name: &str, text: &str, folder: Option<&Path>) -> anyhow::Result<std::path::PathBuf> {
    use super::write::{file_stem_for, in_users_folder, numbered, save_new};
    let stem = format!("deltaship-{}", file_stem_for(course_name));
    let save_in = |folder: &Path| {
        let name = |number| folder.join(format!("{}.replay", numbered(&stem, number)));
        let mut earlier = (1..).map(name).take_while(|path| path.is_file());
        let same = earlier.find(|path| std::fs::read(path).is_ok_and(|content| content == text.as_bytes()));
        same.map_or_else(|| save_new(name, text.as_bytes()).map(|(path, _)| path), Ok)
    };
    folder.map_or_else(|| in_users_folder(directories::UserDirs::document_dir, save_in), save_in)
}

/// The second line of a replay, which says what is being played.
#[derive(Deserialize, Serialize)]
#[serde(tag = "scene", rename_all = "lowercase", deny_unknown_fields)]
enum SetupLine {
    Fly {
        speed: f64,
        ship: Vec<[f64; 2]>,
    },
    Race {
        name: String,
        ship: Vec<[f64; 2]>,
        course: String,
    },
    Rush {
        seed: String,
        ship: Vec<[f64; 2]>,
    },
    Swarm {
        balls: u64,
    },
    Track {
        name: String,
        track: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        practised_part: Option<usize>,
        /// Versions before 4 know only Normal.
        #[serde(default)]
        difficulty: Difficulty,
    },
}

impl SetupLine {
    fn new(setup: &Setup) -> Self {
        let points = |points: &[DVec2]| points.iter().map(DVec2::to_array).collect();
        match setup {
            Setup::Flight { shape, speed } => Self::Fly { speed: *speed, ship: points(shape.points()) },
            Setup::Race(course) => Self::Race {
                name: course.name.clone(),
                ship: points(course.shape.points()),
                course: course.source.clone(),
            },
            Setup::Endless { rules: EndlessRules::V1, seed, shape } => {
                Self::Rush { seed: seed.to_string(), ship: points(shape.points()) }
            }
            Setup::Swarm { balls } => Self::Swarm { balls: *balls as u64 },
            Setup::Track { track, practised_part } => Self::Track {
                name: track.name.clone(),
                track: track.source.to_string(),
                practised_part: *practised_part,
                difficulty: track.difficulty,
            },
        }
    }

    fn into_setup(self) -> Result<Setup, String> {
        let outline = |points: Vec<[f64; 2]>| ship::outline(points.into_iter().map(DVec2::from).collect());
        match self {
            Self::Fly { speed, ship } if speed > 0.0 => Ok(Setup::Flight { shape: outline(ship)?, speed }),
            Self::Fly { .. } => Err("the speed is not positive".into()),
            Self::Race { ship, .. } if ship.len() > MOST_RACING_POINTS => {
                Err(format!("a racing ship has at most {MOST_RACING_POINTS} points"))
            }
            Self::Race { name, ship, course } => {
                match course::parse(Path::new("its course"), &course, outline(ship)?) {
                    Ok(course) if font_has(&name) => Ok(Setup::Race(Arc::new(Course { name, ..course }))),
                    Ok(course) => Ok(Setup::Race(Arc::new(course))),
                    Err(error) => Err(error.to_string()),
                }
            }
            // Holes are dealt to fit this ship. For another, there might be none that is fair.
            Self::Rush { seed, ship } => match (outline(ship)?, ship::built_in()) {
                (shape, Ok(own)) if shape == own => {
                    Ok(Setup::Endless { rules: EndlessRules::V1, seed: seed.into(), shape })
                }
                _ => Err("Rush is flown only with the game's own ship".into()),
            },
            Self::Swarm { balls } if (1..=Swarm::MAX_COUNT as u64).contains(&balls) => {
                Ok(Setup::Swarm { balls: balls as usize })
            }
            Self::Swarm { balls } => Err(format!("it claims {balls} balls, and a swarm has from one to a million")),
            Self::Track { name, track, practised_part, difficulty } => {
                let staged = track::parse(Path::new("its track"), &track).map_err(|error| error.to_string())?;
                let mut track = Track::clone(staged.chart(difficulty).ok_or("its track does not have its difficulty")?);
                if practised_part.is_some_and(|part| part >= track.parts.len()) {
                    return Err("it practises a part that its track does not have".into());
                }
                if font_has(&name) {
                    track.name = shortened(&name, 25);
                }
                Ok(Setup::Track { track: Arc::new(track), practised_part })
            }
        }
    }
}
