//! Decides which keys and buttons each action has. `settings.toml` wins over the choices that the player has made in
//! the game, and both take their keys from any default.

use crate::frame::{Action, Key, KeyOrButton, Keymap, PadButton};

/// The menus need these actions, so no choice may leave one of them with nothing to press.
const NEEDED_IN_MENUS: [&str; 6] = ["left", "up", "down", "right", "choose", "quit"];

/// Actions of earlier releases, each with its default key and the action that has replaced it.
const OLD_ACTIONS: [(&str, Key, &str); 2] =
    [("watch", Key::Enter, "watch-run"), ("next-lesson-too", Key::Right, "next-lesson")];

/// A preset that puts all of the ship under the left hand, and moves whatever had those keys.
#[rustfmt::skip]
const LEFT_HAND: [(&str, Key); 18] = {
    use Key::*;
    [
        ("up", W), ("left", A), ("down", S), ("right", D), ("rotate-anticlockwise", Q), ("rotate-clockwise", E),
        ("grow", R), ("shrink", F), ("skew-x-up", Z), ("skew-x-down", X), ("skew-y-down", C), ("skew-y-up", V),
        ("retry", T), ("choose", G), ("vsync", F5), ("strategy", F6), ("frame-cap", F7), ("timing-panel", F8),
    ]
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Keyboard,
    Gamepad,
}

impl Device {
    pub const ALL: [Self; 2] = [Self::Keyboard, Self::Gamepad];

    pub fn of(input: KeyOrButton) -> Self {
        if let KeyOrButton::Key(_) = input { Self::Keyboard } else { Self::Gamepad }
    }

    /// The start of the names of this device's lines in the saved settings.
    fn prefix(self) -> &'static str {
        if self == Self::Keyboard { "key-" } else { "button-" }
    }
}

/// What happens to the actions that already have the key which the player chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnConflict {
    /// They get the key that the chosen action had.
    Swap,
    /// They are left with no key.
    Take,
}

/// Exactly these inputs of one device trigger an action.
#[derive(Clone)]
struct Choice {
    action: Action,
    device: Device,
    inputs: Vec<KeyOrButton>,
}

#[derive(Clone, Default)]
pub struct KeyChoices {
    /// Each list holds actions that are in use at the same time, and so must not share a key.
    scenes: Vec<Vec<Action>>,
    /// The lines of `settings.toml`.
    fixed: Vec<Choice>,
    chosen: Vec<Choice>,
}

impl KeyChoices {
    pub fn new(scenes: Vec<Vec<Action>>) -> Self {
        Self { scenes, ..Self::default() }
    }

    /// Whether two actions cannot both have `input`. Those that share it by default are meant to.
    fn conflict(&self, one: Action, other: Action, input: KeyOrButton) -> bool {
        let differ_by_control = one.is_shortcut != other.is_shortcut && Device::of(input) == Device::Keyboard;
        let is_meant = one == other || differ_by_control || (one.has_by_default(input) && other.has_by_default(input));
        !is_meant && self.scenes.iter().any(|scene| scene.contains(&one) && scene.contains(&other))
    }

    /// The first of these `choices` that keeps `action` from having `input`.
    fn holder(&self, choices: &[Choice], action: Action, input: KeyOrButton) -> Option<Action> {
        let mut holders = choices.iter().filter(|choice| choice.inputs.contains(&input)).map(|choice| choice.action);
        holders.find(|&holder| self.conflict(holder, action, input))
    }

    pub fn keymap(&self) -> Keymap {
        let defaults =
            self.actions().into_iter().flat_map(|action| Device::ALL.map(|device| default_of(action, device)));
        let (mut keymap, mut accepted) = (Keymap::default(), Vec::<Choice>::new());
        for mut choice in self.fixed.iter().chain(&self.chosen).cloned().chain(defaults) {
            let Choice { action, device, .. } = choice;
            choice.inputs.retain(|&input| self.holder(&accepted, action, input).is_none());
            if accepted.iter().all(|other| (other.action, other.device) != (action, device)) {
                accepted.push(choice);
            }
        }
        for action in self.actions() {
            let choices = accepted.iter().filter(|choice| choice.action == action);
            keymap.bind(action, choices.flat_map(|choice| choice.inputs.clone()).collect());
        }
        let changed_in_game = self.chosen.iter().map(|choice| choice.action);
        keymap.with_fallback = changed_in_game.filter(|action| NEEDED_IN_MENUS.contains(&action.name)).collect();
        keymap
    }

