//! Actions, which keys are bound to, and the tables that turn them into commands.

use super::{Key, KeyOrButton, PadButton};

/// Something that a key does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    pub(crate) name: &'static str,
    /// The default keys. Few actions have a second one.
    keys: [Option<Key>; 2],
    pub(crate) pad: Option<PadButton>,
    /// Its key is pressed together with Ctrl or Cmd. A letter is then the one that is printed on the key.
    pub(crate) is_shortcut: bool,
}

impl Action {
    /// An action with a name of its own, and the key that does it.
    pub const fn new(name: &'static str, key: Key) -> Self {
        Self { name, keys: [Some(key), None], pad: None, is_shortcut: false }
    }

    pub(crate) const fn shortcut(name: &'static str, key: Key) -> Self {
        Self { is_shortcut: true, ..Self::new(name, key) }
    }

    pub(crate) const fn pad_only(name: &'static str, button: PadButton) -> Self {
        Self { name, keys: [None; 2], pad: Some(button), is_shortcut: false }
    }

    pub(crate) const fn or_key(self, second: Key) -> Self {
        Self { keys: [self.keys[0], Some(second)], ..self }
    }

    pub(crate) fn default_keys(self) -> impl Iterator<Item = Key> {
        self.keys.into_iter().flatten()
    }

    pub(crate) fn has_by_default(self, input: KeyOrButton) -> bool {
        match input {
            KeyOrButton::Key(key) => self.keys.contains(&Some(key)),
            KeyOrButton::Pad(button) => self.pad == Some(button),
        }
    }

    /// Where two actions of a screen have one button, the first among its controls gets it.
    pub(crate) const fn on_pad(self, button: PadButton) -> Self {
        Self { pad: Some(button), ..self }
    }
}

/// Actions that belong together, such as four directions: one row of the help.
#[derive(Clone, Copy, Debug)]
pub struct Control {
    pub(crate) actions: &'static [Action],
    pub(crate) help: &'static str,
    pub(crate) hint: Option<&'static str>,
    pub(crate) repeats: bool,
}

impl Control {
    /// `help` says what the actions do.
    pub const fn new(actions: &'static [Action], help: &'static str) -> Self {
        Self { actions, help, hint: None, repeats: false }
    }

    /// Puts it on the hint line too, under a word or two.
    pub const fn hinted(self, hint: &'static str) -> Self {
        Self { hint: Some(hint), ..self }
    }

    /// Makes a held key trigger its action again and again.
    pub(crate) const fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    pub(crate) const fn unhinted(self) -> Self {
        Self { hint: None, ..self }
    }

    /// Binds one command to each of the actions, in the same order.
    pub(crate) const fn does<Command>(self, commands: &'static [Command]) -> Binding<Command> {
        assert!(commands.len() == self.actions.len());
        Binding { control: self, commands }
    }

    /// Binds no commands. This is for keys that the steps or the widgets read by themselves.
    pub(crate) const fn held<Command>(self) -> Binding<Command> {
        Binding { control: self, commands: &[] }
    }
}

/// A control, and the command that each of its actions stands for. A screen has a table of these,
/// from which come its keys, its hints, its help and its lines in the settings file.
#[derive(Clone, Copy)]
pub struct Binding<Command: 'static> {
    pub control: Control,
    pub commands: &'static [Command],
}

pub fn controls_of<Command>(bindings: &[Binding<Command>]) -> Vec<Control> {
    bindings.iter().map(|binding| binding.control).collect()
}

pub fn command_for<Command: Copy>(action: Action, bindings: &[Binding<Command>]) -> Option<Command> {
    let mut pairs = bindings.iter().flat_map(|binding| binding.control.actions.iter().zip(binding.commands));
    pairs.find(|(bound, _)| **bound == action).map(|(_, command)| *command)
}
