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
    for strategy in [Strategy::Delta, Strategy::Fixed] {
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
        assert_eq!(clock.shown_time(), ms(shown));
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
