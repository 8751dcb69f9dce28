use super::*;
use std::time::Duration;

const TICK: Rate = Rate::from_hz(60);

fn ms(ms: f64) -> Duration {
    Duration::from_nanos((ms * 1e6).round() as u64)
}

/// The steps of the frame that starts at `now`.
fn steps(clock: &mut GameClock, now: Duration) -> Vec<Duration> {
    clock.start_frame(now);
    std::iter::from_fn(|| clock.next_step()).collect()
}

#[test]
fn a_day_is_exactly_5_184_000_fixed_steps() {
    let day = Duration::from_secs(24 * 3600);
    for fps in [5.0, 7.3, 59.94, 144.0] {
        let (rate, mut clock) = (Rate::new(fps).unwrap(), GameClock::new(Strategy::Fixed, TICK));
        let (mut count, mut total) = (0, Duration::ZERO);
        for now in (0..).map(|frame| rate.time_of(frame)).take_while(|&now| now < day).chain([day]) {
            clock.start_frame(now);
            while let Some(dt) = clock.next_step() {
                count += 1;
                total += dt;
            }
        }
        assert_eq!((count, total), (5_184_000, day), "at {fps} fps");
    }
}

#[test]
fn a_long_gap_advances_by_the_clamp_and_leaves_no_backlog() {
    let gap = Duration::from_secs(8 * 3600);
    for strategy in [Strategy::Delta, Strategy::Fixed, Strategy::Locked] {
        let mut clock = GameClock::new(strategy, TICK);
        steps(&mut clock, Duration::ZERO);
        assert_eq!(steps(&mut clock, gap).iter().sum::<Duration>(), ms(250.0));
        assert_eq!(steps(&mut clock, gap + ms(17.0)).len(), 1);
    }
}

#[test]
fn fixed_shows_the_moment_one_tick_ago() {
    let mut clock = GameClock::new(Strategy::Fixed, Rate::from_hz(10));
    for (now, shown) in [(0.0, 0.0), (50.0, 0.0), (125.0, 25.0), (360.0, 260.0)] {
        steps(&mut clock, ms(now));
        assert_eq!(clock.game_time(), ms(shown));
    }
    assert!((clock.alpha() - 0.6).abs() < 1e-9);
}

#[test]
fn a_cap_holds_though_every_wait_overshoots() {
    let (mut pacer, mut now, mut frames) = (Pacer::new(TICK), Duration::ZERO, 0u32);
    while now < Duration::from_secs(60) {
        now = pacer.next_start(now, now + ms(2.0)) + ms(0.7);
        frames += 1;
    }
    assert!(frames.abs_diff(3600) <= 1, "{frames}");
}

#[test]
fn a_slow_frame_earns_no_burst() {
    let mut pacer = Pacer::new(Rate::from_hz(50));
    assert_eq!(pacer.next_start(ms(0.0), ms(1000.0)), ms(1000.0));
    assert_eq!(pacer.next_start(ms(1000.0), ms(1001.0)), ms(1020.0));
}

#[test]
fn per_frame_ignores_the_clock_and_average_smooths_it() {
    let lengths = |strategy| {
        let (mut clock, mut now) = (GameClock::new(strategy, Rate::from_hz(50)), Duration::ZERO);
        assert_eq!(steps(&mut clock, now), []);
        [10, 20, 30, 10, 10, 10, 15, 15, 50].map(|delta| {
            now += ms(delta.into());
            steps(&mut clock, now)
        })
    };
    assert_eq!(lengths(Strategy::PerFrame), [[ms(20.0)]; 9]);
    assert_eq!(
        lengths(Strategy::Average),
        [10.0, 15.0, 20.0, 17.5, 16.0, 15.0, 15.0, 15.0, 20.0].map(|mean| [ms(mean)])
    );
}

#[test]
fn average_loses_nothing_to_rounding() {
    // After eight zeros, each delta counts as eight eighths, once eight more zeros have followed.
    let deltas = [0; 8].into_iter().chain((0..1000).map(|n| 16_666_661 + n % 7)).chain([0; 8]);
    let (mut clock, mut now, mut stepped) = (GameClock::new(Strategy::Average, TICK), Duration::ZERO, Duration::ZERO);
    clock.start_frame(now);
    for delta in deltas {
        now += Duration::from_nanos(delta);
        stepped += steps(&mut clock, now).iter().sum::<Duration>();
    }
    assert_eq!(stepped, now);
}

#[test]
fn governed_waits_for_whole_periods_and_runs_what_it_owes() {
    for (work, overshoot, fps, steps_each) in
        [(5.0, 0.0, 60, 1), (20.0, 0.0, 30, 2), (5.0, 0.7, 60, 1), (16.6672, 0.0, 60, 1)]
    {
        let (mut clock, mut now) = (GameClock::new(Strategy::Governed, TICK), ms(123.0));
        clock.start_frame(now);
        for _ in 0..10 * fps {
            now = clock.next_start(now + ms(work)) + ms(overshoot);
            assert_eq!(steps(&mut clock, now).len(), steps_each);
        }
        assert_eq!(now, ms(10_123.0 + overshoot));
    }
}

