//! The keys and buttons that the player has chosen in the game. They lie over the defaults, and under `settings.toml`.

use crate::frame::{Action, Key, KeyOrButton, Keymap, PadButton};

/// The menus need these, so no choice may leave one with nothing to press.
const FOR_THE_MENUS: [&str; 6] = ["left", "up", "down", "right", "choose", "quit"];

/// All of the ship under the left hand. What had those keys goes elsewhere.
#[rustfmt::skip]
const LEFT_HAND: [(&str, Key); 18] = {
    use Key::*;
    [
        ("up", W), ("left", A), ("down", S), ("right", D),
        ("rotate-anticlockwise", Q), ("rotate-clockwise", E), ("grow", R), ("shrink", F),
        ("skew-x-down", Z), ("skew-x-up", X), ("skew-y-down", C), ("skew-y-up", V),
        ("retry", T), ("choose", G),
        ("vsync", F5), ("strategy", F6), ("frame-cap", F7), ("timing-panel", F8),
    ]
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Keyboard,
    Gamepad,
}

impl Device {
    pub fn of(input: KeyOrButton) -> Self {
        if let KeyOrButton::Key(_) = input { Self::Keyboard } else { Self::Gamepad }
    }

    /// What the names of its lines in the saved settings start with.
    fn prefix(self) -> &'static str {
        if self == Self::Keyboard { "key-" } else { "button-" }
    }
}

/// What becomes of the actions that had the key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Settlement {
    /// They get the one that the chosen action had.
    Swap,
    /// They are left with none.
    Take,
}

#[derive(Clone, Copy)]
struct Choice {
    action: Action,
    device: Device,
    input: Option<KeyOrButton>,
}

#[derive(Clone, Default)]
pub struct KeyChoices {
    /// The defaults, with what `settings.toml` says.
    of_file: Keymap,
    /// The actions that are in use together, and so must not share a key.
    scenes: Vec<Vec<Action>>,
    choices: Vec<Choice>,
}

impl KeyChoices {
    pub fn new(of_file: Keymap, scenes: Vec<Vec<Action>>) -> Self {
        Self { of_file, scenes, choices: Vec::new() }
    }

    pub fn keymap(&self) -> Keymap {
        let mut keymap = self.of_file.clone();
        for &Choice { action, device, input } in &self.choices {
            let is_taken_by_file =
                |input| self.rivals_in(&self.of_file, action, input).iter().any(|&rival| self.is_fixed(rival, device));
            match (device, input) {
                _ if self.is_fixed(action, device) => continue,
                (_, Some(input)) if is_taken_by_file(input) => keymap.bind(action, Vec::new()),
                (_, Some(KeyOrButton::Key(key))) => keymap.bind(action, vec![key]),
                (_, Some(KeyOrButton::Pad(button))) => keymap.bind_button(action, Some(button)),
                (Device::Keyboard, None) => keymap.bind(action, Vec::new()),
                (Device::Gamepad, None) => keymap.bind_button(action, None),
            }
            keymap.with_a_spare.extend(FOR_THE_MENUS.contains(&action.name).then_some(action));
        }
        keymap
    }

    /// Whether `settings.toml` decides it.
    pub fn is_fixed(&self, action: Action, device: Device) -> bool {
        device == Device::Keyboard && self.of_file.fixed.contains(&action)
    }

    /// The other actions that `input` does on some screen that has `action`.
    pub fn rivals(&self, action: Action, input: KeyOrButton) -> Vec<Action> {
        self.rivals_in(&self.keymap(), action, input)
    }

    fn rivals_in(&self, keymap: &Keymap, action: Action, input: KeyOrButton) -> Vec<Action> {
        let mut rivals = Vec::new();
        for &other in self.scenes.iter().filter(|scene| scene.contains(&action)).flatten() {
            // Two actions that the game itself puts on one key are meant to share it.
            let is_meant = other == action || (other.has_by_default(input) && action.has_by_default(input));
            if !is_meant && !rivals.contains(&other) && keymap.keys_and_buttons(other).any(|its| its == input) {
                rivals.push(other);
            }
        }
        rivals
    }

    fn set(&mut self, action: Action, device: Device, input: Option<KeyOrButton>) {
        self.choices.retain(|choice| (choice.action, choice.device) != (action, device));
        let is_as_in_file = self.of_file.keys_and_buttons(action).filter(|&its| Device::of(its) == device).eq(input);
        if !is_as_in_file {
            self.choices.push(Choice { action, device, input });
        }
    }

    /// The choices once `action` has `input`, or why it cannot have that.
    pub fn with(&self, action: Action, input: KeyOrButton, settlement: Settlement) -> Result<Self, String> {
        let (device, keymap, mut changed) = (Device::of(input), self.keymap(), self.clone());
        let rivals = self.rivals_in(&keymap, action, input);
        if let Some(fixed) = [action].iter().chain(&rivals).find(|&&fixed| self.is_fixed(fixed, device)) {
            return Err(format!("{} is set in settings.toml, which wins", fixed.name));
        }
        changed.set(action, device, Some(input));
        let old = keymap
            .keys_and_buttons(action)
            .find(|&old| Device::of(old) == device)
            .filter(|_| settlement == Settlement::Swap);
        for rival in rivals {
            let given = old.filter(|&old| changed.rivals(rival, old).is_empty());
            if given.is_none() && FOR_THE_MENUS.contains(&rival.name) {
                return Err(format!("the menus need {}, which would have nothing left", rival.name));
            } else if given.is_none() && settlement == Settlement::Swap {
                return Err(format!("{} cannot have the old one", rival.name));
            }
            changed.set(rival, device, given);
        }
        Ok(changed)
    }

    pub fn go_back_to_defaults(&mut self) {
        self.choices.clear();
    }

    /// The gamepad's buttons stay as they are.
    pub fn choose_left_hand(&mut self) {
        self.choices.retain(|choice| choice.device == Device::Gamepad);
        for (name, key) in LEFT_HAND {
            self.action_named(name).into_iter().for_each(|action| self.set(action, Device::Keyboard, Some(key.into())));
        }
    }

    fn action_named(&self, name: &str) -> Option<Action> {
        self.scenes.iter().flatten().copied().find(|action| action.name == name)
    }

    fn owner_of_line(&self, name: &str) -> Option<(Action, Device)> {
        let owner = |device: Device| Some((self.action_named(name.strip_prefix(device.prefix())?)?, device));
        [Device::Keyboard, Device::Gamepad].into_iter().find_map(owner)
    }

    /// An empty `value` is no key.
    pub fn read_line(&mut self, name: &str, value: &str) -> Result<(), String> {
        let Some((action, device)) = self.owner_of_line(name) else { return Ok(()) };
        let input = match device {
            Device::Keyboard => Key::named(value).map(KeyOrButton::Key),
            Device::Gamepad => PadButton::named(value).map(KeyOrButton::Pad),
        };
        if input.is_none() && !value.is_empty() {
            return Err("there is no such key or button".into());
        }
        self.set(action, device, input);
        Ok(())
    }

    /// Each with its name and its value.
    pub fn lines(&self) -> Vec<(String, String)> {
        let value = |input| match input {
            Some(KeyOrButton::Key(key)) => Key::name(key).into(),
            Some(KeyOrButton::Pad(button)) => button.name(),
            None => String::new(),
        };
        self.choices
            .iter()
            .map(|choice| (format!("{}{}", choice.device.prefix(), choice.action.name), value(choice.input)))
            .collect()
    }
}
