mod common;

use common::{Car, NOSE};
use crushform_core::effects::pool::{Choice, Effect, choose};
use crushform_core::effects::{
    PUFF_SIDE, Playing, SAMPLE_RATE, Smoke, Sound, Spray, puff, smoke, usual_colour,
};
use crushform_core::model::Facing;
use glam::Vec3;

const FRONT_ENGINED: Facing = Facing {
    front: Vec3::Z,
    engine_end: Some(Vec3::Z),
};

fn smoke_after(end: f32, depth: f32, facing: &Facing) -> Option<Smoke> {
    let mut car = Car::sedan();
    car.crush((NOSE - Vec3::Z * depth) * end, Vec3::NEG_Z * end);
    smoke(car.damage.lattice(), facing)
}

fn loudness(samples: &[i16]) -> f32 {
    let energy: f32 = samples.iter().map(|&it| f32::from(it).powi(2)).sum();
    (energy / samples.len() as f32).sqrt() / 32768.0
}

#[test]
fn a_crushed_nose_steams_and_then_smokes_from_where_it_now_is() {
    assert_eq!(smoke_after(1.0, 0.1, &FRONT_ENGINED), None);
    let [steam, soot] = [0.4, 1.0].map(|it| smoke_after(1.0, it, &FRONT_ENGINED).unwrap());
    assert!(steam.colour.x > 0.9 && soot.colour.x < 0.2);
    assert!(soot.colour.w > steam.colour.w && soot.size > steam.size);
    assert!(steam.at.z > 1.0 && soot.at.z < NOSE.z - 1.0);
}

#[test]
fn only_the_engines_end_smokes_unless_that_is_not_known() {
    let with_engine = |engine_end| Facing {
        engine_end,
        ..FRONT_ENGINED
    };
    assert_eq!(smoke_after(-1.0, 0.8, &FRONT_ENGINED), None);
    assert_eq!(smoke_after(1.0, 0.8, &with_engine(Some(-Vec3::Z))), None);
    for end in [-1.0, 1.0] {
        assert!(smoke_after(end, 0.8, &with_engine(None)).unwrap().at.z * end > 0.5);
    }
}

#[test]
fn a_full_pool_gives_up_what_is_farthest_from_the_camera() {
    let mut running = vec![Some(10.0); Effect::Smoke.cap() - 1];
    assert_eq!(choose(Effect::Smoke, &running, 99.0), Choice::Make);
    running.insert(3, Some(50.0));
    assert_eq!(choose(Effect::Smoke, &running, 20.0), Choice::Take(3));
    assert_eq!(choose(Effect::Smoke, &running, 49.5), Choice::Skip);
    running[5] = None;
    assert_eq!(choose(Effect::Smoke, &running, 99.0), Choice::Take(5));
}

#[test]
fn a_burst_takes_over_from_the_oldest_that_is_as_near() {
    let running = vec![Some(10.0); Effect::Flakes.cap()];
    assert_eq!(choose(Effect::Flakes, &running, 10.0), Choice::Take(0));
    assert_eq!(choose(Effect::Flakes, &running, 30.0), Choice::Skip);
}

#[test]
fn a_blow_is_loud_at_once_dies_away_and_never_clicks() {
    for sound in [Sound::Knock, Sound::Crunch, Sound::Glass] {
        let takes: Vec<_> = (0..sound.takes()).map(|it| sound.samples(it)).collect();
        assert_ne!(takes[0], takes[1]);
        for samples in takes {
            let (moment, last) = (SAMPLE_RATE as usize / 20, samples.len() - 1);
            assert!(loudness(&samples[..moment]) > 0.1, "{sound:?}");
            assert!(loudness(&samples[last - moment..]) < 0.01, "{sound:?}");
            assert_eq!([samples[0], samples[last]], [0, 0]);
        }
    }
}

#[test]
fn the_scrape_is_as_loud_across_the_ends_of_its_loop_as_anywhere() {
    let samples = Sound::Scrape.samples(0);
    let moment = SAMPLE_RATE as usize / 20;
    let seam = [
        &samples[samples.len() - moment / 2..],
        &samples[..moment / 2],
    ]
    .concat();
    for part in samples.chunks_exact(moment).chain([&seam[..]]) {
        let share = loudness(part) / loudness(&samples);
        assert!((0.5..1.6).contains(&share), "{share}");
    }
}

#[test]
fn a_faster_crash_is_louder_and_deeper() {
    let heard = [2.0, 4.0, 8.0, 16.0, 24.0].map(Playing::impact);
    for [slow, fast] in heard.array_windows() {
        assert!(fast.decibels > slow.decibels && fast.pitch < slow.pitch);
    }
    assert_eq!(heard[0].sound, Sound::Knock);
    assert_eq!(heard[3].sound, Sound::Crunch);
}

#[test]
fn sparks_trail_the_body_and_a_crawl_strikes_none() {
    let sparks = |speed| Spray::sparks(Vec3::ZERO, Vec3::X, Vec3::Z * speed, Vec3::Z * 10.0);
    assert_eq!(sparks(1.0), None);
    assert!((11.0..29.0).contains(&sparks(20.0).unwrap().throw.z));
}

#[test]
fn the_puff_is_clear_all_round_its_border() {
    let (pixels, last) = (puff(), PUFF_SIDE - 1);
    let alpha = |x: usize, y: usize| pixels[2 * (y * PUFF_SIDE + x) + 1];
    assert!(alpha(last / 2, last / 2) > 60);
    for i in 0..PUFF_SIDE {
        let border = [alpha(i, 0), alpha(0, i), alpha(i, last), alpha(last, i)];
        assert_eq!(border, [0; 4]);
    }
}

#[test]
fn a_striped_cars_usual_colour_is_that_of_most_of_its_area() {
    let samples = [(Vec3::ONE, 1.0), (Vec3::ONE, 1.0), (Vec3::X, 3.0)];
    assert_eq!(usual_colour(&samples), Some(Vec3::X));
}
