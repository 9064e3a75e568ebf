//! Sends the game's sound to the device. That is opened on a thread of its own, so that a slow or
//! missing one holds nothing up.

use super::synth::{Synth, Volumes};
use super::{Ambience, device};
use crate::game::news::News;
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};

/// The most messages that wait for the device.
const QUEUE_LENGTH: usize = 64;
const SILENT: Volumes = Volumes {
    nature: 0.0,
    effects: 0.0,
};

enum Message {
    Ambience(Ambience, Volumes),
    Cue(News),
}

/// By default, a silent one. The device closes when this is dropped.
#[derive(Default)]
pub struct Speaker {
    connection: Option<Connection>,
}

/// The game's end of the channels to the device's thread.
struct Connection {
    messages: SyncSender<Message>,
    /// Nothing is ever sent: dropping it ends the thread.
    _keep_open: Sender<()>,
}

impl Speaker {
    pub fn open() -> Self {
        let (messages, inbox) = sync_channel(QUEUE_LENGTH);
        let (keep_open, closed) = channel();
        std::thread::spawn(move || {
            if let Err(error) = play(inbox, &closed) {
                tracing::warn!("there is no sound device, so Wildseed runs silent ({error})");
            }
        });
        Self {
            connection: Some(Connection {
                messages,
                _keep_open: keep_open,
            }),
        }
    }

    pub fn follow(&self, ambience: Ambience, volumes: Volumes) {
        self.send(Message::Ambience(ambience, volumes));
    }

    pub fn announce(&self, news: &News) {
        self.send(Message::Cue(news.clone()));
    }

    /// With no device, or one that has stalled, sound is dropped.
    fn send(&self, message: Message) {
        if let Some(connection) = &self.connection {
            let _ = connection.messages.try_send(message);
        }
    }
}

/// Opens the device, and plays until the speaker is dropped.
fn play(inbox: Receiver<Message>, closed: &Receiver<()>) -> anyhow::Result<()> {
    let mut synth = Synth::new(Ambience::default(), SILENT);
    let fill = move |out: &mut [f32]| {
        for message in inbox.try_iter() {
            match message {
                Message::Ambience(ambience, volumes) => synth.follow(ambience, volumes),
                Message::Cue(news) => synth.announce(&news),
            }
        }
        synth.render(out);
    };
    device::play(fill, || closed.recv().unwrap_or_default())
}
