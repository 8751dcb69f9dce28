//! The screens in the real loop, on a virtual clock.

mod race;
mod rush;
mod viewer;
