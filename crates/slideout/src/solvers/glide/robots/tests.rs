//! A bound that is 0 on wins and falls by at most one a move never overestimates.

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::{Bound, Graph, NEVER, Puzzle};
use crate::model::budget::Meter;
use crate::rules::Position;
use crate::solvers::glide::tests::robot_level;
use crate::{Budget, Metric};

#[test]
fn both_bounds_are_consistent_along_the_moves_of_the_referee() {
    let (mut rng, budget) = (rand_chacha::ChaCha8Rng::seed_from_u64(1), Budget::default());
    let mut stronger = 0;
    for pieces in (2..=6).cycle().take(100) {
        let mut position = Position::new(&robot_level(&mut rng, 9, pieces));
        let Puzzle { board, layout, goal, .. } = &Puzzle::of(&position).unwrap();
        let better = Bound::with_one_helper(board, *goal, &mut Meter::start(&budget)).unwrap();
        let graphs = [Bound::stopping_anywhere(board, *goal), better].map(|bound| Graph {
            board,
            bound,
            layout: *layout,
        });
        let bounds = |position: &Position| {
            let squares = Puzzle::of(position).unwrap().start;
            graphs.each_ref().map(|graph| graph.bound_of(&squares, layout.runners))
        };
        for _ in 0..30 {
            let (here, moves) = (bounds(&position), position.legal_moves(Metric::Moves));
            assert_eq!(here.map(|bound| bound == 0), [position.is_won(); 2]);
            stronger += usize::from(here[1] > here[0]);
            for effect in &moves {
                let mut next = position.clone();
                next.play(&effect.turn).unwrap();
                for (here, next) in here.into_iter().zip(bounds(&next)) {
                    assert!(next == NEVER || here <= next + 1, "{here} {next}");
                }
            }
            let Some(effect) = moves.choose(&mut rng) else { break };
            position.play(&effect.turn).unwrap();
        }
    }
    assert!(stronger > 300, "{stronger}");
}
