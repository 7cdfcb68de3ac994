//! The 24 ways round that quarter turns can leave a piece.

use glam::{Mat3, Vec3};

/// A rotation made of quarter turns. Its entries are all 0, 1 or -1, so turning never drifts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Turn(Mat3);

impl Turn {
    /// The way round that a piece was when it was cut.
    pub(crate) const NONE: Self = Self(Mat3::IDENTITY);

    /// The axes of the six quarter turns.
    pub(crate) const AXES: [Vec3; 6] =
        [Vec3::Y, Vec3::NEG_Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];

    /// This turn and then a quarter turn, counterclockwise seen from the tip of `axis`, one of [`Self::AXES`].
    pub(crate) fn then(self, axis: Vec3) -> Self {
        let quarter = |v: Vec3| axis * axis.dot(v) + axis.cross(v);
        Self(Mat3::from_cols(
            quarter(self.0.x_axis),
            quarter(self.0.y_axis),
            quarter(self.0.z_axis),
        ))
    }

    pub(crate) fn matrix(self) -> Mat3 {
        self.0
    }

    /// The axis of the first quarter turn on a shortest way back to [`Self::NONE`], unless it is there.
    pub(crate) fn way_back(self) -> Option<Vec3> {
        let first_of = |turns: u32| {
            Self::AXES.into_iter().find(|&axis| self.then(axis).is_undone_in(turns - 1))
        };
        if self == Self::NONE { None } else { (1..=3).find_map(first_of) }
    }

    fn is_undone_in(self, turns: u32) -> bool {
        self == Self::NONE
            || turns > 0
                && Self::AXES.into_iter().any(|axis| self.then(axis).is_undone_in(turns - 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_24_turns_and_each_is_at_most_three_quarters_from_home() {
        let mut all = vec![Turn::NONE];
        for known in 0..24 {
            for turn in Turn::AXES.map(|axis| all[known].then(axis)) {
                if !all.contains(&turn) {
                    all.push(turn);
                }
            }
        }
        let mut by_distance = [0; 4];
        for turn in all {
            let way = std::iter::successors(Some(turn), |turn| Some(turn.then(turn.way_back()?)));
            by_distance[way.take(5).count() - 1] += 1;
        }
        assert_eq!(by_distance, [1, 6, 11, 6]);
    }
}
