//! From key events to what each step sees.

use super::key::KeySet;
use super::{Action, Key, Keymap};

/// The keys that act on one step.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    keys: KeySet,
    keymap: &'a Keymap,
}

impl Input<'_> {
    /// Whether the action's key is down, or was tapped since the previous step.
    pub fn held(&self, action: Action) -> bool {
        self.keys.contains(self.keymap.key(action))
    }
}

#[derive(Debug, Default)]
pub(super) struct HeldKeys {
    held: KeySet,
    /// Pressed since the last step. A tap shorter than a step would otherwise be lost.
    tapped: KeySet,
}

impl HeldKeys {
    /// False if the key was down already.
    pub fn press(&mut self, key: Key) -> bool {
        let fresh = !self.held.contains(key);
        if fresh {
            self.held.set(key, true);
            self.tapped.set(key, true);
        }
        fresh
    }

    pub fn is_down(&self, key: Key) -> bool {
        self.held.contains(key)
    }

    pub fn release(&mut self, key: Key) {
        self.held.set(key, false);
    }

    pub fn forget_taps(&mut self) {
        self.tapped = KeySet::default();
    }

    /// The input for the next step, which uses up the taps.
    pub fn take<'a>(&mut self, keymap: &'a Keymap) -> Input<'a> {
        let keys = self.held.union(self.tapped);
        self.forget_taps();
        Input { keys, keymap }
    }
}
