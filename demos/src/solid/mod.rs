//! Just enough 3D for pool and the packing puzzle, drawn with t3d's polygons and palette ramps.
//!
//! Space is right-handed with y up, in any unit a game likes. There is no depth buffer: draw far
//! things first, or let [`Painter::back_to_front`] find the order.
//!
//! ```
//! # use glam::{Vec3, vec3};
//! # use t3d_core::{Palette, Rgb, Surface, Vec2};
//! # use t3d_demos::solid::*;
//! # let (mut palette, mut screen) = (Palette::default(), Surface::new((640, 480)));
//! # let mouse = Vec2::new(320.0, 240.0);
//! const WOOD: Ramp = Ramp::new(16, 16);
//! WOOD.paint(&mut palette, Rgb::new(170, 110, 60));
//!
//! let orbit = Orbit { target: Vec3::ZERO, yaw: 0.5, pitch: 0.6, distance: 4.0 };
//! let camera = Camera::new(orbit, screen.size());
//! let mut painter = Painter::new(&mut screen, camera, Light::new(vec3(-1.0, 3.0, 2.0), 0.25));
//! painter.solid(&Convex::cuboid(Vec3::ZERO, Vec3::ONE), WOOD);
//! let on_floor = camera.ray(mouse).hit_plane(Plane::level(0.0));
//! assert!(on_floor.unwrap().length() < 0.001);
//! ```

mod camera;
mod convex;
mod occlusion;
mod painter;
mod shade;
mod space;
pub mod testing;

pub use camera::{Camera, Orbit};
pub use convex::{Convex, Face, distinct};
pub use painter::Painter;
pub use shade::{Light, Ramp};
pub use space::{Plane, Ray, level_circle, sides};
