use super::*;
use crate::rules::Hint;

fn puzzle(level: Level, seed: u64) -> Puzzle {
    Puzzle::new(level, Checks::BoxesAndDirection, &mut Rng::new(seed))
}

impl Piece {
    pub(crate) fn is_scraping(&self) -> bool {
        self.motion == Motion::Held { touching: true }
    }
}

impl Puzzle {
    /// Panics if anything is sunk into anything else. It cuts one solid by the other, so it is
    /// independent of the collision code that it checks.
    pub(crate) fn assert_nothing_overlaps(&self, moved: usize) {
        let solid = &self.pieces[moved].solid;
        assert!(solid.bounds().0.y > -3e-4, "piece {moved} is in the table");
        for (index, body) in self.world.bodies.iter().enumerate() {
            if index != moved && body.box_meets(Vec3::ZERO, &self.world.bodies[moved]) {
                let mut shrunk =
                    body.solid().faces().iter().map(|face| face.plane).collect::<Vec<_>>();
                shrunk.iter_mut().for_each(|plane| plane.offset -= 3e-4);
                let shared =
                    shrunk.into_iter().try_fold(solid.clone(), |rest, plane| rest.behind(plane));
                assert!(shared.is_none(), "piece {moved} is inside body {index}");
            }
        }
    }

    fn carry(&mut self, goal: Vec3) {
        for _ in 0..25 {
            self.carry_toward(goal);
            self.assert_nothing_overlaps(self.held().unwrap());
        }
    }

    fn settle(&mut self) {
        self.let_go();
        for _ in 0..200 {
            self.tick();
        }
        assert!(self.pieces.iter().all(Piece::is_resting));
    }

    /// Lifts a piece, turns it the right way round and holds it over `spot`.
    fn hold_over(&mut self, index: usize, spot: Vec3) {
        self.pick_up(index);
        self.carry(self.pieces[index].solid.center().with_y(CEILING - 0.4));
        while let Some(axis) = self.pieces[index].turn.way_back() {
            assert!(self.turn(index, axis));
        }
        self.carry(spot.with_y(CEILING - 0.4));
    }

    fn drop_over(&mut self, index: usize, spot: Vec3) {
        self.hold_over(index, spot);
        self.settle();
    }

    fn pack(&mut self, index: usize) {
        self.drop_over(index, self.pieces[index].seat.center() + vec3(0.1, 0.0, -0.15));
    }
}

#[test]
fn scattered_pieces_lie_clear_of_each_other_and_the_box() {
    for (level, seed) in
        Level::ALL.into_iter().flat_map(|level| (0..200).map(move |seed| (level, seed)))
    {
        let puzzle = puzzle(level, seed);
        for (index, body) in puzzle.world.bodies[..level.piece_count()].iter().enumerate() {
            assert!(puzzle.world.has_room(index, body), "{level:?} {seed}");
        }
    }
}

#[test]
fn pieces_dropped_in_order_near_their_seats_fill_the_box_exactly() {
    for (level, seed) in
        (0..20).map(|seed| (Level::Easy, seed)).chain((0..4).map(|seed| (Level::Medium, seed)))
    {
        let mut puzzle = puzzle(level, seed);
        for index in 0..level.piece_count() {
            assert!(!puzzle.is_solved());
            assert_eq!(puzzle.hint(), Some(Hint::Pack(index)), "{level:?} {seed}");
            puzzle.pack(index);
            let Piece { solid, seat, .. } = &puzzle.pieces[index];
            assert!(solid.center().abs_diff_eq(seat.center(), 1e-6), "{level:?} {seed} {index}");
        }
        assert!(puzzle.is_solved());
        assert_eq!(puzzle.hint(), None);
    }
}

#[test]
fn a_piece_let_go_low_in_the_box_climbs_past_its_neighbors_to_its_seat() {
    // With seed 976 a piece wedges between a wall and its neighbor, and cannot just slide over.
    for seed in (0..10).chain([976]) {
        let mut rng = Rng::new(!seed);
        let mut puzzle = puzzle(Level::Easy, seed);
        for index in 0..8 {
            let offset = Vec3::from_array(
                [-0.45..0.45, 0.0..0.3, -0.45..0.45].map(|range| rng.range(range)),
            );
            let spot = (puzzle.pieces[index].seat.center() + offset)
                .clamp(vec3(-0.25, 0.0, -0.25), vec3(0.25, 2.0, 0.25));
            puzzle.hold_over(index, spot);
            puzzle.carry(spot);
            if !puzzle.would_snap(index) {
                puzzle.hold_over(index, puzzle.pieces[index].seat.center());
            }
            puzzle.settle();
            assert!(puzzle.pieces[index].is_seated(), "{seed} {index}");
        }
    }
}

#[test]
fn a_piece_the_wrong_way_round_does_not_snap() {
    let mut puzzle = puzzle(Level::Easy, 1);
    puzzle.pack(0);
    puzzle.pick_up(0);
    puzzle.carry(puzzle.pieces[0].seat.center().with_y(2.0));
    assert!(puzzle.would_snap(0));
    assert!(puzzle.turn(0, Vec3::Y));
    assert!(!puzzle.would_snap(0));
    puzzle.settle();
    assert_eq!(puzzle.seated_count(), 0);
}