    /// Every action, once.
    fn actions(&self) -> Vec<Action> {
        let mut names = std::collections::HashSet::new();
        self.scenes.iter().flatten().copied().filter(|action| names.insert(action.name)).collect()
    }

    fn action_named(&self, name: &str) -> Option<Action> {
        let name = OLD_ACTIONS.iter().find(|(old, ..)| *old == name).map_or(name, |&(.., new)| new);
        self.scenes.iter().flatten().copied().find(|action| action.name == name)
    }

    /// Adds a line of the `[keys]` table of `settings.toml`. It is refused if it conflicts with an earlier line.
    pub fn fix(&mut self, name: &str, keys: Vec<Key>) -> Result<(), String> {
        let action = self.action_named(name).ok_or("unknown action; `deltaship settings` lists them")?;
        let mut inputs: Vec<_> = keys.iter().copied().map(KeyOrButton::Key).collect();
        let default = default_of(action, Device::Keyboard).inputs;
        // `deltaship settings` prints every default, so a line that still says the same is no choice of the player's.
        let is_old_default = OLD_ACTIONS.iter().any(|&(old, key, _)| old == name && keys == [key]);
        if is_old_default || inputs == default || matches!(inputs[..], [only] if action.has_by_default(only)) {
            return Ok(());
        }
        if let Some((key, other)) =
            keys.iter().find_map(|&key| Some((key, self.holder(&self.fixed, action, key.into())?)))
        {
            return Err(format!("{} is bound to both {name} and {} on one screen", key.name(), other.name));
        }
        // A line with an old name adds its keys to those of the action that has replaced it.
        let earlier = self.fixed.extract_if(.., |choice| choice.action == action).next().map(|choice| choice.inputs);
        inputs.extend(earlier.or((name != action.name).then_some(default)).unwrap_or_default());
        self.fixed.push(Choice { action, device: Device::Keyboard, inputs });
        Ok(())
    }

    /// Whether `settings.toml` decides this action's inputs on a device.
    pub fn is_fixed(&self, action: Action, device: Device) -> bool {
        self.fixed.iter().any(|choice| (choice.action, choice.device) == (action, device))
    }

    /// The other actions that `input` triggers on any screen that has `action`.
    pub fn conflicts(&self, action: Action, input: KeyOrButton) -> Vec<Action> {
        let keymap = self.keymap();
        let has_input = |&other: &Action| keymap.keys_and_buttons(other).any(|its| its == input);
        self.actions().into_iter().filter(has_input).filter(|&other| self.conflict(other, action, input)).collect()
    }

    fn choose(&mut self, action: Action, device: Device, input: Option<KeyOrButton>) {
        self.chosen.retain(|choice| (choice.action, choice.device) != (action, device));
        let inputs = Vec::from_iter(input);
        if inputs != default_of(action, device).inputs {
            self.chosen.push(Choice { action, device, inputs });
        }
    }

    /// The choices once `action` has `input`, or the reason why it cannot have that.
    pub fn with(&self, action: Action, input: KeyOrButton, on_conflict: OnConflict) -> Result<Self, String> {
        let (device, mut changed) = (Device::of(input), self.clone());
        let others = self.conflicts(action, input);
        if let Some(fixed) = [action].iter().chain(&others).find(|&&fixed| self.is_fixed(fixed, device)) {
            return Err(format!("{} is set in settings.toml, which wins", fixed.name));
        }
        let old = self.keymap().keys_and_buttons(action).find(|&old| Device::of(old) == device);
        changed.choose(action, device, Some(input));
        for other in others {
            let given = old.filter(|&old| on_conflict == OnConflict::Swap && changed.conflicts(other, old).is_empty());
            if given.is_none() && NEEDED_IN_MENUS.contains(&other.name) {
                return Err(format!("the menus need {}, which would have nothing left", other.name));
            } else if given.is_none() && on_conflict == OnConflict::Swap {
                return Err(format!("{} cannot have the old one", other.name));
            }
            changed.choose(other, device, given);
        }
        Ok(changed)
    }

