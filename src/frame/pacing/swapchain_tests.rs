//! The pacing against a virtual swapchain. Times are in seconds.

use crate::geometry::Random;
use crate::time::{GameClock, JustInTimePacer, Pacer, PresentedFrame, Rate, Strategy};
use std::time::Duration;

#[derive(Clone, Copy)]
struct Display {
    hz: f64,
    images: usize,
    /// How long before a refresh the compositor must have the frame.
    compositor_delay: f64,
    /// A frame is shown as soon as it is ready, but no sooner than a period after the last.
    variable: bool,
    /// Whether asking for an image ever waits.
    blocks: bool,
    work: f64,
    /// Work takes up to this much more or less.
    jitter: f64,
    /// A thread wakes up to this late.
    wake_up: f64,
    /// What asking for an image takes when one is free.
    acquiring: f64,
}

const PLAIN: Display = Display {
    hz: 59.94,
    images: 3,
    compositor_delay: 0.0,
    variable: false,
    blocks: true,
    work: 0.003,
    jitter: 0.0,
    wake_up: 0.0003,
    acquiring: 0.0,
};

#[derive(Clone, Copy)]
struct Frame {
    started: f64,
    shown: f64,
    game: f64,
    /// The display's period.
    period: f64,
    scheduled: bool,
}

struct Run {
    frames: Vec<Frame>,
    clock: GameClock,
}