#[test]
fn an_upper_seat_needs_a_piece_under_it_and_then_blocks_the_way_to_it() {
    let mut puzzle = puzzle(Level::Easy, 1);
    assert!(puzzle.seat_is_supported(0) && !puzzle.seat_is_supported(4));
    (0..4).for_each(|index| puzzle.pack(index));
    assert!(puzzle.seat_is_supported(4) && puzzle.seat_blocker(3).is_none());
    (4..8).for_each(|index| puzzle.pack(index));
    assert!(matches!(puzzle.seat_blocker(3), Some(4..8)));
}

#[test]
fn a_piece_outside_the_wall_does_not_snap_however_near_its_seat() {
    for seed in 0..50 {
        let mut puzzle = puzzle(Level::Easy, seed);
        let seat = puzzle.pieces[0].seat.center();
        puzzle.drop_over(0, seat.with_x(seat.x.signum() * 0.95));
        puzzle.pick_up(0);
        puzzle.carry(seat);
        assert!(!puzzle.would_snap(0), "{seed}");
    }
}

#[test]
fn a_box_filled_another_way_round_also_wins() {
    let mut puzzle = puzzle(Level::Easy, 2);
    let turn = Turn::NONE.then(Vec3::Y);
    for index in 0..8 {
        let seat = &puzzle.pieces[index].seat;
        let body = turned(seat, turn, turn.matrix() * seat.center());
        puzzle.pieces[index].turn = turn;
        puzzle.replace_body(index, body);
    }
    assert!(puzzle.is_solved());
    assert_eq!(puzzle.seated_count(), 0);
}

#[test]
fn a_piece_in_any_corner_of_the_room_can_still_turn() {
    let mut puzzle = puzzle(Level::Easy, 3);
    puzzle.pick_up(0);
    for corner in [vec3(9.0, 9.0, 9.0), vec3(-9.0, 9.0, 9.0), vec3(-9.0, -9.0, 9.0)] {
        for axis in Turn::AXES {
            puzzle.carry(corner);
            assert!(puzzle.turn(0, axis));
        }
    }
}

#[test]
fn a_buried_piece_has_no_room_to_turn() {
    let mut puzzle = puzzle(Level::Easy, 3);
    (0..8).for_each(|index| puzzle.pack(index));
    assert!(!puzzle.turn(0, Vec3::Y));
    assert_eq!(puzzle.take_events().last(), Some(&PuzzleEvent::NoRoomToTurn));
    assert!(puzzle.is_solved());
}

#[test]
fn a_piece_falls_when_the_one_under_it_is_pulled_away() {
    let mut puzzle = puzzle(Level::Easy, 4);
    let spot = puzzle.pieces[0].solid.center();
    puzzle.drop_over(1, spot);
    assert!(puzzle.pieces[1].solid.bounds().0.y > 0.3);
    assert_eq!(puzzle.hint(), Some(Hint::Remove(1)));
    puzzle.pick_up(0);
    puzzle.carry(spot * vec3(2.0, 1.0, 2.0));
    puzzle.settle();
    assert!(puzzle.pieces[1].solid.bounds().0.y < 0.01);
}

#[test]
fn hints_lead_out_of_a_box_packed_in_the_wrong_order() {
    for seed in 0..10 {
        let mut puzzle = puzzle(Level::Easy, seed);
        let spots: Vec<Vec3> = puzzle.pieces.iter().map(|piece| piece.solid.center()).collect();
        [7, 3, 1].into_iter().for_each(|index| puzzle.pack(index));
        assert!(matches!(puzzle.hint(), Some(Hint::Remove(_))));
        for _ in 0..11 {
            match puzzle.hint() {
                Some(Hint::Remove(index)) => puzzle.drop_over(index, spots[index]),
                Some(Hint::Pack(index)) => puzzle.pack(index),
                None => {}
            }
        }
        assert!(puzzle.is_solved(), "{seed}");
    }
}

#[test]
fn rough_handling_never_sinks_one_thing_into_another_and_the_checks_change_nothing() {
    let play = |checks| {
        let mut rng = Rng::new(5);
        let mut puzzle = Puzzle::new(Level::Easy, checks, &mut rng);
        for _ in 0..60 {
            let index = rng.range(0..8);
            puzzle.pick_up(index);
            for _ in 0..2 {
                puzzle.carry(vec3(
                    rng.range(-0.8..0.8),
                    rng.range(-0.5..2.5),
                    rng.range(-0.8..0.8),
                ));
                puzzle.turn(index, *rng.pick(&Turn::AXES).unwrap());
            }
            puzzle.settle();
            (0..8).for_each(|index| puzzle.assert_nothing_overlaps(index));
        }
        assert!(puzzle.events.iter().filter(|&&event| event == PuzzleEvent::Bumped).count() > 30);
        puzzle.pieces.into_iter().map(|piece| piece.solid).collect::<Vec<_>>()
    };
    assert_eq!(play(Checks::BoxesAndDirection), play(Checks::None));
}
