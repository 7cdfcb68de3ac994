//! Peers that break the rules are dropped, and the others do not notice.

use std::io::{ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use racer_demo::lan::{
    Client, Decoder, Host, HostUpdate, MAGIC, MAX_WAITING, PROTOCOL_VERSION, Refusal, ToClient,
    ToHost, encode,
};
use racer_demo::rules::{Controls, Race};
use t3d_test_rig::wait_until;

use super::{any_port, guest, host, next_update, side_by_side};
use crate::play::tiny_race;

const HELLO: ToHost = ToHost::Hello { magic: MAGIC, version: PROTOCOL_VERSION };
const DRIVE: ToHost = ToHost::Drive { number: 1, controls: Controls::IDLE };

/// A host with one good guest.
struct Party {
    host: Host,
    good: Client,
}

impl Party {
    fn new() -> Party {
        let host = host();
        let good = guest(host.address());
        wait_until("the guest's seat", || host.players()[1]);
        Party { host, good }
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(self.host.address()).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream
    }

    /// Goes through the greeting by hand, and gets the next seat.
    fn connect_and_sit(&self) -> TcpStream {
        let mut stream = self.connect();
        stream.write_all(&encode(&HELLO)).unwrap();
        let ToClient::Ping(number) = next_message(&mut stream) else { panic!("no ping") };
        stream.write_all(&encode(&ToHost::Pong(number))).unwrap();
        wait_until("a seat", || self.host.players()[2]);
        stream
    }

    /// The good guest alone has a seat, and is still heard and told.
    fn assert_undisturbed(mut self) {
        wait_until("the good guest alone", || self.host.players() == [true, true, false, false]);
        let controls = Controls::new(0.5, 0.5, false);
        wait_until("the good guest's controls", || {
            self.good.drive(controls);
            self.host.controls() == [None, Some(controls), None, None]
        });
        self.host.send_lobby(&tiny_race());
        assert_eq!(next_update(&mut self.good), Ok(HostUpdate::Lobby(tiny_race())));
    }
}

fn next_message(stream: &mut TcpStream) -> ToClient {
    let mut decoder = Decoder::new(4096);
    loop {
        let mut byte = [0];
        stream.read_exact(&mut byte).unwrap();
        decoder.feed(&byte);
        if let Some(message) = decoder.take().unwrap() {
            return message;
        }
    }
}

/// Gives what the host said before it hung up.
fn assert_dropped(mut stream: TcpStream) -> Vec<ToClient> {
    let mut bytes = Vec::new();
    if let Err(error) = stream.read_to_end(&mut bytes) {
        assert!(
            matches!(error.kind(), ErrorKind::ConnectionReset | ErrorKind::ConnectionAborted),
            "{error}"
        );
    }
    let mut decoder = Decoder::new(4096);
    decoder.feed(&bytes);
    std::iter::from_fn(|| decoder.take().unwrap()).collect()
}

#[test]
fn stray_bytes_an_oversized_frame_and_words_out_of_turn_get_no_seat() {
    let party = Party::new();
    let openings = [
        b"GET / HTTP/1.1\r\n\r\n".to_vec(),
        vec![3, 0, 0, 0, 9, 9, 9],
        u32::MAX.to_le_bytes().to_vec(),
        encode(&ToHost::Hello { magic: *b"ELSE", version: PROTOCOL_VERSION }),
        encode(&DRIVE),
        [encode(&HELLO), encode(&ToHost::Pong(0))].concat(),
    ];
    for opening in openings {
        let mut stream = party.connect();
        stream.write_all(&opening).unwrap();
        let said = assert_dropped(stream);
        let was_only_pinged =
            opening.starts_with(&encode(&HELLO)) && matches!(said[..], [ToClient::Ping(_)]);
        assert!(said.is_empty() || was_only_pinged, "{said:?}");
        assert_eq!(party.host.players(), [true, true, false, false]);
    }
    party.assert_undisturbed();
}

#[test]
fn a_seated_peer_is_dropped_for_stray_bytes_an_oversized_frame_or_a_flood() {
    for bytes in [vec![1, 0, 0, 0, 77], vec![1, 1, 0, 0], encode(&DRIVE).repeat(5000)] {
        let party = Party::new();
        let mut stream = party.connect_and_sit();
        stream.write_all(&bytes).ok();
        // It answers pings, so only what it sent can cost it the seat.
        let (mut decoder, mut buffer, mut pings) = (Decoder::new(4096), [0; 256], 0);
        while let Ok(count @ 1..) = stream.read(&mut buffer) {
            decoder.feed(&buffer[..count]);
            while let Some(message) = decoder.take().unwrap() {
                if let ToClient::Ping(number) = message {
                    stream.write_all(&encode(&ToHost::Pong(number))).ok();
                    pings += 1;
                }
            }
            assert!(pings < 3, "it kept its seat");
        }
        party.assert_undisturbed();
    }
}

#[test]
fn a_crowd_of_idle_connections_is_capped_and_keeps_nobody_out() {
    let party = Party::new();
    let mut crowd: Vec<TcpStream> = (0..2 * MAX_WAITING).map(|_| party.connect()).collect();
    let latecomer = guest(party.host.address());
    assert_eq!(latecomer.car(), 2);
    // The earlier half has been pushed out by now, long before its time is up.
    for stream in &mut crowd[..MAX_WAITING] {
        stream.set_read_timeout(Some(Duration::from_millis(500))).unwrap();
        assert_eq!(stream.read(&mut [0]).unwrap(), 0);
    }
    drop(latecomer);
    party.assert_undisturbed();
}

#[test]
fn another_version_a_fifth_player_and_a_late_one_are_told_why() {
    let party = Party::new();
    let mut stream = party.connect();
    stream.write_all(&encode(&ToHost::Hello { magic: MAGIC, version: 2 })).unwrap();
    assert_eq!(next_message(&mut stream), ToClient::Refused(Refusal::Version(PROTOCOL_VERSION)));

    let address = party.host.address();
    let refusal = || next_update(&mut Client::join(&address.to_string())).unwrap_err();
    let mut others = vec![guest(address), guest(address)];
    assert_eq!(refusal(), "the race is full: all 4 cars are taken");
    others.pop();
    wait_until("a free seat", || !party.host.players()[3]);
    party.host.send_state(Race::new(&tiny_race(), 1).state());
    next_update(&mut others[0]).unwrap();
    assert_eq!(refusal(), "the race has already started; join when it is over");
}

/// What a client makes of a host that says `bytes` and then nothing.
fn verdict_on_a_host_that_says(bytes: &[u8]) -> String {
    let listener = TcpListener::bind(any_port()).unwrap();
    let mut client = Client::join(&listener.local_addr().unwrap().to_string());
    let (mut stream, _) = listener.accept().unwrap();
    stream.write_all(bytes).unwrap();
    std::iter::repeat_with(|| next_update(&mut client)).find_map(Result::err).unwrap()
}

#[test]
fn a_client_refuses_what_no_host_would_say() {
    let with_state = |change: fn(&mut racer_demo::rules::RaceState)| {
        let mut state = Box::new(*Race::new(&tiny_race(), 1).state());
        change(&mut state);
        [
            encode(&ToClient::Lobby(tiny_race())),
            encode(&ToClient::State { state, acknowledged: [0; 4] }),
        ]
        .concat()
    };
    let nonsense = [
        b"SSH-2.0-OpenSSH\r\n".to_vec(),
        encode(&ToClient::Welcome { car: 4 }),
        with_state(|state| state.cars[1].pos.x = f32::NAN),
        with_state(|state| state.cars[1].impact = 1e30),
        with_state(|state| state.tick = 9),
    ];
    for bytes in nonsense {
        assert_eq!(
            verdict_on_a_host_that_says(&bytes),
            "the other side does not speak this game's protocol"
        );
    }
    let refusal = verdict_on_a_host_that_says(&encode(&ToClient::Refused(Refusal::Version(2))));
    assert!(refusal.starts_with("the host runs another version of the game (protocol 2;"));
}

side_by_side!(silence_is_not_waited_on_for_ever:
    a_connection_that_says_nothing,
    a_connection_that_never_finishes_its_frame,
    a_connection_that_never_reads,
    a_seated_peer_that_stops_reading,
    a_host_that_says_nothing,
);

fn a_connection_that_says_nothing() {
    let party = Party::new();
    assert_dropped(party.connect());
    party.assert_undisturbed();
}

/// Writes `bytes` ten times a second, and never reads, until the host hangs up.
fn write_until_dropped(mut stream: TcpStream, bytes: &[u8], mut check: impl FnMut()) {
    wait_until("the host to hang up", || {
        thread::sleep(Duration::from_millis(100));
        check();
        stream.write_all(bytes).is_err()
    });
}

fn a_connection_that_never_finishes_its_frame() {
    let party = Party::new();
    let mut stream = party.connect();
    stream.write_all(&[255, 0, 0, 0]).unwrap();
    let mut written = 0;
    write_until_dropped(stream, &[0], || written += 1);
    assert!(written < 255);
    party.assert_undisturbed();
}

fn a_connection_that_never_reads() {
    let party = Party::new();
    let mut stream = party.connect();
    stream.write_all(&[encode(&HELLO), vec![255, 0, 0, 0]].concat()).unwrap();
    write_until_dropped(stream, &[0], || assert!(!party.host.players()[2]));
    party.assert_undisturbed();
}

fn a_seated_peer_that_stops_reading() {
    let party = Party::new();
    write_until_dropped(party.connect_and_sit(), &encode(&DRIVE), || {});
    party.assert_undisturbed();
}

fn a_host_that_says_nothing() {
    assert_eq!(verdict_on_a_host_that_says(&[]), "the host is not answering");
}
