//! No argument to a public function makes it panic.

use super::{
    Accumulator, FrameRecorder, GameClock, JustInTimePacer, LocalTimeline, Pacer, Playback, PresentedFrame, Rate,
    Strategy, decay,
};
use crate::seeded;
use proptest::collection::vec;
use proptest::prelude::{prop_assert, proptest};
use proptest::sample::select;
use std::time::Duration;

const TIMES: &[Duration] = &[
    Duration::ZERO,
    Duration::from_nanos(1),
    Duration::from_millis(16),
    Duration::from_secs(1 << 33),
    Duration::from_nanos(u64::MAX),
    Duration::from_secs(u64::MAX / 2),
    Duration::MAX,
];
const NUMBERS: &[f64] = &[f64::NAN, f64::NEG_INFINITY, -1.0, 0.0, 1e-300, 1e-9, 1.0, 2.0, 1e9, f64::MAX, f64::INFINITY];
const RATES: &[u32] = &[0, 1, 60, u32::MAX];

#[test]
fn no_clamp_at_double_speed_runs_at_double_speed() {
    let mut clock = GameClock::new(Strategy::Locked, Rate::from_hz(50));
    clock.set_max_delta(Some(Duration::MAX));
    clock.set_scale(2.0);
    clock.start_frame(Duration::ZERO);
    clock.start_frame(Duration::from_millis(20));
    assert_eq!(clock.game_delta(), Duration::from_millis(40));
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn the_recorder_the_decay_and_a_pacer_that_is_under_way_take_any_times(frames in vec(vec(select(TIMES), 4), 1..9)) {
        let (mut pacer, mut recorder) = (JustInTimePacer::new(), FrameRecorder::keeping(4));
        let (ms, mut started) = (Duration::from_millis, Duration::ZERO);
        for frame in 0..80 {
            let (asked, acquired) = (started + ms(2), (started + ms(2)).max(ms(20 * frame)));
            started = pacer.next_start(PresentedFrame { started, asked, acquired, finished: acquired });
        }
        for times in frames {
            let frame = PresentedFrame { started: times[0], asked: times[1], acquired: times[2], finished: times[3] };
prop_assert!(pacer.next_start(frame) >= frame.finished);
prop_assert!((0.0..=1.0).contains(&decay(times[0], times[1])));
            recorder.record(times[0], pacer.delay());
        }
prop_assert!(recorder.write_csv(std::io::sink()).is_ok());
    }

    #[test]
    fn a_clock_takes_any_calls(
        calls in vec((0..10, select(TIMES), select(NUMBERS), select(RATES), select(Strategy::ALL)), 1..40),
    ) {
        let mut clock = GameClock::new(Strategy::Locked, Rate::from_hz(60));
        for (call, time, number, hz, strategy) in calls {
            match call {
                0 => clock.set_strategy(strategy, Rate::new(number).unwrap_or(Rate::from_hz(hz))),
                1 => clock.set_max_delta(Some(time).filter(|_| hz > 0)),
                2 => clock.set_scale(number),
                3 => clock.single_step(),
                4 => clock.set_paused(hz == 0),
                5 => clock.drop_backlog(),
                6 => clock.start_frame_after_sleep(time),
                _ => clock.start_frame(time),
            }
            clock.next_step();
            clock.next_start(time);
            clock.display_rate();
prop_assert!((0.0..=1.0).contains(&clock.alpha()));
prop_assert!(clock.game_time() <= clock.ledger().stepped);
        }
    }

    #[test]
    fn the_parts_take_any_calls(
        times in vec((select(TIMES), select(TIMES)), 1..6),
        number in select(NUMBERS),
        hz in select(RATES),
        playback in select(&[Playback::Once, Playback::Looped, Playback::Reversed][..]),
    ) {
        let rate = Rate::new(number).unwrap_or(Rate::from_hz(hz));
        let (mut accumulator, mut pacer) = (Accumulator::new(rate), Pacer::new(rate));
        for (first, second) in times {
            accumulator.add(first);
            accumulator.next_tick();
            pacer.next_start(first, second);
            rate.length_of(rate.count_in(first));
            let local = LocalTimeline::new(first, playback).starting_at(second).stretched(number);
prop_assert!((0.0..=1.0).contains(&accumulator.alpha()));
prop_assert!((0.0..=1.0).contains(&local.progress(Duration::MAX)));
        }
    }
}
