//! From presses and releases to what each step sees.

use super::switch::{Switch, SwitchSet};
use super::{Action, Keymap};
use crate::time::Latch;

/// The keys that act on one step.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    held: SwitchSet,
    pressed: SwitchSet,
    keymap: &'a Keymap,
}

impl Input<'_> {
    /// Whether the action's key is down, or was tapped since the previous step.
    pub fn held(&self, action: Action) -> bool {
        self.keymap.is_among(action, self.held.union(self.pressed))
    }

    /// Whether the action's key went down since the previous step. Exactly one step sees each press.
    pub fn pressed(&self, action: Action) -> bool {
        self.keymap.is_among(action, self.pressed)
    }
}

#[derive(Debug, Default)]
pub(super) struct HeldKeys {
    pub held: SwitchSet,
    /// Pressed since the last step. A tap shorter than a step would otherwise be lost.
    pressed: Latch<SwitchSet>,
}

impl HeldKeys {
    /// False if it was down already.
    pub fn press(&mut self, switch: Switch) -> bool {
        let fresh = !self.held.contains(switch);
        if fresh {
            self.held |= SwitchSet::of(switch);
            self.pressed.record(SwitchSet::of(switch));
        }
        fresh
    }

    pub fn release(&mut self, switch: Switch) {
        self.held = self.held.without(switch);
    }

    pub fn has_taps(&self) -> bool {
        self.pressed.clone().take() != SwitchSet::default()
    }

    pub fn forget_taps(&mut self) {
        self.pressed.take();
    }

    /// The input for the next step, which uses up the taps.
    pub fn take<'a>(&mut self, keymap: &'a Keymap) -> Input<'a> {
        Input { held: self.held, pressed: self.pressed.take(), keymap }
    }
}
