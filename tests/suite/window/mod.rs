//! Tests with a real window, real keys and real screenshots.

mod desktop;
mod drivers;
mod editor;
mod install;
mod keyboards;
mod records;
mod sound;
mod studio;
mod survival;