    pub fn is_chosen(&self, action: Action) -> bool {
        self.chosen.iter().any(|choice| choice.action == action)
    }

    /// Whether the player has changed any key or button in the game.
    pub fn has_choices(&self) -> bool {
        !self.chosen.is_empty()
    }

    /// The choices once `action` has its default on `device` again. An action that has taken that default meanwhile
    /// goes back to its own, and so on.
    pub fn with_default_for(&self, action: Action, device: Device) -> Self {
        let (mut changed, mut to_reset) = (self.clone(), vec![action]);
        while let Some(action) = to_reset.pop() {
            changed.chosen.retain(|choice| (choice.action, choice.device) != (action, device));
            let defaults = default_of(action, device).inputs;
            to_reset.extend(defaults.into_iter().filter_map(|input| self.holder(&changed.chosen, action, input)));
        }
        // An action that was left with nothing when its key was taken gets that key back.
        let freed = self.chosen.iter().filter(|choice| choice.action == action).flat_map(|choice| &choice.inputs);
        changed
            .chosen
            .retain(|it| !it.inputs.is_empty() || !freed.clone().any(|&input| it.action.has_by_default(input)));
        changed
    }

    pub fn go_back_to_defaults(&mut self) {
        self.chosen.clear();
    }

    /// Replaces the chosen keys with the preset for the left hand. The gamepad's buttons stay as they are.
    pub fn choose_left_hand(&mut self) {
        self.chosen.retain(|choice| choice.device == Device::Gamepad);
        for (name, key) in LEFT_HAND {
            self.action_named(name).inspect(|&action| self.choose(action, Device::Keyboard, Some(key.into())));
        }
    }

    /// Reads a line of the saved settings, if it is one for a key or a button. An empty value means none.
    pub fn read_saved_line(&mut self, name: &str, value: &toml::Value) -> Result<(), String> {
        let owner = |device: Device| Some((self.action_named(name.strip_prefix(device.prefix())?)?, device));
        let Some((action, device)) = Device::ALL.into_iter().find_map(owner) else { return Ok(()) };
        let text = value.as_str().map_or_else(|| value.to_string(), String::from);
        let input = match device {
            Device::Keyboard => Key::named(&text).map(KeyOrButton::Key),
            Device::Gamepad => PadButton::named(&text).map(KeyOrButton::Pad),
        };
        match input {
            None if !text.is_empty() => return Err("there is no such key or button".into()),
            // An old action that has lost its key says nothing about the action that has replaced it.
            None if !name.ends_with(action.name) => {}
            _ => self.choose(action, device, input),
        }
        Ok(())
    }

    /// The name and the value of each line for the saved settings.
    pub fn saved_lines(&self) -> Vec<(String, String)> {
        let value = |choice: &Choice| match choice.inputs.first() {
            Some(KeyOrButton::Key(key)) => key.name().into(),
            Some(KeyOrButton::Pad(button)) => button.name(),
            None => String::new(),
        };
        self.chosen
            .iter()
            .map(|choice| (format!("{}{}", choice.device.prefix(), choice.action.name), value(choice)))
            .collect()
    }

    /// The name that a line of the saved settings has today, which differs if it names an old action.
    pub fn current_name_of_line(name: &str) -> String {
        let renamed = OLD_ACTIONS.iter().find_map(|(old, _, new)| Some(format!("{}{new}", name.strip_suffix(old)?)));
        renamed.unwrap_or(name.into())
    }
}

fn default_of(action: Action, device: Device) -> Choice {
    let inputs = Keymap::default().keys_and_buttons(action).filter(|&input| Device::of(input) == device).collect();
    Choice { action, device, inputs }
}
