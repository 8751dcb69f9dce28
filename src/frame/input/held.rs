//! Turns presses and releases into the keys that each step sees.

use super::key_or_button::{KeyOrButton, KeySet};
use super::{Action, Keymap};
use std::collections::VecDeque;
use std::time::Duration;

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

/// A press or a release.
#[derive(Debug)]
struct KeyChange {
    arrived: Duration,
    /// The keys that are down after it, and the one that it pressed, if any.
    held: KeySet,
    pressed: KeySet,
}

#[derive(Debug, Default)]
pub struct HeldKeys {
    /// The keys that are down after the newest event.
    pub held: KeySet,
    /// The keys that the last step saw as down.
    held_in_steps: KeySet,
    /// What no step has seen yet. A tap shorter than a step would otherwise be lost.
    unseen: VecDeque<KeyChange>,
}

impl HeldKeys {
    /// Returns false if the key was down already.
    pub fn press(&mut self, key: KeyOrButton, arrived: Duration) -> bool {
        let fresh = !self.held.contains(key);
        if fresh {
            self.held = self.held.union(KeySet::of(key));
            self.unseen.push_back(KeyChange { arrived, held: self.held, pressed: KeySet::of(key) });
        }
        fresh
    }

    pub fn release(&mut self, key: KeyOrButton, arrived: Duration) {
        self.held = self.held.without(key);
        self.unseen.push_back(KeyChange { arrived, held: self.held, pressed: KeySet::default() });
    }

    pub fn has_taps(&self) -> bool {
        self.unseen.iter().any(|change| change.pressed != KeySet::default())
    }

    pub fn forget_taps(&mut self) {
        self.unseen.clear();
        self.held_in_steps = self.held;
    }

    /// The input for the next step, which uses up what arrived `before` that time.
    pub fn take<'a>(&mut self, before: Duration, keymap: &'a Keymap) -> Input<'a> {
        let due = self.unseen.iter().take_while(|change| change.arrived < before).count();
        let mut pressed = KeySet::default();
        for change in self.unseen.drain(..due) {
            self.held_in_steps = change.held;
            pressed = pressed.union(change.pressed);
        }
        Input { held: self.held_in_steps, pressed, keymap }
    }
}
