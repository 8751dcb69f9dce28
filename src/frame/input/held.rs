//! From presses and releases to what each step sees.

use super::key_or_button::{KeyOrButton, KeySet};
use super::{Action, Keymap};
use crate::time::Latch;

/// The keys that act on one step.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    held: KeySet,
    pressed: KeySet,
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
pub struct HeldKeys {
    pub held: KeySet,
    /// Pressed since the last step. A tap shorter than a step would otherwise be lost.
    pressed: Latch<KeySet>,
}

impl HeldKeys {
    /// False if it was down already.
    pub fn press(&mut self, key: KeyOrButton) -> bool {
        let fresh = !self.held.contains(key);
        if fresh {
            self.held |= KeySet::of(key);
            self.pressed.record(KeySet::of(key));
        }
        fresh
    }

    pub fn release(&mut self, key: KeyOrButton) {
        self.held = self.held.without(key);
    }

    pub fn has_taps(&self) -> bool {
        self.pressed.clone().take() != KeySet::default()
    }

    pub fn forget_taps(&mut self) {
        self.pressed.take();
    }

    /// The input for the next step, which uses up the taps.
    pub fn take<'a>(&mut self, keymap: &'a Keymap) -> Input<'a> {
        Input { held: self.held, pressed: self.pressed.take(), keymap }
    }
}
