//! The seed that Endless is played with.

use crate::files::shortened;
use crate::geometry::Random;
use std::sync::Arc;

/// No two of these are easily mistaken for each other.
const CODE_CHARACTERS: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";
/// There are 28 million codes of this length.
const CODE_LENGTH: usize = 5;
const SEED_WITHOUT_A_CALENDAR: &str = "0";

/// Returns today's date, which is the seed that everyone shares.
pub type Calendar = Box<dyn Fn() -> Option<String>>;

pub struct Seeds {
    pub current: Arc<str>,
    /// The player has chosen no seed, so it is the date.
    follows_calendar: bool,
    calendar: Calendar,
    /// The date when the calendar was last read.
    pub today: Option<Arc<str>>,
    random: Random,
}

impl Seeds {
    /// The codes that are dealt follow from `entropy`.
    pub fn new(chosen: Option<&str>, calendar: Calendar, entropy: u64) -> Self {
        let (current, random) = (chosen.unwrap_or(SEED_WITHOUT_A_CALENDAR).into(), Random::new(entropy));
        let mut seeds = Self { current, follows_calendar: chosen.is_none(), calendar, today: None, random };
        seeds.look_at_calendar();
        seeds
    }

    /// Follows the date if no seed was chosen. Call it only between runs.
    pub fn look_at_calendar(&mut self) {
        self.today = (self.calendar)().map(Arc::from);
        if let Some(today) = self.today.clone().filter(|_| self.follows_calendar) {
            self.current = today;
        }
    }

    pub fn deal(&mut self) {
        self.follows_calendar = false;
        self.current =
            (0..CODE_LENGTH).map(|_| char::from(self.random.pick(CODE_CHARACTERS))).collect::<String>().into();
    }

    pub fn choose(&mut self, seed: &str) {
        (self.current, self.follows_calendar) = (seed.into(), false);
    }

    pub fn go_back_to_today(&mut self) {
        (self.current, self.follows_calendar) = (SEED_WITHOUT_A_CALENDAR.into(), true);
        self.look_at_calendar();
    }

    /// Describes the seed, such as "seed k7m2x".
    pub fn describe(&self) -> String {
        let whose = if self.today.as_ref() == Some(&self.current) { "today's " } else { "" };
        format!("{whose}seed {}", shortened(&self.current, 32))
    }
}
