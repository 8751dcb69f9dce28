//! Which keys and which gamepad button do each action, and what the screen calls them.

use super::key_labels::KeyLabels;
use super::key_or_button::{KeyOrButton, KeySet};
use super::{Action, Control, Key, PadButton};

#[derive(Clone, Debug, Default)]
pub struct Keymap {
    /// Actions that are not listed keep their default keys and button.
    changed: Vec<(Action, Vec<KeyOrButton>)>,
    /// Actions that the menus need. Each still answers to its default key and button wherever those do nothing else.
    pub with_fallback: Vec<Action>,
    pub labels: KeyLabels,
    /// The last press was a gamepad's, so the screen names its buttons.
    pub uses_gamepad: bool,
}

impl Keymap {
    /// From now on exactly these keys and buttons trigger `action`. There may be none.
    pub fn bind(&mut self, action: Action, inputs: Vec<KeyOrButton>) {
        self.changed.retain(|(other, _)| *other != action);
        if inputs.len() != self.keys_and_buttons(action).count() || !inputs.iter().all(|&it| action.has_by_default(it))
        {
            self.changed.push((action, inputs));
        }
    }

    pub fn keys_and_buttons(&self, action: Action) -> impl Iterator<Item = KeyOrButton> {
        let changed = self.changed.iter().find(|(other, _)| *other == action).map(|(_, inputs)| inputs);
        let default = action.default_keys().map(KeyOrButton::Key).chain(action.pad.map(KeyOrButton::Pad));
        changed.into_iter().flatten().copied().chain(default.filter(move |_| changed.is_none()))
    }

    pub fn keys(&self, action: Action) -> impl Iterator<Item = Key> {
        self.keys_and_buttons(action)
            .filter_map(|input| if let KeyOrButton::Key(key) = input { Some(key) } else { None })
    }

    fn button(&self, action: Action) -> Option<PadButton> {
        self.keys_and_buttons(action).find_map(|input| if let KeyOrButton::Pad(pad) = input { Some(pad) } else { None })
    }

    /// The action of [`Self::with_fallback`] among `controls` that has `key` by default.
    pub fn fallback_action(&self, key: KeyOrButton, controls: &[Control]) -> Option<Action> {
        let is_on_screen = |action: &Action| controls.iter().any(|control| control.actions.contains(action));
        self.with_fallback.iter().copied().filter(is_on_screen).find(|action| action.has_by_default(key))
    }

    /// Whether the player has given `key` to any action, in any scene.
    pub fn is_bound_by_player(&self, key: Key) -> bool {
        self.changed.iter().any(|(_, inputs)| inputs.contains(&key.into()))
    }

    /// Whether any key or button of `action` is in `set`.
    pub fn is_among(&self, action: Action, set: KeySet) -> bool {
        self.keys_and_buttons(action).any(|key| set.contains(key))
    }

    /// The first action among `controls` that `key` does.
    pub fn action(&self, key: impl Into<KeyOrButton>, controls: &[Control]) -> Option<Action> {
        let (key, mut actions) = (key.into(), controls.iter().flat_map(|control| control.actions).copied());
        let needs_control = |action: Action| action.is_shortcut && matches!(key, KeyOrButton::Key(_));
        actions.find(|&action| !needs_control(action) && self.keys_and_buttons(action).any(|bound| bound == key))
    }

    /// The first action among `controls` that `key` does together with Ctrl or Cmd.
    pub fn shortcut(&self, key: Key, controls: &[Control]) -> Option<Action> {
        let (key, mut actions) = (self.labels.as_shortcut(key), controls.iter().flat_map(|it| it.actions).copied());
        actions.find(|&action| action.is_shortcut && self.keys(action).any(|bound| bound == key))
    }

    /// What to press for these actions: on the device in use, or else on the keyboard.
    pub fn label(&self, actions: &[Action]) -> String {
        self.label_or_keys(actions, &[])
    }

    /// Like `label`, but leaves out a key that goes to another of the screen's `controls`.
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
        if !self.uses_gamepad {
            return self.key_label(actions, controls);
        }
        let button = |&action: &Action| {
            self.button(action).filter(|&button| self.reaches(KeyOrButton::Pad(button), action, controls))
        };
        PadButton::label(&actions.iter().filter_map(button).collect::<Vec<_>>())
    }

    fn key_label(&self, actions: &[Action], controls: &[Control]) -> String {
        let label = |&action: &Action| {
            let key =
                self.keys(action).find(|&key| action.is_shortcut || self.reaches(key.into(), action, controls))?;
            Some(self.labels.for_action(action, key))
        };
        actions.iter().filter_map(label).collect::<Vec<_>>().join(" ")
    }

    fn reaches(&self, key: KeyOrButton, action: Action, controls: &[Control]) -> bool {
        self.action(key, controls).is_none_or(|first| first == action)
    }
}
