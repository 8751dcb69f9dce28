//! Which keys do each action.

use super::key::KeySet;
use super::key_labels::KeyLabels;
use super::{Action, Control, Key};

#[derive(Clone, Debug, Default)]
pub struct Keymap {
    /// Actions that are not listed keep their default keys.
    changed: Vec<(Action, Vec<Key>)>,
    pub(super) labels: KeyLabels,
}

impl Keymap {
    /// From now on exactly these keys do `action`. There may be none.
    pub fn bind(&mut self, action: Action, keys: Vec<Key>) {
        self.changed.retain(|(other, _)| *other != action);
        self.changed.push((action, keys));
    }

    pub fn keys(&self, action: Action) -> impl Iterator<Item = Key> {
        let changed = self.changed.iter().find(|(other, _)| *other == action).map(|(_, keys)| keys);
        let defaults = action.default_keys().filter(move |_| changed.is_none());
        changed.into_iter().flatten().copied().chain(defaults)
    }

    /// Whether the player has given `key` to any action, in any scene.
    pub(super) fn is_bound_by_player(&self, key: Key) -> bool {
        self.changed.iter().any(|(_, keys)| keys.contains(&key))
    }

    /// Whether any key of `action` is in `keys`.
    pub(super) fn is_among(&self, action: Action, keys: KeySet) -> bool {
        self.keys(action).any(|key| keys.contains(key))
    }

    /// The first action among `controls` that `key` does.
    pub fn action(&self, key: Key, controls: &[Control]) -> Option<Action> {
        let mut actions = controls.iter().flat_map(|control| control.actions).copied();
        actions.find(|&action| self.keys(action).any(|bound| bound == key))
    }

    /// The first key of each of these actions, as the screen shows them.
    pub fn label(&self, actions: &[Action]) -> String {
        let labels: Vec<_> =
            actions.iter().filter_map(|&action| self.keys(action).next()).map(|key| self.labels.of(key)).collect();
        labels.join(" ")
    }
}
