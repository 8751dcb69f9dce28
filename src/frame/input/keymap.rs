//! Which keys and which gamepad button do each action, and what the screen calls them.

use super::key_labels::KeyLabels;
use super::key_or_button::{KeyOrButton, KeySet};
use super::{Action, Control, Key, PadButton};

#[derive(Clone, Debug, Default)]
pub struct Keymap {
    /// Actions that are not listed keep their default key.
    changed: Vec<(Action, Vec<Key>)>,
    changed_buttons: Vec<(Action, Option<PadButton>)>,
    /// The actions that the player's own file binds. The game's screen for keys leaves them alone.
    pub fixed: Vec<Action>,
    /// Actions that the menus need. Each still answers to its default key and button wherever those do nothing else.
    pub with_a_spare: Vec<Action>,
    pub labels: KeyLabels,
    /// The last press was a gamepad's, so the screen names its buttons.
    pub names_pad: bool,
}

impl Keymap {
    /// From now on exactly these keys do `action`. There may be none.
    pub fn bind(&mut self, action: Action, keys: Vec<Key>) {
        self.changed.retain(|(other, _)| *other != action);
        self.changed.push((action, keys));
    }

    pub fn keys(&self, action: Action) -> impl Iterator<Item = Key> {
        let changed = self.changed.iter().find(|(other, _)| *other == action).map(|(_, keys)| keys);
        let default = changed.is_none().then_some(action.key);
        changed.into_iter().flatten().copied().chain(default)
    }

    pub fn bind_button(&mut self, action: Action, button: Option<PadButton>) {
        self.changed_buttons.retain(|(other, _)| *other != action);
        self.changed_buttons.push((action, button));
    }

    pub fn button(&self, action: Action) -> Option<PadButton> {
        self.changed_buttons.iter().find(|(other, _)| *other == action).map_or(action.pad, |&(_, button)| button)
    }

    pub fn spare_action(&self, key: KeyOrButton, controls: &[Control]) -> Option<Action> {
        let is_on_screen = |action: &Action| controls.iter().any(|control| control.actions.contains(action));
        self.with_a_spare.iter().copied().filter(is_on_screen).find(|action| action.has_by_default(key))
    }

    pub fn keys_and_buttons(&self, action: Action) -> impl Iterator<Item = KeyOrButton> {
        self.keys(action).map(KeyOrButton::Key).chain(self.button(action).map(KeyOrButton::Pad))
    }

    /// Whether the player has given `key` to any action, in any scene.
    pub fn is_bound_by_player(&self, key: Key) -> bool {
        self.changed.iter().any(|(_, keys)| keys.contains(&key))
    }

    /// Whether any key or button of `action` is in `set`.
    pub fn is_among(&self, action: Action, set: KeySet) -> bool {
        self.keys_and_buttons(action).any(|key| set.contains(key))
    }

    /// The first action among `controls` that `key` does.
    pub fn action(&self, key: impl Into<KeyOrButton>, controls: &[Control]) -> Option<Action> {
        let (key, mut actions) = (key.into(), controls.iter().flat_map(|control| control.actions).copied());
        actions.find(|&action| self.keys_and_buttons(action).any(|bound| bound == key))
    }

    /// What to press for these actions: on the device in use, or else on the keyboard.
    pub fn label(&self, actions: &[Action]) -> String {
        self.label_or_keys(actions, &[])
    }

    /// The same, on a screen with these `controls`.
    pub fn label_or_keys(&self, actions: &[Action], controls: &[Control]) -> String {
        let is_on_device = |action: &Action| !self.label_on_screen(&[*action], controls).is_empty();
        if actions.iter().all(is_on_device) {
            return self.label_on_screen(actions, controls);
        }
        let label = |action: &Action| match is_on_device(action) {
            true => self.label_on_screen(&[*action], controls),
            false => self.key_label(&[*action], &[]),
        };
        actions.iter().map(label).filter(|label| !label.is_empty()).collect::<Vec<_>>().join(" ")
    }

    /// What to press for these actions on the device in use. It leaves out what that device lacks,
    /// and what goes to another of the screen's `controls` instead.
    pub fn label_on_screen(&self, actions: &[Action], controls: &[Control]) -> String {
        if !self.names_pad {
            return self.key_label(actions, controls);
        }
        let button = |&action: &Action| {
            self.button(action).filter(|&button| self.reaches(KeyOrButton::Pad(button), action, controls))
        };
        PadButton::label(&actions.iter().filter_map(button).collect::<Vec<_>>())
    }

    fn key_label(&self, actions: &[Action], controls: &[Control]) -> String {
        let key = |&action: &Action| self.keys(action).find(|&key| self.reaches(key.into(), action, controls));
        actions.iter().filter_map(key).map(|key| self.labels.of(key)).collect::<Vec<_>>().join(" ")
    }

    fn reaches(&self, key: KeyOrButton, action: Action, controls: &[Control]) -> bool {
        self.action(key, controls).is_none_or(|first| first == action)
    }
}
