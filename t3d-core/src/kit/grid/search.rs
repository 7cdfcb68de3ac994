//! A* and Dijkstra's search, in memory that is used again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::lattice::{DIAGONAL, Lattice, STRAIGHT, offset, sum};
use crate::value::geometry::Point;

/// The cost of entering a cell, or `None` if it is blocked.
pub(super) type Costs<'a> = &'a mut dyn FnMut(Point) -> Option<u32>;

#[derive(Clone, Copy, Default)]
struct Node {
    /// The search that last touched it. Otherwise the rest is stale, so nothing needs clearing.
    search: u32,
    /// The cost of entering it, or 0 if it is blocked.
    toll: u32,
    /// The least cost so far of getting here.
    cost: u64,
    /// The index of the cell before it on that way.
    previous: u32,
}

#[derive(Default)]
pub(super) struct Search {
    nodes: Vec<Node>,
    number: u32,
    /// By the estimate for the whole way, then for the rest of it, and then in reading order. No
    /// two are equal, so the heap's own order never shows.
    open: BinaryHeap<Reverse<(u64, u64, u32)>>,
    cells: Vec<Point>,
}

impl Search {
    pub(super) fn path(
        &mut self,
        lattice: &Lattice,
        from: Point,
        to: Point,
        costs: Costs<'_>,
    ) -> Option<&[Point]> {
        let is_inside = lattice.bounds.contains(from) && lattice.bounds.contains(to);
        if !is_inside || from != to && costs(to).is_none() {
            return None;
        }
        self.explore(lattice, from, Some(to), u64::MAX, costs).then_some(())?;
        self.cells.clear();
        let mut cell = to;
        while cell != from {
            self.cells.push(cell);
            cell = cell_at(lattice, self.nodes[index_of(lattice, cell) as usize].previous);
        }
        self.cells.reverse();
        Some(&self.cells)
    }

    pub(super) fn reachable(
        &mut self,
        lattice: &Lattice,
        from: Point,
        budget: u32,
        costs: Costs<'_>,
    ) -> &[Point] {
        self.cells.clear();
        if lattice.bounds.contains(from) {
            self.explore(lattice, from, None, u64::from(budget) * STRAIGHT, costs);
        }
        &self.cells
    }

    /// Returns whether it reached `goal`. With none, it lists the cells that it reached.
    fn explore(
        &mut self,
        lattice: &Lattice,
        from: Point,
        goal: Option<Point>,
        budget: u64,
        costs: Costs<'_>,
    ) -> bool {
        self.begin(lattice);
        let target = goal.map(|goal| lattice.axial(goal));
        let start = index_of(lattice, from);
        self.nodes[start as usize] =
            Node { search: self.number, toll: 1, cost: 0, previous: start };
        self.open.push(Reverse((0, 0, start)));

        while let Some(Reverse((estimate, rest, index))) = self.open.pop() {
            let (cell, cost) = (cell_at(lattice, index), self.nodes[index as usize].cost);
            if estimate - rest > cost {
                continue; // A cheaper way here was found after this one was queued.
            } else if Some(cell) == goal {
                return true;
            } else if goal.is_none() {
                self.cells.push(cell);
            }
            let here = lattice.axial(cell);
            let mut is_open = [false; 8];
            for (way, &step) in lattice.steps().iter().enumerate() {
                let is_diagonal = way >= 4 && !lattice.is_hexagonal();
                if is_diagonal && !(is_open[way - 4] && is_open[(way - 3) % 4]) {
                    continue;
                }
                let Some(next) = lattice.cell(sum(here, step)) else { continue };
                let next_index = index_of(lattice, next);
                let node = &mut self.nodes[next_index as usize];
                if node.search != self.number {
                    let toll = costs(next).map_or(0, |toll| toll.max(1));
                    *node = Node { search: self.number, toll, cost: u64::MAX, previous: 0 };
                }
                is_open[way] = node.toll > 0;
                let cost =
                    cost + u64::from(node.toll) * if is_diagonal { DIAGONAL } else { STRAIGHT };
                if is_open[way] && cost < node.cost && cost <= budget {
                    (node.cost, node.previous) = (cost, index);
                    let (straight, diagonal) = target.map_or((0, 0), |target| {
                        lattice.step_counts(offset(sum(here, step), target))
                    });
                    let rest = straight * STRAIGHT + diagonal * DIAGONAL;
                    self.open.push(Reverse((cost + rest, rest, next_index)));
                }
            }
        }
        false
    }

    fn begin(&mut self, lattice: &Lattice) {
        if self.nodes.is_empty() || self.number == u32::MAX {
            let count = lattice.bounds.w as usize * lattice.bounds.h as usize;
            (self.nodes, self.number) = (vec![Node::default(); count], 0);
        }
        self.number += 1;
        self.open.clear();
    }
}

fn index_of(lattice: &Lattice, cell: Point) -> u32 {
    ((cell.y - lattice.bounds.y) * lattice.bounds.w + (cell.x - lattice.bounds.x)) as u32
}

fn cell_at(lattice: &Lattice, index: u32) -> Point {
    let width = lattice.bounds.w;
    lattice.bounds.top_left() + Point::new(index as i32 % width, index as i32 / width)
}
