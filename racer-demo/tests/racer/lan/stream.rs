//! Framing: however the stream is cut, the same messages come out.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use racer_demo::lan::{Decoder, Garbled, HostUpdate, MAGIC, Refusal, ToClient, ToHost, encode};
use racer_demo::rules::{CARS, Controls, Race};
use t3d_core::Rng;
use t3d_test_rig::wait_until;

use super::{any_port, guest, host, next_update};
use crate::play::tiny_race;

/// What a proxy does to the bytes, each way.
#[derive(Clone, Copy)]
pub(super) enum Delivery {
    ByteByByte,
    /// Whatever comes in 50 ms goes on in one write.
    Lumps,
    Delayed(Duration),
}

/// Relays one connection to `target`. Returns the address to connect to.
pub(super) fn proxy(target: SocketAddr, delivery: Delivery) -> SocketAddr {
    let listener = TcpListener::bind(any_port()).unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || {
        let ends = [listener.accept().unwrap().0, TcpStream::connect(target).unwrap()];
        for (from, to) in [(&ends[0], &ends[1]), (&ends[1], &ends[0])] {
            to.set_nodelay(true).unwrap();
            relay(from.try_clone().unwrap(), to.try_clone().unwrap(), delivery);
        }
    });
    address
}

fn relay(mut from: TcpStream, mut to: TcpStream, delivery: Delivery) {
    let (sender, pieces) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = [0; 4096];
        while let Ok(count @ 1..) = from.read(&mut bytes) {
            sender.send((Instant::now(), bytes[..count].to_vec())).ok();
        }
    });
    thread::spawn(move || {
        for (read_at, mut bytes) in &pieces {
            match delivery {
                Delivery::ByteByByte => {}
                Delivery::Delayed(delay) => thread::sleep(delay.saturating_sub(read_at.elapsed())),
                Delivery::Lumps => {
                    thread::sleep(Duration::from_millis(50));
                    bytes.extend(pieces.try_iter().flat_map(|(_, more)| more));
                }
            }
            let size = if matches!(delivery, Delivery::ByteByByte) { 1 } else { bytes.len() };
            for piece in bytes.chunks(size) {
                to.write_all(piece).ok();
                thread::yield_now();
            }
        }
        to.shutdown(Shutdown::Write).ok();
    });
}

fn sample_messages() -> Vec<ToClient> {
    let state = Box::new(*Race::new(&tiny_race(), 1).state());
    vec![
        ToClient::Ping(u64::MAX),
        ToClient::Welcome { car: 2 },
        ToClient::Lobby(tiny_race()),
        ToClient::State { state, acknowledged: [0, 1, 300, 70_000] },
        ToClient::Players([true, false, true, false]),
    ]
}

#[test]
fn messages_survive_every_size_of_read() {
    let stream: Vec<u8> = sample_messages().iter().flat_map(encode).collect();
    for size in 1..=stream.len() {
        let (mut decoder, mut received) = (Decoder::new(1000), Vec::<ToClient>::new());
        for piece in stream.chunks(size) {
            decoder.feed(piece);
            received.extend(std::iter::from_fn(|| decoder.take::<ToClient>().unwrap()));
        }
        assert_eq!(received, sample_messages(), "reads of {size}");
    }
}

#[test]
fn a_stream_with_bytes_changed_ends_in_messages_or_an_error() {
    let (mut rng, mut refused) = (Rng::new(4), 0);
    let stream: Vec<u8> = sample_messages().iter().flat_map(encode).collect();
    for _ in 0..3000 {
        let mut changed = stream.clone();
        (0..3).for_each(|_| changed[rng.range(0..stream.len())] = rng.range(0..=255));
        let mut decoder = Decoder::new(1000);
        decoder.feed(&changed);
        let mut outcomes = std::iter::from_fn(|| decoder.take::<ToClient>().transpose());
        refused += u32::from(outcomes.any(|outcome| outcome == Err(Garbled)));
    }
    assert!(refused > 1000, "{refused}");
}

/// Every version must send and understand these two as they are.
#[test]
fn the_greeting_and_its_refusal_keep_their_bytes() {
    assert_eq!(encode(&ToHost::Hello { magic: MAGIC, version: 1 }), b"\x06\0\0\0\0T3DR\x01");
    assert_eq!(encode(&ToClient::Refused(Refusal::Version(1))), b"\x03\0\0\0\0\0\x01");
}

#[test]
fn a_race_arrives_whole_a_byte_at_a_time_and_in_lumps() {
    for delivery in [Delivery::ByteByByte, Delivery::Lumps] {
        let mut host = host();
        let mut client = guest(proxy(host.address(), delivery));
        let controls = Controls::new(1.0, -1.0, true);
        wait_until("the controls", || {
            client.drive(controls);
            host.controls() == [None, Some(controls), None, None]
        });
        let mut race = Race::new(&tiny_race(), 1);
        let states = [(); 20].map(|()| {
            let state = *race.state();
            race.step([None; CARS]);
            state
        });
        states.iter().for_each(|state| host.send_state(state));
        for state in states {
            assert_eq!(next_update(&mut client), Ok(HostUpdate::State(state.into())));
        }
    }
}
