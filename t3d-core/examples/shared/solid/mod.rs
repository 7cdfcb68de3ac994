//! Just enough 3D for the pool and packing examples, drawn with t3d's polygons and palette ramps.
//!
//! Space is right-handed with y up, in any unit a game likes. There is no depth buffer: draw far
//! things first, or let [`Painter::back_to_front`] find the order.
//!
//! ```ignore
//! const WOOD: Ramp = Ramp::new(16, 16);
//! WOOD.paint(cx.palette_mut(), Rgb::new(170, 110, 60));
//!
//! let camera = Camera::new(Orbit { target: Vec3::ZERO, yaw: 0.5, pitch: 0.6, distance: 4.0 }, (640, 480));
//! let mut painter = Painter::new(screen, camera, Light::new(vec3(-1.0, 3.0, 2.0), 0.25));
//! painter.solid(&Convex::cuboid(Vec3::ZERO, Vec3::ONE), WOOD);
//! let on_floor = camera.ray(mouse).hit_plane(Plane::level(0.0));
//! ```

#![allow(dead_code, unused_imports, reason = "each example uses its own part of this module")]

mod camera;
mod convex;
mod occlusion;
mod painter;
mod shade;
mod space;
#[cfg(test)]
pub(crate) mod testing;

pub(crate) use camera::{Camera, Orbit};
pub(crate) use convex::{Convex, Face, distinct};
pub(crate) use painter::Painter;
pub(crate) use shade::{Light, Ramp};
pub(crate) use space::{Plane, Ray, level_circle, sides};
