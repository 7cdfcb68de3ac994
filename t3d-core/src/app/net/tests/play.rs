use t3d_input::{Axis, Event, Key};

use super::arena::Arena;
use super::simulation::{BAD, CLEAN, Network, Quality, address, gather};
use crate::app::builder::App;
use crate::app::recording::Recording;
use crate::value::error::ErrorKind;
use crate::value::rng::Rng;

fn monkeys(players: usize, quality: Quality, seed: u64, ticks: u64) -> Network<Arena> {
    gather(players, quality, seed, |_, options| {
        (options.monkey, options.max_ticks) = (true, Some(ticks))
    })
}

/// The game that all of `machines` ended with.
#[track_caller]
fn agreed(network: &mut Network<Arena>, machines: impl IntoIterator<Item = usize>) -> Arena {
    let mut games = Vec::new();
    for machine in machines {
        let machine = &mut network.machines[machine];
        assert!(machine.error.is_none(), "{:?}", machine.error);
        games.push(machine.game().clone());
    }
    assert!(games.iter().all(|game| *game == games[0]), "{games:#?}");
    games.remove(0)
}

/// Returns the slowest player's share of full speed.
fn play_on_bad_link(seed: u64) -> f64 {
    const TICKS: u64 = 3000;
    let (mut network, mut rng) = (monkeys(4, BAD, seed, TICKS), Rng::new(!seed));
    let leaver = seed.is_multiple_of(2).then(|| (rng.range(0..4), rng.range(1..TICKS - 50)));
    if let Some((machine, tick)) = leaver {
        network.run_until(|network| network.machines[machine].tick() >= tick);
        network.machines[machine].is_stopped = true;
    }
    network.run_to_end();

    let survivors = || (0..4).filter(|&machine| leaver.is_none_or(|(gone, _)| gone != machine));
    let game = agreed(&mut network, survivors());
    assert_eq!(game.ticks, TICKS, "seed {seed}");
    assert!(
        survivors().all(|player| game.left_in[player].is_none() && game.steps[player] > 0),
        "seed {seed}"
    );
    if let Some((player, tick)) = leaver {
        assert!(game.left_in[player].unwrap().abs_diff(tick) < 30, "seed {seed}");
    }
    TICKS as f64 / survivors().map(|machine| network.machines[machine].polls).max().unwrap() as f64
}

#[test]
fn a_hundred_games_on_a_bad_link_agree_and_keep_their_speed() {
    let halves = std::thread::scope(|scope| {
        let play = |seeds: std::ops::Range<u64>| {
            scope.spawn(|| Vec::from_iter(seeds.map(play_on_bad_link)))
        };
        [play(0..50), play(50..100)].map(|thread| thread.join().unwrap())
    });
    let speeds = halves.concat();
    let slowest = |skip| speeds.iter().skip(skip).step_by(2).copied().fold(1.0, f64::min);
    println!("slowest: {:.3} with a leaver, {:.3} without", slowest(0), slowest(1));
    assert!(slowest(0).min(slowest(1)) >= 0.95, "{speeds:.3?}");
}

#[test]
fn players_who_go_while_the_rest_regroup_leave_them_in_agreement() {
    for seed in 0..30 {
        let (mut network, mut rng) =
            (monkeys(4, Quality { loss: 0.3, ..BAD }, seed, 400), Rng::new(seed));
        network.run_to_tick(rng.range(1..60));
        let first = rng.range(0..4);
        let second = (first + rng.range(1..4)) % 4;
        network.machines[first].is_stopped = true;
        network.run(rng.range(70..120));
        if seed % 2 == 0 {
            network.machines[second].is_stopped = true
        } else {
            network.machines[second].close()
        }
        network.run_to_end();
        let game =
            agreed(&mut network, (0..4).filter(|machine| ![first, second].contains(machine)));
        assert_eq!((game.ticks, game.left_in.iter().flatten().count()), (400, 2), "seed {seed}");
    }
}

#[test]
fn own_input_shows_at_once_and_keys_mouse_and_pad_reach_the_others() {
    let mut network: Network<Arena> = gather(3, CLEAN, 1, |_, _| {});
    network.run_to_tick(200);
    let guest = &mut network.machines[1];
    for event in [
        Event::KeyDown(Key::Right),
        Event::MouseAt([3, 1]),
        Event::PadAxis(0, Axis::RightTrigger, 1.0),
    ] {
        guest.send(event);
    }
    network.step();
    assert_eq!([0, 1].map(|machine| network.machines[machine].shown()[1]), [0, 1]);

    network.run(10);
    network.machines[1].send(Event::KeyUp(Key::Right));
    network.run(20);
    for machine in &mut network.machines {
        assert_eq!(machine.shown()[..3], [0, 11, 0]);
        let game = machine.game();
        assert_eq!(
            (game.pointers[..2].to_vec(), game.triggers),
            (vec![None, Some([3, 1])], [0.0, 1.0, 0.0, 0.0])
        );
    }
}

