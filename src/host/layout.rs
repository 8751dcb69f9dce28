//! Asks the system what the keyboard's layout prints on each key, where that is cheap.
//!
//! On Wayland and macOS it is not, and the layout is learned from key presses alone.

use winit::keyboard::PhysicalKey;
#[cfg(any(target_os = "linux", windows))]
use winit::platform::scancode::PhysicalKeyExtScancode;

/// Each key that prints something, with what it prints when no modifier is down.
#[cfg(target_os = "linux")]
pub(super) fn printed_symbols() -> Vec<(PhysicalKey, char)> {
    if !super::display::is_x11() {
        return Vec::new();
    }
    ask_x_server().inspect_err(|error| log::debug!("no keyboard layout: {error}")).unwrap_or_default()
}

#[cfg(target_os = "linux")]
fn ask_x_server() -> anyhow::Result<Vec<(PhysicalKey, char)>> {
    use x11rb::protocol::xkb::{ConnectionExt, ID, MapPart, VMod};
    /// X11 counts keys from here.
    const FIRST_KEYCODE: u32 = 8;

    let (server, _) = x11rb::connect(None)?;
    server.xkb_use_extension(1, 0)?.reply()?;
    let keyboard = ID::USE_CORE_KBD.into();
    // Of several layouts that the user switches between, each is a group.
    let group = usize::from(u8::from(server.xkb_get_state(keyboard)?.reply()?.group));
    // The zeros are ranges of other parts of the map, which are not asked for.
    let (no_part, no_modifier) = (MapPart::default(), VMod::default());
    let map = server
        .xkb_get_map(keyboard, MapPart::KEY_SYMS, no_part, 0, 0, 0, 0, 0, 0, 0, 0, no_modifier, 0, 0, 0, 0, 0, 0)?
        .reply()?;

    let keys = map.map.syms_rtrn.unwrap_or_default().into_iter().zip(u32::from(map.first_key_sym)..);
    let symbols = keys.filter_map(|(key, keycode)| {
        let groups = usize::from(key.group_info & 0xf);
        let keysym = key.syms.get(group.checked_rem(groups)? * usize::from(key.width))?;
        Some((PhysicalKey::from_scancode(keycode.checked_sub(FIRST_KEYCODE)?), symbol_of(*keysym)?))
    });
    Ok(symbols.collect())
}

/// A dead key prints nothing by itself, but has its accent printed on it.
#[cfg(target_os = "linux")]
fn symbol_of(keysym: u32) -> Option<char> {
    use xkeysym::Keysym;
    match Keysym::new(keysym) {
        Keysym::dead_acute => Some('´'),
        Keysym::dead_grave => Some('`'),
        Keysym::dead_circumflex => Some('^'),
        Keysym::dead_diaeresis => Some('¨'),
        Keysym::dead_tilde => Some('~'),
        other => other.key_char(),
    }
}

/// Each key that prints something, with what it prints. Letters are always Latin here, and
/// keyboards for other scripts have those on their keys too.
#[cfg(windows)]
pub(super) fn printed_symbols() -> Vec<(PhysicalKey, char)> {
    use winsafe::MapVirtualKey;
    use winsafe::co::MAPVK;
    /// The main block of the keyboard, from Escape to the slash.
    const SCANCODES: std::ops::RangeInclusive<u32> = 1..=0x35;
    let symbols = SCANCODES.filter_map(|scancode| {
        // The upper half only marks a dead key.
        let symbol = MapVirtualKey(MapVirtualKey(scancode, MAPVK::VSC_TO_VK), MAPVK::VK_TO_CHAR) & 0xffff;
        Some((PhysicalKey::from_scancode(scancode), char::from_u32(symbol)?))
    });
    symbols.collect()
}

#[cfg(not(any(target_os = "linux", windows)))]
pub(super) fn printed_symbols() -> Vec<(PhysicalKey, char)> {
    Vec::new()
}
