//! The screens of the game: each joins a part of the world to keys and a picture.

mod art;
pub mod fly;
mod helm;
