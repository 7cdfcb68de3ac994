use super::arena::Arena;
use super::simulation::{BAD, CLEAN, Network, address, gather, options};
use crate::app::assets::Assets;
use crate::app::net::packet::Packet;
use crate::app::netplay::Seat;
use crate::app::options::{Options, PlayerSetup};
use crate::app::storage::Storage;

fn with_assets(files: &[(&str, &'static str)]) -> Options {
    Options {
        assets: Assets::from_files(files.iter().map(|(name, text)| (name, text.as_bytes()))),
        ..options()
    }
}

fn add(network: &mut Network<Arena>, players: usize, options: Options) {
    network.add(players, options, |_| Arena::default());
}

fn error_of(network: &mut Network<Arena>, machine: usize) -> String {
    network.run_until(|network| network.machines[machine].error.is_some());
    network.machines[machine].error.take().unwrap().to_string()
}

#[test]
fn a_mismatch_is_refused_with_its_reason_and_the_host_waits_on() {
    let same = || with_assets(&[("level.txt", "#\n.\n")]);
    let mut network = Network::new(BAD, 1);
    add(&mut network, 2, Options { seed: Some(7), ..same() });
    let mismatches = [
        (Options { name: "Chess".into(), ..same() }, r#"it plays "Arena", not "Chess""#),
        (
            Options { version: "2.0".into(), ..same() },
            r#"it has version "" of the game, not "2.0""#,
        ),
        (Options { tick_rate: 30, ..same() }, "its tick rate is 60, not 30"),
        (Options { seed: Some(8), ..same() }, "its seed is 7, not 8"),
        (with_assets(&[("level.txt", "#\n#\n")]), "its assets are different"),
        (with_assets(&[("other.txt", "#\n.\n")]), "its assets are different"),
    ];
    for (machine, (options, reason)) in (1..).zip(mismatches) {
        add(&mut network, 2, options);
        assert_eq!(
            error_of(&mut network, machine),
            format!("the host at 127.0.0.1:1 refused: {reason}")
        );
    }

    add(
        &mut network,
        2,
        with_assets(&[("Level.txt", "#\r\n.\r\n"), ("Thumbs.db", "x"), (".DS_Store", "x")]),
    );
    network.run_until(|network| network.machines[7].tick() > 10);
    add(&mut network, 2, same());
    assert!(error_of(&mut network, 8).ends_with("refused: its game has begun"));
}

#[test]
fn all_start_from_the_hosts_seed_set_up_and_storage_and_know_each_others_set_up() {
    let setup = Vec::from_iter((0..300_000u32).map(|number| (number % 251) as u8));
    let mut network: Network<Arena> = gather(4, BAD, 77, |machine, options| {
        let mut storage = Storage::new();
        storage.set("name", format!("player {machine}"));
        options.storage = Some(storage);
        options.setup = if machine == 0 { setup.clone() } else { vec![1] };
        options.player_setup =
            Some(PlayerSetup::new(Box::new(|own| own.get("name").unwrap().to_vec())));
    });
    network.run_to_tick(1);
    for (player, cx) in network.machines.iter().map(|machine| machine.cx()).enumerate() {
        assert!(cx.setup() == setup);
        assert_eq!((cx.seed(), cx.player_count(), cx.local_player()), (77, 4, Some(player)));
        assert_eq!(
            (cx.storage().text("name"), cx.player_setup(3)),
            (Some("player 0"), &b"player 3"[..])
        );
    }
}

#[test]
fn a_guest_who_goes_from_the_lobby_frees_the_seat() {
    let mut network = Network::new(CLEAN, 0);
    (0..2).for_each(|_| add(&mut network, 3, options()));
    network.run(40);
    let seats = |network: &Network<Arena>, machine: usize| {
        network.machines[machine].lobby.as_ref().unwrap().seats()
    };
    assert_eq!(seats(&network, 0), [Seat::Own, Seat::Taken(address(1)), Seat::Free]);
    assert_eq!(seats(&network, 1), [Seat::Taken(address(0)), Seat::Own, Seat::Free]);

    network.machines[1].is_stopped = true;
    network.run(150);
    assert_eq!(seats(&network, 0), [Seat::Own, Seat::Free, Seat::Free]);
    (0..2).for_each(|_| add(&mut network, 3, options()));
    network.run_to_tick(10);
}

#[test]
fn with_two_players_the_guest_talks_only_to_the_host() {
    let mut network: Network<Arena> = gather(2, BAD, 0, |_, _| {});
    network.run_until(|network| {
        assert!(network.sent.iter().all(|packet| packet.to == 1 - packet.from));
        network.machines[1].tick() > 100
    });
}

#[test]
fn a_host_that_is_silent_or_of_another_protocol_is_named() {
    for (is_foreign, problem) in
        [(false, "does not answer"), (true, "was built with another version of t3d's netplay")]
    {
        let mut network = Network::new(CLEAN, 0);
        (0..2).for_each(|_| add(&mut network, 2, options()));
        network.machines[0].is_stopped = true;
        network.step();
        if is_foreign {
            let (id, _) = Packet::from_bytes(&network.sent[0].bytes).unwrap();
            let mut answer = [&b"T3DN\x02"[..], &id.to_le_bytes(), b"anything"].concat();
            answer.extend(crc32fast::hash(&answer).to_le_bytes());
            network.machines[1].inbox.accept(address(0), &answer);
        }
        assert_eq!(error_of(&mut network, 1), format!("the host at 127.0.0.1:1 {problem}"));
    }
}
