//! A disc's coverage of the pixels around it, at each eighth of a pixel.

/// Positions within a pixel, along each axis. The centre is then at most 1/16 pixel off on each.
pub const OFFSETS: usize = 8;
/// The weight of a pixel that is wholly covered.
const FULL: f32 = i16::MAX as f32;

/// How much of a pixel is covered. It stands twice, once for each half of the pixel in a vector.
pub type Weight = [i16; 2];

/// Rows of zeros around each stamp, so that a tiny one can be read from above or below its own rows.
const GAP: usize = 3;

/// The row of the weights at which the stamp for `offset` starts.
#[inline(always)]
pub fn first_row(offset: usize, side: usize) -> usize {
    GAP + offset * (side + GAP)
}

#[derive(Default)]
pub struct Stamps {
    radius: f64,
    /// Rows in a stamp, and the columns that are in use.
    pub side: usize,
    /// Columns with padding, for whole vectors: 4, or a multiple of 8.
    pub stride: usize,
    /// Rows of `stride` weights. See [`first_row`].
    pub weights: Vec<Weight>,
    /// Running sums over the disc drawn `OFFSETS` times as large.
    sums: Vec<f32>,
}

impl Stamps {
    /// From a stamp's corner to the disc's centre along either axis, in offsets.
    pub fn centre(&self) -> f64 {
        self.radius * OFFSETS as f64 + 0.5
    }

    /// Whether a row is no more than the four pixels of the narrowest vector.
    pub fn is_tiny(&self) -> bool {
        self.side <= 4
    }

    pub fn prepare(&mut self, radius: f64) {
        if radius == self.radius && self.side > 0 {
            return;
        }
        self.radius = radius;
        self.side = (2.0 * radius + 1.0).ceil() as usize;
        self.stride = if self.is_tiny() { 4 } else { self.side.next_multiple_of(8) };

        // A pixel's coverage is the sum of a block of the large disc's cells, and each offset only
        // shifts the blocks. With running sums, a block costs four look-ups.
        let (edge, centre) = (self.side * OFFSETS + 1, self.centre() as f32);
        self.sums.clear();
        self.sums.resize(edge * edge, 0.0);
        for y in 1..edge {
            let mut row = 0.0;
            for x in 1..edge {
                let (dx, dy) = (x as f32 - 0.5 - centre, y as f32 - 0.5 - centre);
                row += (centre - (dx * dx + dy * dy).sqrt()).clamp(0.0, 1.0);
                self.sums[y * edge + x] = self.sums[(y - 1) * edge + x] + row;
            }
        }
        self.weights.clear();
        self.weights.resize(GAP * self.stride, [0; 2]);
        for (offset_y, offset_x) in (0..OFFSETS * OFFSETS).map(|offset| (offset / OFFSETS, offset % OFFSETS)) {
            let sum = |x: usize, y: usize| {
                self.sums[(y * OFFSETS).saturating_sub(offset_y) * edge + (x * OFFSETS).saturating_sub(offset_x)]
            };
            for y in 0..self.side {
                let block = |x| (sum(x + 1, y + 1) - sum(x, y + 1)) - (sum(x + 1, y) - sum(x, y));
                let weight = |x| (block(x) / (OFFSETS * OFFSETS) as f32 * FULL).round().clamp(0.0, FULL) as i16;
                self.weights.extend((0..self.stride).map(|x| [if x < self.side { weight(x) } else { 0 }; 2]));
            }
            self.weights.resize(self.weights.len() + GAP * self.stride, [0; 2]);
        }
    }
}
