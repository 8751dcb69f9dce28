use super::*;

fn walled(count: usize, collision: Collision) -> Swarm {
    let mut swarm = Swarm { wall: true, collision, ..Swarm::new(1) };
    swarm.scatter(count);
    swarm
}

/// The balls that got through in about a second of steps of this length.
fn leaked(mut swarm: Swarm, step_ms: f64) -> usize {
    (0..(1000.0 / step_ms).ceil() as u32).for_each(|_| swarm.step(Duration::from_secs_f64(step_ms / 1e3)));
    swarm.leaked
}

#[test]
fn a_ball_bounces_any_number_of_times_in_one_step() {
    let mut swarm = Swarm::new(1);
    (swarm.x.position[0], swarm.x.velocity[0], swarm.y.position[0], swarm.y.velocity[0]) =
        (109.0, 1000.0, 109.0, -50.0);
    swarm.step(Duration::from_secs(3));
    // With radius 9 there are 1262 units between the edges: 100 + 3000 is a round trip and 576.
    assert_eq!(
        [swarm.x.position[0], swarm.x.velocity[0], swarm.y.position[0], swarm.y.velocity[0]],
        [585.0, 1000.0, 59.0, 50.0]
    );
}

#[test]
fn the_naive_test_leaks_and_long_steps_leak_more() {
    for count in [200, 2000, 50_000] {
        let (usual, lagging) =
            (leaked(walled(count, Collision::Naive), 16.67), leaked(walled(count, Collision::Naive), 96.0));
        assert!(usual > count / 20, "{count}: {usual} {lagging}");
        assert!(lagging > usual * 3 / 2, "{count}: {usual} {lagging}");
    }
}

#[test]
fn the_swept_test_never_leaks() {
    for (count, step_ms) in
        [(1, 16.67), (2000, 1.0), (2000, 16.67), (2000, 250.0), (2000, 2000.0), (50, 3.6e6), (200_000, 96.0)]
    {
        assert_eq!(leaked(walled(count, Collision::Swept), step_ms), 0, "{count} balls, {step_ms} ms");
    }
}

#[test]
fn counts_go_in_1_2_5_steps() {
    let next = |count| [true, false].map(|up| Swarm::new(count).next_count(up));
    assert_eq!([1, 2000, 3000, 1_000_000].map(next), [[2, 1], [5000, 1000], [5000, 2000], [1_000_000, 500_000]]);
}

#[test]
fn the_number_of_threads_does_not_change_the_world() {
    let run = |threads| {
        let mut swarm = walled(70_000, Collision::Naive);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| (0..20).for_each(|_| swarm.step(Duration::from_millis(20))));
        swarm
    };
    assert!(run(1) == run(5));
}
