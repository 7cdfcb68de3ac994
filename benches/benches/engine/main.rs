//! t3d alone: the workloads, every other drawing call, how cost grows with the work, and the parts that have no peer.

mod kit;
mod mixes;

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use t3d_benches::scene::{self, BLOCK, Blits, MIX_RATE, SCREEN, Voices, disc};
use t3d_benches::{Job, calls, ours, per_pixel, workloads};
use t3d_core::prelude::*;
use t3d_sound::{Audio, Music, MusicOptions, Sound};

/// Times `job` for t3d, and for a per-pixel loop where there is one.
fn bench_job(criterion: &mut Criterion, name: &str, job: &Job, with_loop: bool) {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(job.units() as u64));
    for mut contender in
        [Some(ours::contender(job)), per_pixel::contender(job).filter(|_| with_loop)]
            .into_iter()
            .flatten()
    {
        group.bench_function(contender.name, |bencher| bencher.iter(|| contender.run()));
    }
}

fn the_workloads(criterion: &mut Criterion) {
    for workload in workloads() {
        let with_loop = workload.name == "sprite32" || matches!(workload.job, Job::Scan(_));
        bench_job(criterion, workload.name, &workload.job, with_loop);
    }
}

fn the_calls(criterion: &mut Criterion) {
    for call in calls::calls() {
        let mut group = criterion.benchmark_group(call.name);
        group.throughput(Throughput::Elements(call.units as u64));
        for mut contender in [Some(call.ours), call.plain].into_iter().flatten() {
            group.bench_function(contender.name, |bencher| bencher.iter(|| contender.run()));
        }
    }
}

fn growth(criterion: &mut Criterion) {
    for count in [2_000, 20_000] {
        let job = Job::Blit(Blits::scattered(vec![disc(32)], count));
        bench_job(criterion, &format!("growth/{count} sprites"), &job, false);
    }
    for count in [25, 250] {
        bench_job(
            criterion,
            &format!("growth/{count} voices"),
            &Job::Mix(Voices::mono(count)),
            false,
        );
    }
    for (window, scale) in [("720p", 2), ("1080p", 3), ("4K", 6)] {
        let job = Job::Expand(scene::noise((640, 360), 0..=255, 1), scale);
        bench_job(criterion, &format!("growth/{window} window"), &job, false);
        // The floor, which rises sharply once a window outgrows the cache.
        let mut pixels = vec![1u32; (640 * 360 * scale * scale) as usize];
        let name = format!("growth/{window} window/memset");
        criterion.bench_function(&name, |bencher| bencher.iter(|| black_box(&mut pixels).fill(0)));
    }
    let tiles = Sheet::from_frames(Blits::tiles(16, 64).images.iter().map(Sprite::opaque)).unwrap();
    for side in [100, 316, 1000] {
        let mut rng = Rng::new(1);
        let layer =
            TileLayer::from_fn("ground", (side, side), |_| Some(Tile::new(rng.range(0..64))))
                .unwrap();
        let map = TileMap::new(&tiles, (16, 16)).unwrap().with_layer(layer);
        let mut screen = Surface::new(SCREEN);
        screen.set_camera((side / 2 * 16 + 5, side / 2 * 16 + 5));
        criterion.bench_function(&format!("growth/{side}x{side} tile map"), |bencher| {
            bencher.iter(|| map.draw(&mut screen))
        });
    }
}

fn loading(criterion: &mut Criterion) {
    let mut race = racer_demo::exhibition(Audio::silent()).unwrap();
    let (palette, picture) = (race.context().palette().clone(), race.draw().clone());
    for (format, bytes) in [("PNG", picture.to_png(&palette)), ("BMP", picture.to_bmp(&palette))] {
        let bytes = bytes.unwrap();
        criterion.bench_function(&format!("load/640x480 {format}"), |bencher| {
            bencher.iter(|| Image::from_bytes(&bytes).unwrap())
        });
    }
    let wav =
        Sound::from_fn(44_100, Duration::from_secs(10), |seconds| math::sin(seconds * 2000.0))
            .unwrap()
            .to_wav()
            .unwrap();
    criterion.bench_function("load/10 s WAV", |bencher| {
        bencher.iter(|| Sound::from_bytes(&wav).unwrap())
    });
    let mut rng = Rng::new(1);
    let noise = (0..512 * 512).flat_map(|_| (rng.next_u64() as u32 | 0xff << 24).to_le_bytes());
    let photo = Image::from_rgba((512, 512), noise.collect()).unwrap();
    criterion.bench_function("load/512x512 true-color noise to a sprite", |bencher| {
        bencher.iter(|| photo.to_sprite::<u8>())
    });
    criterion.bench_function("load/MIDI", |bencher| {
        bencher.iter(|| Music::from_bytes(MENU_MUSIC).unwrap())
    });
}

const MENU_MUSIC: &[u8] = include_bytes!("../../../racer-demo/assets/menu.mid");

fn the_rest(criterion: &mut Criterion) {
    let (mut screen, page) =
        (Surface::new(SCREEN), "Sphinx of black quartz, judge my vow now".repeat(25));
    criterion.bench_function("text/1000 characters", |bencher| {
        bencher.iter(|| {
            screen.text_with(black_box(&page), (0, 0), 15, TextOptions::new().wrap(SCREEN.0))
        });
    });

    // The corners of two discs: their boxes overlap but no pixel does, so every row is compared.
    let sprite = Sprite::keyed(&disc(64), 0);
    let mask = sprite.mask();
    assert!(!mask.overlaps((0, 0), mask, (46, 46)));
    criterion.bench_function("collision/64x64 near miss", |bencher| {
        bencher.iter(|| mask.overlaps((0, 0), mask, black_box((46, 46))))
    });

    let audio = Audio::offline(MIX_RATE);
    audio.play_music_with(
        &Music::from_bytes(MENU_MUSIC).unwrap(),
        MusicOptions::new().looping(true),
    );
    let mut block = [[0.0; 2]; BLOCK];
    criterion
        .bench_function("MIDI/512 frames", |bencher| bencher.iter(|| audio.render(&mut block)));

    let (audio, blip) =
        (Audio::offline(MIX_RATE), Sound::from_samples(22_050, 1, &[0.01; 22_050]).unwrap());
    criterion.bench_function("sound/10000 plays, and a block", |bencher| {
        bencher.iter(|| {
            (0..10_000).for_each(|_| _ = audio.play(&blip));
            audio.render(&mut block);
        })
    });

    let new_race = || racer_demo::exhibition(Audio::silent()).unwrap();
    let (mut race, mut window) = (new_race(), vec![0; (SCREEN.0 * SCREEN.1) as usize]);
    let palette = race.context().palette().clone();
    criterion.bench_function("racer/update, draw and expand", |bencher| {
        bencher.iter(|| {
            if race.game().report().state().is_over() {
                race = new_race();
            }
            race.step(1).unwrap();
            race.draw().expand_into(&palette, 1, &mut window, SCREEN.0 as usize);
        });
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default().warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1)).sample_size(30).nresamples(10_000);
    targets = the_workloads, the_calls, mixes::all, kit::all, growth, loading, the_rest
}
criterion_main!(benches);
