//! Sends packets, and sorts those that arrive.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::packet::{Packet, Status};
use crate::app::players::MAX_PLAYERS;

const MAX_LOBBY_PACKETS: usize = 256;

/// Where packets go. Whatever receives them hands them to an [`Inbox`].
pub(super) trait Socket: Send + Sync {
    fn send(&self, to: SocketAddr, bytes: &[u8]);
}

/// Keeps only what is whole, meant for this game and new, so that a flood crowds nothing out.
#[derive(Clone, Default)]
pub(super) struct Inbox(Arc<Mutex<Mail>>);

#[derive(Default)]
struct Mail {
    game_id: Option<u64>,
    /// By sender, then by receiver: the host passes on those between guests.
    routes: [[Route; MAX_PLAYERS]; MAX_PLAYERS],
    lobby: Vec<LobbyPacket>,
}

#[derive(Default)]
struct Route {
    newest: Option<Status>,
    serial: u64,
    /// That of the newest status that did not come by way of the host.
    direct_serial: u64,
}

pub(super) struct LobbyPacket {
    pub(super) from: SocketAddr,
    pub(super) id: u64,
    pub(super) packet: Packet,
}

impl Inbox {
    pub(super) fn accept(&self, from: SocketAddr, bytes: &[u8]) {
        let Some((id, packet)) = Packet::from_bytes(bytes) else { return };
        let mut mail = self.lock();
        match packet {
            Packet::Status(status) if mail.game_id == Some(id) => {
                let route = mail.routes.get_mut(status.from).and_then(|row| row.get_mut(status.to));
                let Some(route) = route else { return };
                if !status.is_relayed {
                    route.direct_serial = route.direct_serial.max(status.serial);
                }
                if status.serial > route.serial {
                    (route.serial, route.newest) = (status.serial, Some(status));
                }
            }
            Packet::Status(_) => {}
            packet => {
                let kind = |packet: &Packet| match packet {
                    Packet::Chunk(index, _) => (std::mem::discriminant(packet), *index),
                    _ => (std::mem::discriminant(packet), 0),
                };
                mail.lobby.retain(|old| {
                    (old.from, old.id, kind(&old.packet)) != (from, id, kind(&packet))
                });
                if mail.lobby.len() < MAX_LOBBY_PACKETS {
                    mail.lobby.push(LobbyPacket { from, id, packet });
                }
            }
        }
    }

    pub(super) fn set_game_id(&self, id: u64) {
        self.lock().game_id = Some(id);
    }

    pub(super) fn take_lobby_packets(&self) -> Vec<LobbyPacket> {
        std::mem::take(&mut self.lock().lobby)
    }

    pub(super) fn take_status(&self, from: usize, to: usize) -> Option<Status> {
        self.lock().routes[from][to].newest.take()
    }

    /// It rises whenever a status arrives that the host did not pass on.
    pub(super) fn direct_serial(&self, from: usize, to: usize) -> u64 {
        self.lock().routes[from][to].direct_serial
    }

    fn lock(&self) -> MutexGuard<'_, Mail> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Clone)]
pub(super) struct Link {
    pub(super) socket: Arc<dyn Socket>,
    pub(super) inbox: Inbox,
}

impl Link {
    pub(super) fn send(&self, to: SocketAddr, id: u64, packet: &Packet) {
        self.socket.send(to, &packet.to_bytes(id));
    }
}
