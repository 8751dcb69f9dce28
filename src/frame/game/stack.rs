//! The stack of screens, and the requests that change it.

use super::Game;
use crate::frame::overlay::camera::Camera;
use crate::frame::{Action, Frame, Request, Screen};
use std::time::Duration;

pub(super) struct Layer {
    pub screen: Box<dyn Screen>,
    /// Game time when it was opened.
    pub opened: Duration,
    /// Whether the game was paused when another screen covered it.
    paused: bool,
}

/// It is never empty.
pub(super) struct Stack {
    pub top: Layer,
    below: Vec<Layer>,
}

impl Stack {
    pub fn new(first: Box<dyn Screen>) -> Self {
        Self { top: Layer { screen: first, opened: Duration::ZERO, paused: false }, below: Vec::new() }
    }

    pub fn is_at_first(&self) -> bool {
        self.below.is_empty()
    }

    pub fn layers_from_top(&mut self) -> impl Iterator<Item = &mut Layer> {
        [&mut self.top].into_iter().chain(self.below.iter_mut().rev())
    }
}

impl Game {
    /// Calls the top screen.
    pub(super) fn call<T>(
        &mut self,
        stopwatch: &dyn Fn() -> Duration,
        hook: impl FnOnce(&mut dyn Screen, &mut Frame) -> T,
    ) -> T {
        hook(self.stack.top.screen.as_mut(), &mut Frame { state: &mut self.state, stopwatch })
    }

    pub(super) fn grant(&mut self, request: Request, stopwatch: &dyn Fn() -> Duration) {
        match request {
            Request::Stay => {}
            Request::Open(screen) => {
                self.stack.top.paused = self.state.clock.is_paused();
                let covered = self.put_on_top(screen);
                self.stack.below.push(covered);
            }
            Request::Replace(screen) => self.replace(screen),
            Request::EnterScene(scene) => self.enter_scene(scene),
            Request::Back => self.go_back(),
            Request::BackAndPress(action) => {
                self.go_back();
                let request = self.call(stopwatch, |screen, frame| screen.press(action, frame));
                self.grant(request, stopwatch);
            }
            Request::Resume => self.state.set_paused(false),
            Request::Restart => self.start_afresh(false),
        }
    }

    pub(super) fn go_back(&mut self) {
        let Some(uncovered) = self.stack.below.pop() else {
            self.state.this_frame.of_host.quit = true;
            return;
        };
        let mut closed = std::mem::replace(&mut self.stack.top, uncovered);
        self.state.require(closed.screen.close());
        self.state.notices.leave_screen();
        self.start_afresh(self.stack.top.paused);
    }

    /// Goes back to the scene if it is on the stack. Otherwise it takes the current scene's place.
    pub(super) fn enter_scene(&mut self, scene: Action) {
        let is_open = self.stack.layers_from_top().any(|layer| layer.screen.needs().scene == Some(scene));
        let is_goal = |open: Option<Action>| if is_open { open == Some(scene) } else { open.is_some() };
        while !is_goal(self.needs().scene) && !self.stack.below.is_empty() {
            self.go_back();
        }
        if !is_open && let Some(screen) = self.session.build(scene) {
            self.replace(screen);
        }
    }

    fn replace(&mut self, screen: Box<dyn Screen>) {
        let mut replaced = self.put_on_top(screen);
        self.state.require(replaced.screen.close());
    }

    /// Gives the layer that was on top.
    fn put_on_top(&mut self, screen: Box<dyn Screen>) -> Layer {
        self.state.notices.leave_screen();
        self.start_afresh(false);
        std::mem::replace(&mut self.stack.top, Layer { screen, opened: self.state.clock.game_time(), paused: false })
    }

    /// Nothing that was meant for one screen or attempt may reach the next.
    fn start_afresh(&mut self, paused: bool) {
        self.state.keys.forget_taps();
        self.state.camera = Camera::HOME;
        self.state.set_paused(paused);
        self.dragged_from = None;
    }
}
