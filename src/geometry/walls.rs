//! The broad phase of collision: a tree of boxes around walls that stand still.
//!
//! It only chooses which walls get the exact test. It never leaves out one that could be hit first,
//! so every result is the same, to the last bit, as testing them all.

use super::{Bounds, Segment, edges_of};
use glam::DVec2;
use std::ops::Range;

/// With this few walls in a box, testing them is quicker than splitting it again.
const LEAF_WALLS: usize = 4;
/// Boxes are this many units too large, which is far more than any rounding error.
const MARGIN: f64 = 0.05;

#[derive(Debug, Default)]
pub struct Walls {
    segments: Vec<Segment>,
    /// Places in `segments`, ordered so that each node's walls are together.
    order: Vec<usize>,
    /// Children come before their parent, so the root is last.
    nodes: Vec<Node>,
}

#[derive(Debug)]
struct Node {
    low: DVec2,
    high: DVec2,
    content: Content,
}

#[derive(Debug)]
enum Content {
    Children([usize; 2]),
    /// Places in `order`.
    Walls(Range<usize>),
}

/// A circle of radius `reach` that moves from `start` by `motion` in one step.
#[derive(Clone, Copy)]
pub struct Probe {
    pub start: DVec2,
    pub motion: DVec2,
    pub reach: f64,
}

/// The earliest of the contacts seen so far.
struct Earliest<T> {
    time: f64,
    wall: usize,
    contact: Option<T>,
}

impl Walls {
    pub fn new(segments: Vec<Segment>) -> Self {
        let mut walls = Self { order: (0..segments.len()).collect(), segments, nodes: Vec::new() };
        if !walls.segments.is_empty() {
            walls.add_node(0..walls.segments.len());
        }
        walls
    }

    /// These walls, followed by the edges of a field of this size.
    pub fn with_edges_of(&self, size: DVec2) -> Self {
        Self::new([&self.segments[..], &edges_of(size)].concat())
    }

    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    /// The earliest contact that `test` finds with a wall near the probe's path. `test` gives the
    /// time of a contact as a share of the step. Of two at the same time, the earlier wall's counts.
    pub fn first_contact<T>(&self, probe: Probe, mut test: impl FnMut(Segment) -> Option<(f64, T)>) -> Option<T> {
        let root = self.nodes.last()?;
        root.entry_time(probe)?;
        let mut earliest = Earliest { time: 1.0, wall: usize::MAX, contact: None };
        self.search(root, probe, &mut test, &mut earliest);
        earliest.contact
    }

    /// Visits every wall that reaches into `bounds`, and some that are near, each with its place.
    pub fn visit_near(&self, bounds: Bounds, mut visit: impl FnMut(usize, Segment)) {
        if let Some(root) = self.nodes.last() {
            self.visit_below(root, bounds, &mut visit);
        }
    }

    fn visit_below(&self, node: &Node, bounds: Bounds, visit: &mut impl FnMut(usize, Segment)) {
        match &node.content {
            _ if !bounds.overlaps(Bounds { low: node.low, high: node.high }) => {}
            Content::Walls(places) => {
                self.order[places.clone()].iter().for_each(|&wall| visit(wall, self.segments[wall]))
            }
            Content::Children(children) => {
                children.iter().for_each(|&child| self.visit_below(&self.nodes[child], bounds, visit))
            }
        }
    }

    fn search<T>(
        &self,
        node: &Node,
        probe: Probe,
        test: &mut impl FnMut(Segment) -> Option<(f64, T)>,
        earliest: &mut Earliest<T>,
    ) {
        match &node.content {
            Content::Walls(places) => {
                for &wall in &self.order[places.clone()] {
                    if let Some((time, contact)) = test(self.segments[wall])
                        && (time, wall) < (earliest.time, earliest.wall)
                    {
                        *earliest = Earliest { time, wall, contact: Some(contact) };
                    }
                }
            }
            Content::Children(children) => {
                let entered = |child: usize| (self.nodes[child].entry_time(probe).unwrap_or(f64::INFINITY), child);
                let [first, second] = children.map(entered);
                // The nearer box goes first, because a contact there often rules the other out.
                let nearest_first = if second.0 < first.0 { [second, first] } else { [first, second] };
                for (entry_time, child) in nearest_first {
                    if entry_time <= earliest.time {
                        self.search(&self.nodes[child], probe, test, earliest);
                    }
                }
            }
        }
    }

    /// Adds the node for these places in `order`, and those below it. Gives its number.
    fn add_node(&mut self, places: Range<usize>) -> usize {
        let (mut low, mut high) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
        for &wall in &self.order[places.clone()] {
            let Segment { a, b, radius } = self.segments[wall];
            low = low.min(a.min(b) - radius - MARGIN);
            high = high.max(a.max(b) + radius + MARGIN);
        }
        let content = if places.len() <= LEAF_WALLS {
            Content::Walls(places)
        } else {
            let longer_axis = (high - low).max_position();
            let position = |wall: &usize| (self.segments[*wall].a + self.segments[*wall].b)[longer_axis];
            self.order[places.clone()].sort_by(|one, other| position(one).total_cmp(&position(other)));
            let middle = places.start.midpoint(places.end);
            Content::Children([self.add_node(places.start..middle), self.add_node(middle..places.end)])
        };
        self.nodes.push(Node { low, high, content });
        self.nodes.len() - 1
    }
}

impl Node {
    /// When, as a share of the step, the probe may first reach into this box.
    fn entry_time(&self, probe: Probe) -> Option<f64> {
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        for axis in 0..2 {
            let to_low_side = self.low[axis] - probe.reach - probe.start[axis];
            let to_high_side = self.high[axis] + probe.reach - probe.start[axis];
            if probe.motion[axis] != 0.0 {
                let (at_low_side, at_high_side) = (to_low_side / probe.motion[axis], to_high_side / probe.motion[axis]);
                enters = enters.max(at_low_side.min(at_high_side));
                leaves = leaves.min(at_low_side.max(at_high_side));
            } else if to_low_side > 0.0 || to_high_side < 0.0 {
                return None;
            }
        }
        (enters <= leaves).then_some(enters)
    }
}