#[test]
fn a_reading_that_goes_backwards_counts_as_zero() {
    let mut clock = GameClock::new(Strategy::Delta, TICK);
    let stepped = [100.0, 110.0, 40.0, 45.0].map(|now| steps(&mut clock, ms(now)));
    assert_eq!(stepped, [vec![], vec![ms(10.0)], vec![], vec![ms(5.0)]]);
    assert_eq!(clock.real_time(), ms(15.0));
}

#[test]
fn slow_motion_is_smooth_under_fixed() {
    let mut clock = GameClock::new(Strategy::Fixed, Rate::from_hz(50));
    clock.set_scale(0.001);
    for frame in 0..200 {
        steps(&mut clock, ms(16.0) * frame);
        // At 1/16, each frame is a millisecond, and the picture trails by the tick of 20.
        assert_eq!(clock.game_time(), ms(1.0) * frame.saturating_sub(20));
    }
}

#[test]
fn local_timelines_map_onto_their_parent() {
    let local = |playback| LocalTimeline::new(ms(100.0), playback).starting_at(ms(1000.0)).stretched(2.0);
    let times = |playback| [0.0, 1060.0, 1250.0].map(|parent| local(playback).time_at(ms(parent)));
    assert_eq!(times(Playback::Once), [0.0, 30.0, 100.0].map(ms));
    assert_eq!(times(Playback::Looped), [0.0, 30.0, 25.0].map(ms));
    assert_eq!(times(Playback::Reversed), [100.0, 70.0, 0.0].map(ms));
    assert_eq!([1199.0, 1200.0].map(|parent| local(Playback::Once).is_over(ms(parent))), [false, true]);
}

mod properties {
    use super::{Duration, GameClock, Rate, Strategy, TICK, steps};
    use crate::seeded;
    use proptest::collection::vec;
    use proptest::prelude::{Just, any, prop_assert, prop_assert_eq, proptest};
    use proptest::sample::select;

    proptest! {
            #![proptest_config(seeded(256))]

            #[test]
            fn time_given_is_stepped_held_or_dropped(
                strategy in select(&Strategy::ALL[1..]),
                hz in 1u32..=1000,
                frames in vec((0u64..400_000_000, 0u8..10, -4i32..=3, any::<bool>()), 1..200),
                clamp in Just(GameClock::DEFAULT_MAX_DELTA),
            ) {
                let mut clock = GameClock::new(strategy, Rate::from_hz(if strategy == Strategy::Governed { hz.max(5) } else { hz }));
                clock.start_frame(Duration::ZERO);
                // Sixteenths of a nanosecond, so that every scale is exact.
                let (mut now, mut given, mut stepped, mut clamped) = (Duration::ZERO, 0u128, Duration::ZERO, Duration::ZERO);
                for (nanos, pause, octave, overloaded) in frames {
                    let delta = Duration::from_nanos(nanos);
                    now += delta;
                    clamped += delta.saturating_sub(clamp);
                    clock.set_paused(pause == 0);
                    clock.set_scale(f64::from(1 << (octave + 4)) / 16.0);
                    clock.start_frame(now);
                    given += if pause == 0 { 0 } else { delta.min(clamp).as_nanos() << (octave + 4) };
                    while let Some(dt) = clock.next_step() {
    prop_assert!(pause != 0);
                        stepped += dt;
                        if overloaded {
                            clock.drop_backlog();
                        }
                    }
                    let ledger = clock.ledger();
                    prop_assert_eq!((given / 16) as i128, (stepped + ledger.dropped).as_nanos() as i128 + i128::from(ledger.held_nanos));
                    prop_assert_eq!((ledger.given.as_nanos(), ledger.stepped, ledger.clamped), (given / 16, stepped, clamped));
                }
            }

            #[test]
            fn a_switch_never_goes_back_nor_leaps(frame in 1_000_000u64..100_000_000, waits in vec(1usize..12, 30)) {
                let (mut clock, frame) = (GameClock::new(Strategy::Fixed, TICK), Duration::from_nanos(frame));
                let mut now = Duration::ZERO;
                clock.start_frame(now);
                for (wait, &strategy) in waits.into_iter().zip(Strategy::ALL.iter().cycle()) {
                    clock.set_strategy(strategy, TICK);
                    for _ in 0..wait {
                        let before = clock.game_time();
                        now += frame;
                        steps(&mut clock, now);
                        let usual = match strategy {
                            Strategy::PerFrame => TICK.period(),
                            // Whole ticks at a time: the frame's own, rounded up.
                            Strategy::Governed => frame.max(TICK.period()),
                            _ => frame,
                        };
    prop_assert!((before..=before + usual + TICK.period()).contains(&clock.game_time()));
                    }
                }
            }
        }
}
