//! What the game remembers from one visit to the next, besides settings. Each has a line in the saved settings.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Memory {
    AssistsOffered,
    /// The folder that the file browser showed last.
    BrowserFolder,
    /// The folder in which the player last looked for a song.
    MusicFolder,
    /// The name that friends see on the player's ghost.
    AuthorName,
    /// The last date on which the daily challenge was played, and how many days in a row ended with it.
    LastDaily,
    DailyStreak,
    Difficulty,
    /// The names of the lessons that the player has had or skipped, with spaces between them.
    Lessons,
}

impl Memory {
    pub(super) const ALL: [Self; 8] = [
        Self::AssistsOffered,
        Self::BrowserFolder,
        Self::MusicFolder,
        Self::AuthorName,
        Self::LastDaily,
        Self::DailyStreak,
        Self::Difficulty,
        Self::Lessons,
    ];

    pub(super) fn line_name(self) -> &'static str {
        match self {
            Self::AssistsOffered => "assists-offered",
            Self::BrowserFolder => "browser-folder",
            Self::MusicFolder => "music-folder",
            Self::AuthorName => "author-name",
            Self::LastDaily => "last-daily",
            Self::DailyStreak => "daily-streak",
            Self::Difficulty => "last-difficulty",
            Self::Lessons => "lessons",
        }
    }
}
