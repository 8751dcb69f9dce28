//! The lines `check SUM CRC` and `end SUM CRC`, which vouch for the world and for the text before them.

use super::{GIVEN_UP, MAGIC, ReplayVersion};
use crc32fast::Hasher;

#[derive(Clone, Copy)]
pub struct Seal {
    pub is_end: bool,
    /// The checksum of the world's state.
    pub checksum: u64,
    pub crc: u32,
}

impl Seal {
    /// Returns the seal for the text that `crc` has hashed so far, and adds the seal itself to `crc` too.
    pub fn new(is_end: bool, checksum: u64, crc: &mut Hasher) -> Self {
        let unsealed = Self { is_end, checksum, crc: 0 };
        crc.update(unsealed.before_crc().as_bytes());
        Self { crc: crc.clone().finalize(), ..unsealed }
    }

    /// Text after the CRC is ignored, such as the closing backticks of a replay that was pasted from a chat.
    pub fn parse(line: &str) -> Option<Self> {
        let mut words = line.split_whitespace();
        let is_end = words.next().filter(|word| ["check", "end"].contains(word))? == "end";
        let checksum = u64::from_str_radix(words.next().filter(|digits| digits.len() == 16)?, 16).ok()?;
        let crc = u32::from_str_radix(words.next()?.get(..8)?, 16).ok()?;
        Some(Self { is_end, checksum, crc })
    }

    /// Whether it is the seal for the text that `crc` has taken in.
    pub fn holds_after(self, crc: &mut Hasher) -> bool {
        Self::new(self.is_end, self.checksum, crc).crc == self.crc
    }

    pub fn line(self) -> String {
        format!("{}{:08x}\n", self.before_crc(), self.crc)
    }

    fn before_crc(self) -> String {
        format!("{} {:016x} ", if self.is_end { "end" } else { "check" }, self.checksum)
    }
}

/// The text of a replay that ends at its last checksum, marked as given up. `None` if it has no checksum.
pub fn given_up(text: &str) -> Option<String> {
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let (end, last_seal) =
        lines.iter().enumerate().rev().find_map(|(index, line)| Some((index, Seal::parse(line)?)))?;
    // A killed game of an older release may have left a version that has no marks. So the heading is replaced, and
    // every CRC is computed again.
    let (heading, mark) = (format!("{MAGIC}{}\n", ReplayVersion::NEWEST.number()), format!("mark {GIVEN_UP}\n"));
    let (mut result, mut crc) = (String::new(), Hasher::new());
    for line in [heading.as_str()].into_iter().chain(lines[..end].iter().copied().skip(1)).chain([mark.as_str()]) {
        if let Some(seal) = Seal::parse(line) {
            result += &Seal::new(seal.is_end, seal.checksum, &mut crc).line();
        } else {
            crc.update(line.as_bytes());
            result += line;
        }
    }
    Some(result + &Seal::new(true, last_seal.checksum, &mut crc).line())
}
