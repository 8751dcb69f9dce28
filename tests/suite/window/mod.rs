//! Tests with a real window, real keys and real screenshots.

mod desktop;
mod records;
mod survival;
