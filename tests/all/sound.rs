//! What is heard in each place, and that nothing clips.

use crate::gardener::Gardener;
use crate::support::FULL;
use std::f32::consts::TAU;
use wildseed::audio::{Ambience, SAMPLE_RATE, Synth, Volumes};
use wildseed::game::Game;
use wildseed::game::news::{News, Underfoot};
use wildseed::game::places::Place;
use wildseed::game::tools::Tool;
use wildseed::land::calendar::Calendar;
use wildseed::land::weather::{Outlook, Weather};

const FULL_VOLUME: Volumes = Volumes {
    nature: 1.0,
    effects: 1.0,
};
const BANDS_HZ: [f32; 5] = [150.0, 400.0, 1000.0, 2500.0, 4500.0];

fn heard(place: Place, hour: f64, outlook: Outlook) -> Ambience {
    let arrived = Gardener::arrive(&FULL).game;
    let mut snapshot = arrived.snapshot();
    snapshot.camera = place.camera(&FULL);
    snapshot.world.set_calendar(Calendar {
        hour,
        weather: Weather::held(outlook),
        ..arrived.calendar()
    });
    Ambience::of(&Game::new(snapshot, arrived.stream.reach()))
}

fn rendered(synth: &mut Synth, seconds: u32) -> Vec<f32> {
    let mut samples = vec![0.0; (2 * SAMPLE_RATE * seconds) as usize];
    synth.render(&mut samples);
    samples
}

fn peak(samples: &[f32]) -> f32 {
    assert!(samples.iter().all(|sample| sample.is_finite()));
    samples
        .iter()
        .fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The level of each band in the left ear, in decibels.
fn spectrum(samples: &[f32]) -> [f32; 5] {
    BANDS_HZ.map(|hertz| {
        // A state-variable filter, of which the band-pass output is measured.
        let rate = TAU * hertz / SAMPLE_RATE as f32;
        let mut low = 0.0;
        let mut band = 0.0;
        let mut sum = 0.0;
        for sample in samples.iter().step_by(2) {
            low += rate * band;
            band += rate * (sample - low - 0.25 * band);
            sum += f64::from(band * band);
        }
        10.0 * (sum as f32 / samples.len() as f32).log10()
    })
}

#[test]
fn forest_shore_night_and_rain_sound_different_and_do_not_clip() {
    let scenes = [
        heard(Place::Forest, 7.0, Outlook::Clear),
        heard(Place::Coast, 12.0, Outlook::Clear),
        heard(Place::Forest, 0.5, Outlook::Clear),
        heard(Place::Forest, 7.0, Outlook::Rain),
    ];
    let [forest, shore, night, _] = scenes;
    assert!(
        forest.birds > 0.5 && forest.crickets == 0.0 && forest.surf == 0.0,
        "{forest:?}"
    );
    assert!(shore.surf > 0.5, "{shore:?}");
    assert!(night.birds == 0.0 && night.crickets > 0.5, "{night:?}");
    let spectra = scenes.map(|scene| {
        let samples = rendered(&mut Synth::new(scene, FULL_VOLUME), 30);
        let loudest = peak(&samples);
        // Below the level at which the synthesiser begins to round peaks off.
        assert!((0.05..0.6).contains(&loudest), "{loudest} in {scene:?}");
        spectrum(&samples)
    });
    for (index, one) in spectra.iter().enumerate() {
        for other in &spectra[..index] {
            let differs = |band: usize| (one[band] - other[band]).abs() > 3.0;
            assert!(
                (0..BANDS_HZ.len()).any(differs),
                "{one:?} is like {other:?}"
            );
        }
    }
}

#[test]
fn every_cue_is_heard_and_even_a_heap_of_them_does_not_clip() {
    let steps = [
        Underfoot::Grass,
        Underfoot::Litter,
        Underfoot::Stone,
        Underfoot::Sand,
        Underfoot::Snow,
        Underfoot::Water,
    ];
    let cues = steps
        .map(News::Footstep)
        .into_iter()
        .chain(Tool::ALL.map(|tool| News::Used(tool, String::new())));
    let storm = Ambience {
        wind: 2.0,
        surf: 1.0,
        rain: 1.0,
        ..Ambience::default()
    };
    let mut heap = Synth::new(storm, FULL_VOLUME);
    for cue in cues.chain([News::Achieved(String::new())]) {
        for (effects, range) in [(1.0, 0.02..0.6), (0.0, 0.0..1e-6)] {
            let volumes = Volumes {
                effects,
                ..FULL_VOLUME
            };
            let mut synth = Synth::new(Ambience::default(), volumes);
            synth.announce(&cue);
            assert!(range.contains(&peak(&rendered(&mut synth, 1))), "{cue:?}");
        }
        for _ in 0..20 {
            heap.announce(&cue);
        }
    }
    assert!(peak(&rendered(&mut heap, 2)) < 1.0);
}
