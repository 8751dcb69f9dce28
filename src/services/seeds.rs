//! The seed that Rush is played with.

use crate::files::shortened;
use crate::geometry::Random;
use std::sync::Arc;

/// No two of these are easily mistaken for each other.
const CODE_CHARACTERS: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";
/// There are 28 million codes of this length.
const CODE_LENGTH: usize = 5;

pub struct Seeds {
    pub current: Arc<str>,
    /// Today's date, with which everyone has the same run.
    today: Option<Arc<str>>,
    random: Random,
}

impl Seeds {
    /// The codes that are dealt follow from `entropy`.
    pub fn new(chosen: Option<&str>, today: Option<&str>, entropy: u64) -> Self {
        Self {
            current: chosen.or(today).unwrap_or("0").into(),
            today: today.map(Arc::from),
            random: Random::new(entropy),
        }
    }

    pub fn deal(&mut self) {
        self.current =
            (0..CODE_LENGTH).map(|_| char::from(self.random.pick(CODE_CHARACTERS))).collect::<String>().into();
    }

    /// Such as "seed k7m2x".
    pub fn describe(&self) -> String {
        let whose = if self.today.as_ref() == Some(&self.current) { "today's " } else { "" };
        format!("{whose}seed {}", shortened(&self.current, 32))
    }
}
