//! The thread that reads gamepads, so that the pump can sleep and start-up does not wait.

use super::{PadTranslator, TRIGGER_OFF, TRIGGER_ON};
use crate::frame::InputEvent;
use crate::host::panics::caught;
use anyhow::{Result, anyhow};
use gamepad_events::{Axis, GilrsBuilder};
use std::time::{Duration, Instant};

/// Desktops count keys and the mouse as use, but no gamepad. So each press on one keeps the screen on for this long.
const AWAKE_AFTER_PRESS: Duration = Duration::from_secs(300);
/// After a failure the reader starts again this much later, and after each further one twice as late.
const FIRST_RETRY: Duration = Duration::from_millis(500);
const LATEST_RETRY: Duration = Duration::from_secs(30);

/// It ends when `send` gives false.
pub fn listen(send: impl Fn(InputEvent) -> bool + Send + 'static) {
    std::thread::spawn(move || keep_reading(|translator| read(translator, &send), &send, std::thread::sleep));
}

/// Calls `read` until it returns of its own accord, whatever errors and panics come between.
fn keep_reading(
    mut read: impl FnMut(&mut PadTranslator) -> Result<()>,
    send: &impl Fn(InputEvent) -> bool,
    sleep: impl Fn(Duration),
) {
    let (mut translator, mut pause) = (PadTranslator::default(), FIRST_RETRY);
    while let Err(error) = caught(|| read(&mut translator)) {
        // Once is enough to say it.
        log::log!(if pause == FIRST_RETRY { log::Level::Info } else { log::Level::Debug }, "no gamepads: {error:#}");
        // The releases of what is held now will never come.
        if !translator.let_go().into_iter().all(send) {
            return;
        }
        sleep(pause);
        pause = (2 * pause).min(LATEST_RETRY);
    }
}

fn read(translator: &mut PadTranslator, send: &impl Fn(InputEvent) -> bool) -> Result<()> {
    let gilrs = GilrsBuilder::new().with_force_feedback(false).set_axis_to_btn(TRIGGER_ON, TRIGGER_OFF).build();
    let mut gilrs = gilrs.map_err(|error| anyhow!("{error}"))?;
    log::debug!("listening for gamepads");
    let mut screen = KeptOn::default();
    loop {
        let event = gilrs.next_event_blocking(screen.is_kept_on().then_some(AWAKE_AFTER_PRESS));
        let events = event.map_or(Vec::new(), |event| {
            translator.describe(event.id.into(), gilrs.gamepad(event.id).axis_code(Axis::RightStickX).is_some());
            translator.translate(event.id.into(), event.event)
        });
        let was_pressed = events.iter().any(|event| matches!(event, InputEvent::PadDown(_)));
        if !events.into_iter().all(send) {
            return Ok(());
        }
        screen.update(Instant::now(), was_pressed, keep_screen_on);
    }
}

/// The screen stays on until what this gives is dropped. A desktop that cannot be asked is no error.
fn keep_screen_on() -> Option<keep_awake::KeepAwake> {
    let mut request = keep_awake::Builder::default();
    request.display(true).reason("playing with a gamepad").app_name("deltaship").app_reverse_domain("deltaship");
    request.create().inspect_err(|error| log::info!("the screen may blank: {error}")).ok()
}

/// The system's promise to keep the screen on, and the time of the last press.
struct KeptOn<Promise>(Option<(Promise, Instant)>);

impl<Promise> Default for KeptOn<Promise> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Promise> KeptOn<Promise> {
    fn is_kept_on(&self) -> bool {
        self.0.is_some()
    }

    fn update(&mut self, now: Instant, was_pressed: bool, ask: impl FnOnce() -> Promise) {
        if was_pressed {
            let promise = self.0.take().map_or_else(ask, |(promise, _)| promise);
            self.0 = Some((promise, now));
        }
        self.0.take_if(|(_, last_press)| now >= *last_press + AWAKE_AFTER_PRESS);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::frame::PadButton;
    use gamepad_events::{Button, EventType};
    use std::cell::{Cell, RefCell};

    #[test]
    fn the_reader_starts_again_after_a_panic_and_lets_go_of_what_was_held() {
        let (sent, pauses, mut starts) = (RefCell::new(Vec::new()), RefCell::new(Vec::new()), 0);
        let read = |translator: &mut PadTranslator| {
            starts += 1;
            if starts == 1 {
                translator.translate(0, EventType::ButtonPressed(Button::South, Button::South.to_nec().unwrap()));
            }
            assert!(starts == 3, "planted");
            Ok(())
        };
        let send = |event| {
            sent.borrow_mut().push(event);
            true
        };
        keep_reading(read, &send, |pause| pauses.borrow_mut().push(pause.as_millis()));
        assert_eq!(sent.take(), [InputEvent::PadUnplugged, InputEvent::PadUp(PadButton::South)]);
        assert_eq!(pauses.take(), [500, 1000]);
    }

    #[test]
    fn the_screen_is_kept_on_from_a_press_until_five_minutes_after_the_last() {
        let (mut screen, start, times_asked) = (KeptOn::default(), Instant::now(), Cell::new(0));
        let kept_on =
            [(0, false), (10, true), (200, true), (499, false), (500, false), (900, true)].map(|(second, pressed)| {
                screen.update(start + Duration::from_secs(second), pressed, || times_asked.update(|times| times + 1));
                screen.is_kept_on()
            });
        assert_eq!((kept_on, times_asked.get()), ([false, true, true, true, false, true], 2));
    }
}
