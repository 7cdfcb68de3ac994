//! The workloads that the benchmarks share, and how t3d and a plain loop each do them.

pub mod calls;
mod contender;
pub mod figures;
pub mod maps;
pub mod ours;
pub mod per_pixel;
pub mod scene;
mod workload;

pub use contender::{Contender, Output};
pub use workload::{Job, Target, Workload, workloads};