#[test]
fn a_burst_of_events_arrives_whole_and_in_order() {
    #[derive(Clone, Default)]
    struct Chat(String);
    impl crate::app::game::Game for Chat {
        fn update(&mut self, cx: &mut crate::app::context::Context) {
            self.0 += cx.player(1).text();
        }
        fn draw(&self, _: &mut crate::graphics::surface::Surface) {}
    }
    let mut network: Network<Chat> = gather(2, BAD, 2, |_, _| {});
    network.run_to_tick(5);
    let text = "A pasted line, far longer than one tick's room. ".repeat(9);
    text.chars().for_each(|typed| network.machines[1].send(Event::Text(typed)));
    network.run(90);
    assert_eq!(network.machines[0].game().0, text);
}

#[test]
fn a_closed_window_costs_the_others_no_timeout_and_lets_go_of_its_keys() {
    let mut network: Network<Arena> =
        gather(3, CLEAN, 3, |_, options| options.max_ticks = Some(300));
    network.run_to_tick(10);
    network.machines[0].send(Event::KeyDown(Key::Right));
    network.run_to_tick(100);
    network.machines[0].close();
    network.run_to_end();
    let game = agreed(&mut network, [1, 2]);
    assert!(
        (100..115).contains(&game.left_in[0].unwrap()) && (80..100).contains(&game.steps[0]),
        "{game:?}"
    );
    assert!(network.machines[1].polls < 350, "{}", network.machines[1].polls);
}

#[test]
fn a_player_who_stalls_is_dropped_and_told_so() {
    // Its last packets are lost, so it has confirmed ticks that the others never will.
    let quick = Quality { round_trip: 0.0, ..CLEAN };
    for (players, stalled, quality) in [(2, 0, BAD), (2, 1, quick), (4, 0, quick), (4, 2, BAD)] {
        let mut network = monkeys(players, quality, 4, 600);
        network.run_to_tick(50);
        network.is_blocked =
            [|from, _| from == 0, |from, _| from == 1, |from, _| from == 2][stalled];
        network.run(8);
        (network.machines[stalled].is_stopped, network.is_blocked) = (true, |_, _| false);
        network.run(300);
        network.machines[stalled].is_stopped = false;
        network.run_to_end();
        let error = network.machines[stalled].error.take().unwrap();
        assert!(
            error.kind() == ErrorKind::Network && error.to_string().contains("went on without you"),
            "{error}"
        );
        let game = agreed(&mut network, (0..players).filter(|&machine| machine != stalled));
        assert_eq!(
            game.left_in.map(|tick| tick.is_some()),
            [0, 1, 2, 3].map(|player| player == stalled)
        );
    }
}

#[test]
fn a_short_stall_drops_nobody() {
    let mut network = monkeys(4, BAD, 5, 300);
    network.run_to_tick(50);
    network.machines[3].is_stopped = true;
    network.run(70);
    network.machines[3].is_stopped = false;
    network.run_to_end();
    assert_eq!(agreed(&mut network, 0..4).left_in, [None; 4]);
}

#[test]
fn a_player_who_stops_hearing_takes_nobody_else_out() {
    let mut network = monkeys(4, BAD, 6, 500);
    network.run_to_tick(50);
    network.is_blocked = |_, to| to == 1;
    network.run_to_end();
    assert_eq!(
        agreed(&mut network, [0, 2, 3]).left_in.map(|tick| tick.is_some()),
        [false, true, false, false]
    );
}

#[test]
fn guests_who_cannot_reach_each_other_play_by_way_of_the_host() {
    let blocks: [fn(usize, usize) -> bool; 2] =
        [|from, to| from != 0 && to != 0, |from, to| (from, to) == (1, 2)];
    for is_blocked in blocks {
        let mut network = monkeys(4, BAD, 7, 600);
        network.is_blocked = is_blocked;
        network.run_to_end();
        assert_eq!(agreed(&mut network, 0..4).left_in, [None; 4]);
        assert!(network.machines.iter().all(|machine| machine.polls < 680));
    }
}

