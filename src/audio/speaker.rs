//! The sound device. It is opened on a thread of its own, so that a slow or missing one holds nothing up.

use super::{Ambience, Synth, Volumes};
use crate::game::news::News;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};

/// Not the one that pretends to play.
const BACKENDS: [Backend; 4] = [
    Backend::Wasapi,
    Backend::CoreAudio,
    Backend::PulseAudio,
    Backend::Alsa,
];

enum Order {
    Ambience(Ambience, Volumes),
    Cue(News),
}

/// By default, a silent one. The device closes when this is dropped.
#[derive(Default)]
pub struct Speaker(Option<(SyncSender<Order>, Sender<()>)>);

fn play(orders: Receiver<Order>, closed: &Receiver<()>) -> maudio::MaResult<()> {
    // With no card, ALSA prints a page of complaints.
    let backends = BACKENDS
        .into_iter()
        .filter(|backend| *backend != Backend::Alsa || std::path::Path::new("/dev/snd").exists());
    let context = ContextBuilder::new().preferred_backends(backends).build()?;
    let mut synth = Synth::new(
        Ambience::default(),
        Volumes {
            nature: 0.0,
            effects: 0.0,
        },
    );
    let mut builder = DeviceBuilder::playback().f32();
    builder
        .context(&context)
        .sample_rate(SampleRate::Sr48000)
        .playback_channels(2);
    let mut device = builder.with_callback(move |_, out| {
        for order in orders.try_iter() {
            match order {
                Order::Ambience(wanted, volumes) => {
                    (synth.wanted, synth.volumes) = (wanted, volumes)
                }
                Order::Cue(news) => synth.announce(&news),
            }
        }
        synth.render(out);
    })?;
    device.device_start()?;
    // Nothing is ever sent: this returns when the speaker is dropped.
    let _ = closed.recv();
    Ok(())
}

impl Speaker {
    pub fn open() -> Self {
        let ((orders, taken), (open, closed)) = (sync_channel(64), channel());
        std::thread::spawn(move || {
            if let Err(error) = play(taken, &closed) {
                tracing::warn!("there is no sound device, so Wildseed runs silent ({error})");
            }
        });
        Self(Some((orders, open)))
    }

    fn order(&self, order: Order) {
        // With no device, or one that has stalled, sound is dropped.
        let _ = self.0.as_ref().map(|(orders, _)| orders.try_send(order));
    }

    pub fn follow(&self, ambience: Ambience, volumes: Volumes) {
        self.order(Order::Ambience(ambience, volumes));
    }

    pub fn announce(&self, news: &News) {
        self.order(Order::Cue(news.clone()));
    }
}
