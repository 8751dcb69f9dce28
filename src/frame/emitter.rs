//! Events for whoever wants them.

type Listener<E> = Box<dyn FnMut(&E)>;

/// Hands each event to every listener, in the order in which they subscribed. Whoever reports what
/// happened need not know who cares.
///
/// ```
/// use deltaship::Emitter;
/// use std::sync::mpsc::channel;
///
/// let (sender, heard) = channel();
/// let mut emitter = Emitter::new();
/// let listener = emitter.subscribe(move |points: &u32| sender.send(*points).unwrap());
/// emitter.emit(&10);
/// emitter.unsubscribe(listener);
/// emitter.emit(&20);
/// assert_eq!(heard.iter().collect::<Vec<_>>(), [10]);
/// ```
pub struct Emitter<E> {
    listeners: Vec<(Subscription, Listener<E>)>,
    subscribed: u64,
}

/// Names one listener of the [`Emitter`] that gave it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subscription(u64);

impl<E> Emitter<E> {
    /// An emitter with no listeners.
    pub fn new() -> Self {
        Self { listeners: Vec::new(), subscribed: 0 }
    }

    /// Calls `listener` with every event from now on.
    pub fn subscribe(&mut self, listener: impl FnMut(&E) + 'static) -> Subscription {
        self.subscribed += 1;
        self.listeners.push((Subscription(self.subscribed), Box::new(listener)));
        Subscription(self.subscribed)
    }

    /// Drops a listener. Doing so twice is harmless.
    pub fn unsubscribe(&mut self, subscription: Subscription) {
        self.listeners.retain(|(listener, _)| *listener != subscription);
    }

    /// Calls every listener with `event`, before it returns.
    pub fn emit(&mut self, event: &E) {
        self.listeners.iter_mut().for_each(|(_, listener)| listener(event));
    }
}

impl<E> Default for Emitter<E> {
    fn default() -> Self {
        Self::new()
    }
}