#[test]
fn junk_old_packets_and_another_games_packets_change_nothing() {
    let mut quiet = monkeys(2, CLEAN, 8, 300);
    let mut strays = Vec::new();
    quiet.run_until(|network| {
        strays.extend(network.sent.iter().map(|packet| packet.bytes.clone()));
        network.machines.iter().all(|machine| machine.tick() == 300)
    });

    let (mut flooded, mut rng) = (monkeys(2, CLEAN, 8, 300), Rng::new(0));
    let mut old = Vec::new();
    flooded.run_until(|network| {
        for _ in 0..50 {
            let mut junk = rng.pick(&strays).unwrap().clone();
            junk.truncate(rng.range(0..junk.len()));
            for bytes in [Some(&junk), rng.pick(&strays), rng.pick(&old[..old.len() / 2])]
                .into_iter()
                .flatten()
            {
                network.machines.iter().for_each(|machine| machine.inbox.accept(address(1), bytes));
            }
        }
        old.extend(
            network
                .sent
                .iter()
                .filter(|_| network.machines[0].tick() > 30)
                .map(|packet| packet.bytes.clone()),
        );
        network.machines.iter().all(|machine| machine.tick() == 300)
    });
    assert_eq!(agreed(&mut flooded, 0..2), agreed(&mut quiet, 0..2));
}

#[test]
fn a_desync_names_its_tick_to_all_and_leaves_recordings_that_show_who_went_wrong() {
    let folder = tempfile::tempdir().unwrap();
    let mut network: Network<Arena> = gather(3, BAD, 9, |_, options| {
        (options.monkey, options.data_dir) = (true, Some(folder.path().to_owned()));
    });
    network.run_to_tick(10);
    network.machines[2].game().fault = Some(123);
    network.run_to_end();
    for (player, machine) in network.machines.iter().enumerate() {
        let (error, path) = (
            machine.error.as_ref().unwrap(),
            folder.path().join(format!("desync-9-player-{player}.t3drec")),
        );
        assert_eq!(error.kind(), ErrorKind::Drift);
        assert!(
            error
                .to_string()
                .ends_with(&format!("in tick 123; the recording is {}", path.display())),
            "{error}"
        );

        let app = App::new("Arena", (8, 2)).replay(Recording::load(path).unwrap());
        let replayed = app.headless(|_| Ok(Arena::default())).unwrap().step_to_end();
        assert_eq!(replayed.is_err(), player == 2);
    }
}

#[test]
fn each_players_recording_replays_alone_to_the_same_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = |machine: usize| folder.path().join(format!("{machine}.t3drec"));
    let mut network: Network<Arena> = gather(3, BAD, 10, |machine, options| {
        (options.monkey, options.max_ticks, options.record) =
            (true, Some(300), Some(path(machine)));
    });
    network.run_to_tick(100);
    network.machines[1].close();
    network.run_to_end();
    for (player, machine) in network.machines.iter_mut().enumerate() {
        let app = App::new("Arena", (8, 2)).replay(Recording::load(path(player)).unwrap());
        let mut replay = app.headless(|_| Ok(Arena::default())).unwrap();
        replay.step_to_end().unwrap();
        assert_eq!(
            (replay.game(), replay.context().local_player()),
            (&*machine.game(), Some(player))
        );
    }
}

#[test]
fn saving_and_quitting_happen_once_and_only_the_host_saves() {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut network: Network<Arena> = gather(2, BAD, 11, |machine, options| {
        options.data_dir = Some(folders[machine].path().to_owned())
    });
    for (tick, machine, key) in [(10, 1, Key::F1), (50, 0, Key::F1), (90, 1, Key::F2)] {
        network.run_to_tick(tick);
        [Event::KeyDown(key), Event::KeyUp(key)]
            .into_iter()
            .for_each(|event| network.machines[machine].send(event));
    }
    network.run_to_end();
    assert_eq!(agreed(&mut network, 0..2).left_in, [None; 4]);
    let saves = folders.map(|folder| {
        let run = App::new("Arena", (8, 2))
            .data_dir(folder.path())
            .headless(|_| Ok(Arena::default()))
            .unwrap();
        run.context().storage().parse::<u32>("saves")
    });
    assert_eq!(saves, [Some(2), None]);
}

#[test]
fn a_desync_in_the_last_tick_is_found_and_a_crash_is_not_waited_for() {
    let folder = tempfile::tempdir().unwrap();
    let mut network: Network<Arena> = gather(3, CLEAN, 12, |_, options| {
        (options.max_ticks, options.data_dir) = (Some(100), Some(folder.path().to_owned()));
    });
    network.run_to_tick(10);
    network.machines[1].game().fault = Some(99);
    network.machines[2].driver = None;
    network.run_to_end();
    for machine in &network.machines[..2] {
        assert!(machine.error.as_ref().unwrap().to_string().contains("in tick 99;"));
        assert!(machine.polls < 170, "{}", machine.polls);
    }
}
