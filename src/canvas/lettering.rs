//! Bold, slanted capitals for titles and scores, drawn as glowing lines.

use super::{Canvas, Color, Glow, TextStyle};
use glam::DVec2;

/// Letters are drawn on a grid that is this many cells high, with this many between two of them.
const HEIGHT: f64 = 6.0;
const SPACING: f64 = 1.9;
/// How far a letter leans to the right for each unit of its height.
const SLANT: f64 = 0.22;

#[derive(Clone, Copy, Debug)]
pub struct Lettering {
    /// The height of a capital, in units.
    pub height: f64,
    glow: Glow,
    /// The share of the line that lies left of the anchor.
    pub align: f64,
}

impl Lettering {
    pub const fn new(height: f64, color: Color) -> Self {
        Self { height, glow: Glow { width: 0.17 * height, color, halo: 0.17 * height, heat: 0.0 }, align: 0.0 }
    }

    /// The same, as a thin tube of neon.
    pub const fn neon(self) -> Self {
        Self { glow: Glow::neon(0.085 * self.height, self.glow.color).with_halo(0.3 * self.height), ..self }
    }

    pub const fn centred(self) -> Self {
        Self { align: 0.5, ..self }
    }

    pub const fn right(self) -> Self {
        Self { align: 1.0, ..self }
    }

    /// The same, made smaller if `text` would be wider than `width`.
    pub fn fitted(self, text: &str, width: f64) -> Self {
        let share = (width / self.width(text)).min(1.0);
        let glow = Glow { width: self.glow.width * share, halo: self.glow.halo * share, ..self.glow };
        Self { height: self.height * share, glow, ..self }
    }

    pub fn width(self, text: &str) -> f64 {
        let cells: Option<f64> = text.chars().map(|character| Some(letter(character)?.width + SPACING)).sum();
        cells.map_or_else(|| self.plain().width(text), |cells| (cells - SPACING) * self.height / HEIGHT)
    }

    /// For text with a character that has no capital here.
    fn plain(self) -> TextStyle {
        TextStyle { align: self.align, ..TextStyle::new(1.35 * self.height, self.glow.color) }
    }
}

impl Canvas<'_> {
    /// Draws one line, with `anchor` halfway up its capitals.
    pub(crate) fn lettering(&mut self, text: &str, anchor: DVec2, style: Lettering) {
        let letters: Option<Vec<_>> = text.chars().map(letter).collect();
        let Some(letters) = letters else { return self.text(text, anchor, style.plain()) };
        #[cfg(test)]
        self.note_text(text, anchor, DVec2::new(style.width(text), style.height), style.align);
        let cell = style.height / HEIGHT;
        let mut left = anchor - DVec2::X * style.width(text) * style.align;
        for letter in letters {
            let place = |&[x, y]: &[u8; 2]| {
                let down = f64::from(y - b'0') - HEIGHT / 2.0;
                left + DVec2::new(f64::from(x - b'0') - SLANT * down, down) * cell
            };
            for line in letter.lines.split(' ') {
                self.beam(line.as_bytes().as_chunks().0.iter().map(place), style.glow);
            }
            left.x += (letter.width + SPACING) * cell;
        }
    }
}

struct Letter {
    /// Lines, with spaces between them. Each pair of digits is a point: cells across, then cells down.
    lines: &'static str,
    width: f64,
}

fn letter(character: char) -> Option<Letter> {
    let lines = match character.to_ascii_uppercase() {
        'A' => "060110304146 0444",
        'B' => "06003041423303 3344453606",
        'C' => "4130100105163645",
        'D' => "06003041453606",
        'E' => "40000646 0333",
        'F' => "400006 0333",
        'G' => "41301001051636454323",
        'H' => "0006 4046 0343",
        'I' => "0006",
        'J' => "4045361605",
        'K' => "0006 401303 1346",
        'L' => "000646",
        'M' => "0600346066",
        'N' => "06004640",
        'O' | '0' => "100105163645413010",
        'P' => "06003041423303",
        'Q' => "100105163645413010 2446",
        'R' => "06003041423303 2346",
        'S' => "413010010213334445361605",
        'T' => "0040 2026",
        'U' => "000516364540",
        'V' => "002640",
        'W' => "0016325660",
        'X' => "0046 4006",
        'Y' => "002340 2326",
        'Z' => "00400646",
        'Δ' => "06306606",
        '1' => "112026 1636",
        '2' => "0110304142050646",
        '3' => "01103041423323 334445361605",
        '4' => "36300444",
        '5' => "400002324345361605",
        '6' => "30100105163645443303",
        '7' => "004016",
        '8' => "13020110304142331304051636454433",
        '9' => "16364541301001021343",
        '.' => "0606",
        ',' => "0607",
        '!' => "0004 0606",
        '+' => "0343 2125",
        '-' | '−' => "0343",
        '%' => "4006 0010110100 3545463635",
        '×' => "0246 4206",
        ' ' => "",
        _ => return None,
    };
    let points = lines.split(' ').flat_map(|line| line.as_bytes().as_chunks::<2>().0);
    let rightmost = points.map(|[x, _]| x - b'0').max().unwrap_or(1);
    // Digits are all as wide, so that a running clock stands still.
    Some(Letter { lines, width: if character.is_ascii_digit() { 4.0 } else { rightmost.into() } })
}
