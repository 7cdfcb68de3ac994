//! Outputs recorded from the original T3DLIB, reproduced through the public API.
//!
//! Each line of `vectors/*.jsonl` is one case: an `id`, the original's `fn`, its inputs, and
//! `expect`. `T3D_VECTORS` names a folder of more cases. Results are exact, except that rotation
//! allows 0.0001. The original's fillers disagree with each other, so a fill must be within its `tol`
//! of theirs, and must also follow our own rule exactly.

mod case;
mod objects;
mod pixels;

use std::path::{Path, PathBuf};
use std::{env, fs};

use case::Case;
use t3d_core::{Rgb, Rgb565, collision_test, math};

/// The one function in the vectors that `t3d-sound`'s test of this name runs.
const SOUND_FUNCTION: &str = "DSound_Set_Volume";

const BUNDLED_CASES: usize = 2780;

fn run(case: &Case) {
    let function = case.text("fn");
    let color = || Rgb::from(case.ints("args").map(|channel| channel as u8));
    match function {
        "Collision_Test" => {
            case.expect("hit", collision_test(case.ints::<4>("a"), case.ints::<4>("b")))
        }
        "Fast_Distance_2D" => {
            let [x, y] = case.ints("args");
            case.expect("out", math::fast_distance_2d(x, y));
        }
        "Fast_Distance_3D" => {
            let [x, y, z] = case.floats("args");
            case.expect("out", math::fast_distance_3d(x, y, z));
        }
        "RGB16Bit565" => case.expect("out", Rgb565::from(color()).0),
        "RGB16Bit555" => case.expect("out", color().to_555()),
        "Clip_Line" => {
            let [x1, y1, x2, y2] = case.ints("line");
            case.expect(
                "out",
                case.clip().clip_line((x1, y1), (x2, y2)).map(|(a, b)| [a.x, a.y, b.x, b.y]),
            );
        }
        "Color_Scan" => {
            let ([x1, y1, x2, y2], colors) =
                (case.ints("rect"), case.int("c1") as u8..=case.int("c2") as u8);
            case.expect(
                "hit",
                case.surface::<u8>("surface").color_scan((x1, y1), (x2, y2), colors),
            );
        }
        "Color_Scan16" => {
            let ([x1, y1, x2, y2], colors) =
                (case.ints("rect"), ["c1", "c2"].map(|name| Rgb565(case.int(name) as u16)));
            case.expect("hit", case.surface("surface").color_scan_any((x1, y1), (x2, y2), &colors));
        }
        "Collision_BOBS" => objects::collide(case),
        "Animate_BOB" => objects::animate(case),
        "Move_BOB" => objects::travel(case),
        "Rotate_Polygon2D" | "Scale_Polygon2D" | "Find_Bounding_Box_Poly2D" => {
            objects::reshape(case)
        }
        "Rotate_Colors" => objects::rotate_colors(case),
        "Blink_Colors" => objects::blink(case),
        "Screen_Transitions" => objects::transition(case),
        _ if function.ends_with("16") || case.get("bpp") == 16 => pixels::draw::<Rgb565>(case),
        _ => pixels::draw::<u8>(case),
    }
}

#[test]
fn every_recorded_case_is_reproduced() {
    let bundled = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/conformance/vectors");
    assert_eq!(run_folder(&bundled), BUNDLED_CASES);
    if let Some(folder) = env::var_os("T3D_VECTORS").map(PathBuf::from) {
        let count = run_folder(&folder);
        println!("{count} cases in {}", folder.display());
        assert!(count > 0, "no cases in {}", folder.display());
    }
}

/// Runs the cases in `folder`, and counts them.
fn run_folder(folder: &Path) -> usize {
    let mut count = 0;
    for entry in
        fs::read_dir(folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display()))
    {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "jsonl") {
            let text = fs::read_to_string(&path).unwrap();
            let cases = text.lines().filter(|line| !line.trim().is_empty()).map(Case::parse);
            for case in cases.filter(|case| case.text("fn") != SOUND_FUNCTION) {
                run(&case);
                count += 1;
            }
        }
    }
    count
}

#[test]
#[should_panic = "unknown fn"]
fn an_unknown_function_fails() {
    run(&Case::parse(r#"{"id": "x", "fn": "Draw_Teapot", "expect": {}}"#));
}