/// A minute of frames. `display_at` is given the time and the frame's number.
fn run(low_latency: bool, display_at: impl Fn(f64, usize) -> Display) -> Run {
    let (mut pacer, mut clock) = (JustInTimePacer::default(), GameClock::new(Strategy::Locked, Rate::from_hz(240)));
    let (mut frames, mut next_start, mut timer) = (Vec::<Frame>::new(), 0.0, Pacer::new(Rate::from_hz(160)));
    let (time, mut random) = (Duration::from_secs_f64, Random::new(2));
    while next_start < 60.0 {
        let display = display_at(next_start, frames.len());
        let period = display.hz.recip();
        let work = display.work + random.between(-display.jitter, display.jitter);
        let mut wake = || random.between(0.0, display.wake_up);
        let started = next_start + wake();
        clock.start_frame(time(started).saturating_sub(pacer.delay()));
        while clock.next_step().is_some() {}

        // An image is free once the frame after the one that it held is on the screen.
        let asked = started + 0.7 * work;
        let freeing = frames.len().checked_sub(display.images - 1).filter(|_| display.blocks);
        let acquired = freeing.map_or(0.0, |frame| frames[frame].shown + wake()).max(asked + display.acquiring);
        let finished = acquired + 0.3 * work;
        let (last_shown, ready) = (frames.last().map_or(0.0, |last| last.shown), finished + display.compositor_delay);
        let refreshes = ((ready - last_shown) / period).max(1.0);
        let shown = last_shown + period * if display.variable { refreshes } else { refreshes.ceil() };
        let game = clock.game_time().as_secs_f64();
        frames.push(Frame { started, shown, game, period, scheduled: pacer.is_delaying() });

        let frame = PresentedFrame {
            started: time(started),
            asked: time(asked),
            acquired: time(acquired),
            finished: time(finished),
        };
        let usual = timer.next_start(frame.started, frame.finished);
        pacer.observe(frame, low_latency);
        next_start = pacer.plan(frame, usual).as_secs_f64();
    }
    Run { frames, clock }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

impl Run {
    fn after(&self, seconds: f64) -> &[Frame] {
        &self.frames[self.frames.partition_point(|frame| frame.started < seconds)..]
    }

    /// In refreshes.
    fn mean_lag(&self, from: f64) -> f64 {
        let lags = self.after(from).iter().map(|frame| (frame.shown - frame.started) / frame.period);
        lags.sum::<f64>() / self.after(from).len() as f64
    }

    fn misses(&self) -> usize {
        self.frames.windows(2).filter(|pair| pair[1].shown - pair[0].shown > 1.5 * pair[1].period).count()
    }

    fn animation_errors(&self, from: f64) -> impl Iterator<Item = f64> {
        self.after(from).windows(2).map(|pair| ((pair[1].game - pair[0].game) - (pair[1].shown - pair[0].shown)).abs())
    }
}

#[test]
fn it_halves_the_lag_and_stays_smooth() {
    for hz in [50.0, 59.94, 75.0] {
        let [usual, quick] = [false, true].map(|on| run(on, |_, _| Display { hz, ..PLAIN }));
        assert!(usual.mean_lag(5.0) > 2.8, "{hz}: {}", quick.mean_lag(5.0));
        assert!(quick.mean_lag(5.0) <= 1.5, "{hz}: {}", quick.mean_lag(5.0));
        assert_eq!(quick.misses(), 0);
        assert!(median(quick.animation_errors(5.0)) < 5e-5);
        // Neither a resync nor taking charge shows in the picture.
        assert!(quick.animation_errors(0.8).all(|error| error < 1e-3), "{hz}");
    }
}

#[test]
fn it_stays_in_charge_of_a_fast_display_through_jitter_and_late_wake_ups() {
    for (hz, images) in [(120.0, 3), (144.0, 3), (144.0, 2)] {
        let display = Display { hz, images, jitter: 0.0003, wake_up: 0.0005, ..PLAIN };
        let [usual, quick] = [false, true].map(|on| run(on, |_, _| display));
        let in_charge = quick.frames.iter().filter(|frame| frame.scheduled).count() as f64 / quick.frames.len() as f64;
        println!(
            "{hz} Hz, {images} images: in charge of {in_charge:.3}, lag {:.2} for {:.2}",
            quick.mean_lag(5.0),
            usual.mean_lag(5.0)
        );
        assert!(in_charge > 0.9, "{hz} {images}: {in_charge}, {}", quick.misses());
        assert!(quick.misses() <= usual.misses() + (3 - images), "{hz} {images}: {in_charge}, {}", quick.misses());
        assert!(quick.mean_lag(5.0) < usual.mean_lag(5.0) - 1.0);
    }
}

#[test]
fn late_frames_show_a_third_image_and_without_one_they_make_it_back_off() {
    // A frame in every 200 takes 3 ms longer, and so is done after the next refresh.
    let display = |images| {
        move |_, frame: usize| Display {
            hz: 144.0,
            images,
            work: if frame % 200 == 199 { 0.006 } else { 0.003 },
            ..PLAIN
        }
    };
    let with_three = run(true, display(3));
    assert!(with_three.misses() == 0, "{}", with_three.mean_lag(5.0));
    assert!(with_three.mean_lag(5.0) < 1.5, "{}", with_three.mean_lag(5.0));
    // Without it, there would be 43. Each miss doubles the frames until it tries again, from 120.
    assert!(run(true, display(2)).misses() <= 7);
}

#[test]
fn two_images_or_a_variable_rate_cost_no_refresh() {
    for display in [
        Display { images: 2, ..PLAIN },
        Display { variable: true, ..PLAIN },
        Display { compositor_delay: 0.008, ..PLAIN },
    ] {
        let [usual, quick] = [false, true].map(|on| run(on, |_, _| display));
        assert!(quick.misses() <= usual.misses());
        assert!(quick.mean_lag(5.0) < usual.mean_lag(5.0) - 1.0);
    }
}

#[test]
fn it_learns_a_compositors_delay_from_a_few_misses() {
    for compositor_delay in [0.004, 0.008, 0.012] {
        let quick = run(true, |_, _| Display { images: 2, compositor_delay, ..PLAIN });
        assert!(quick.misses() <= 4, "{compositor_delay}: {}", quick.misses());
    }
}

#[test]
fn it_backs_off_when_work_spikes() {
    let spiking = |seconds, frame: usize| Display {
        work: if seconds > 10.0 && frame % 40 == 39 { 0.02 } else { 0.003 },
        ..PLAIN
    };
    let [usual, quick] = [false, true].map(|on| run(on, spiking));
    assert!(quick.misses() <= usual.misses() + 1);
    assert!(quick.after(12.0).iter().all(|frame| !frame.scheduled));
}

#[test]
fn it_never_acts_without_a_steady_wait() {
    let never_waiting = run(true, |_, _| Display { blocks: false, ..PLAIN });
    let slower_than_the_display =
        run(true, |_, frame| Display { variable: true, work: 0.018 + (frame % 7) as f64 * 1e-3, ..PLAIN });
    assert!(never_waiting.frames.iter().chain(&slower_than_the_display.frames).all(|frame| !frame.scheduled));

    let losing_it = run(true, |seconds, _| Display { blocks: seconds < 10.0, ..PLAIN });
    assert!(losing_it.after(9.0)[0].scheduled);
    assert!(losing_it.after(11.5).iter().all(|frame| !frame.scheduled));
}

#[test]
fn the_lock_follows_the_display_and_not_the_schedule() {
    for hz in [50.0, 59.9, 60.0, 75.0, 119.88, 144.0] {
        let quick = run(true, |seconds, _| if seconds < 10.0 { PLAIN } else { Display { hz, work: 0.001, ..PLAIN } });
        assert!((quick.clock.display_rate().unwrap().hz() - hz).abs() < 0.01, "{hz}: {:?}", quick.clock.display_rate());
        assert!(quick.mean_lag(40.0) < 1.6, "{hz}: {}", quick.mean_lag(40.0));
    }
}

#[test]
fn a_driver_that_is_slow_for_a_few_frames_is_no_missed_refresh() {
    let acquiring = |frame: usize| if frame % 200 > 196 { 0.003 } else { 0.0 };
    let run = run(true, |_, frame| Display { work: 0.001, acquiring: acquiring(frame), ..PLAIN });
    assert!(run.after(2.0).iter().all(|frame| frame.scheduled));
    assert!(run.misses() == 0);
}

#[test]
fn a_stall_now_and_then_does_not_keep_it_off() {
    for seed in 0..10 {
        // In one frame of a hundred, the system stops the thread for up to 8 ms, which is more than a refresh.
        let mut random = Random::new(seed);
        let stall = |_| if random.chance(1.0 / 100.0) { random.between(0.002, 0.008) } else { 0.0 };
        let stalls: Vec<f64> = (0..9000).map(stall).collect();
        let display = |_, frame: usize| Display { hz: 144.0, work: 0.001 + stalls[frame], ..PLAIN };
        let quick = run(true, display);
        let lag = median(quick.frames.iter().map(|frame| (frame.shown - frame.started) / frame.period));
        assert!(lag <= 1.5, "seed {seed}: {lag}");
        assert_eq!(quick.misses(), 0, "seed {seed}");
    }
}
