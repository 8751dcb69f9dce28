//! Turns a panic in a driver, or in the crate that wraps it, into an error.

use anyhow::{Result, anyhow};
use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static MESSAGE: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Runs `work`, and prints nothing if it panics. Whatever it was working on must then be dropped.
pub(super) fn caught<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        // There is one hook for all threads, so any other panic is passed on to the usual one.
        let usual_hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| match IS_CATCHING.get() {
            true => MESSAGE.set(message_of(panic.payload())),
            false => usual_hook(panic),
        }));
    });
    let was_catching = IS_CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    result.unwrap_or_else(|_| Err(anyhow!("it gave up: {}", MESSAGE.take())))
}

/// On one line, for the log.
fn message_of(payload: &dyn std::any::Any) -> String {
    let text = payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
    text.unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ")
}
