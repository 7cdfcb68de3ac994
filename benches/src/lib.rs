//! The workloads that the benchmarks share, and how t3d and a plain loop each do them.

mod contender;
pub mod ours;
pub mod per_pixel;
pub mod scene;
mod workload;

pub use contender::{Contender, Output};
pub use workload::{Job, Workload, workloads};
