//! Turns the core's samples into streams, and plays them.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::time::{Duration, Instant};

use crushform_core::effects::{Playing, SAMPLE_RATE, Sound};
use godot::classes::audio_stream_wav::{Format, LoopMode};
use godot::classes::{AudioServer, AudioStream, AudioStreamPlayer3D, AudioStreamWav};
use godot::prelude::*;

/// At exit the mixer is looked at this often, and at most so many times.
const WAIT: Duration = Duration::from_millis(25);
const MOST_WAITS: u32 = 8;

thread_local! {
    /// The playbacks that the mixer may still hold.
    static IN_MIXER: RefCell<Vec<InstanceId>> = RefCell::default();
    static TAKES: RefCell<HashMap<Sound, Vec<Gd<AudioStream>>>> = RefCell::default();
    /// Picks the take. The engine's random numbers are left to the game.
    static PLAYED: Cell<usize> = Cell::default();
}

/// Where sounds go, and how much louder.
#[derive(Clone)]
pub struct Mix {
    pub bus: StringName,
    pub decibels: f32,
}

pub fn prepare() {
    TAKES.with_borrow_mut(|takes| {
        for sound in Sound::ALL {
            let all = || (0..sound.takes()).map(|it| stream(sound, it)).collect();
            takes.entry(sound).or_insert_with(all);
        }
    });
}

/// Godot reports a leak if it quits before its mixer has dropped a sound that was cut short.
pub fn shut_down() {
    TAKES.take();
    if IN_MIXER.take().iter().any(|it| it.lookup_validity()) {
        let start = Instant::now();
        let has_mixed = || {
            let since_mix = AudioServer::singleton().get_time_since_last_mix();
            since_mix + WAIT.as_secs_f64() < start.elapsed().as_secs_f64()
        };
        for _ in (0..MOST_WAITS).take_while(|_| !has_mixed()) {
            std::thread::sleep(WAIT);
        }
    }
}

/// `own` is the user's stream. A scrape that is playing only changes its place, loudness and pitch.
pub fn play(node: Gd<Node3D>, at: Vector3, what: Playing, own: Option<Gd<AudioStream>>, mix: &Mix) {
    let Ok(mut player) = node.try_cast::<AudioStreamPlayer3D>() else {
        return;
    };
    player.set_global_position(at);
    player.set_bus(&mix.bus);
    player.set_volume_db(what.decibels + mix.decibels);
    // Else a knock beside the camera would be as loud as a crash.
    player.set_max_db(what.decibels + mix.decibels);
    player.set_pitch_scale(what.pitch);
    let stream = own.unwrap_or_else(|| next_take(what.sound));
    let goes_on = what.sound == Sound::Scrape && player.is_playing();
    if !goes_on || player.get_stream().as_ref() != Some(&stream) {
        player.set_stream(&stream);
        player.play();
        let playback = (player.has_stream_playback()).then(|| player.get_stream_playback());
        IN_MIXER.with_borrow_mut(|all| {
            all.retain(|it| it.lookup_validity());
            all.extend(playback.flatten().map(|it| it.instance_id()));
        });
    }
}

pub fn stop(node: Gd<Node3D>) {
    if let Ok(mut player) = node.try_cast::<AudioStreamPlayer3D>() {
        player.stop();
    }
}

fn next_take(sound: Sound) -> Gd<AudioStream> {
    prepare();
    let played = PLAYED.replace(PLAYED.get().wrapping_add(1));
    TAKES.with_borrow(|takes| takes[&sound][played % sound.takes() as usize].clone())
}

fn stream(sound: Sound, take: u64) -> Gd<AudioStream> {
    let (mut stream, samples) = (AudioStreamWav::new_gd(), sound.samples(take));
    stream.set_format(Format::FORMAT_16_BITS);
    stream.set_mix_rate(SAMPLE_RATE as i32);
    stream.set_data(&bytemuck::cast_slice::<_, u8>(&samples).into());
    if sound == Sound::Scrape {
        stream.set_loop_mode(LoopMode::FORWARD);
        stream.set_loop_end(samples.len() as i32 - 1);
    }
    stream.upcast()
}
