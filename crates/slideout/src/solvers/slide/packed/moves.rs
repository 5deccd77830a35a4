//! The moves into a set of gaps.

use super::encoding::{Encoding, Placement};
use crate::Metric;
use crate::model::bits::ones;

/// Lists moves. It keeps its room from one call to the next.
#[derive(Default)]
pub(super) struct MoveLister {
    movers: Vec<u16>,
    reached: Vec<(u16, usize)>,
}

impl MoveLister {
    /// Calls `visit` with the start and the end of each move that `gaps` allow, of the placements
    /// that `is_in_use` accepts.
    #[inline]
    pub(super) fn list(
        &mut self,
        encoding: &Encoding,
        gaps: u128,
        is_in_use: impl Fn(&Placement) -> bool,
        mut visit: impl FnMut(u16, u16),
    ) {
        self.movers.clear();
        for cell in ones(gaps as u64).chain(ones((gaps >> 64) as u64).map(|bit| bit + 64)) {
            for &(from, entered) in &encoding.steps_into[cell] {
                let placement = encoding.placement(from);
                let is_open = (entered & !gaps) | (placement.cells & gaps) == 0;
                if is_open & is_in_use(placement) && !self.movers.contains(&from) {
                    self.movers.push(from);
                }
            }
        }
        for &from in &self.movers {
            reach(encoding, from, gaps | encoding.placement(from).cells, &mut self.reached);
            self.reached[1..].iter().for_each(|&(to, _)| visit(from, to));
        }
    }
}

/// Lists `from`, and then where one unit of the metric takes it over `free` cells, each with the
/// direction of its last step.
fn reach(encoding: &Encoding, from: u16, free: u128, reached: &mut Vec<(u16, usize)>) {
    reached.clear();
    reached.push((from, 0));
    let mut index = 0;
    while let Some(&(at, last_direction)) = reached.get(index) {
        for (direction, &to) in encoding.placement(at).steps.iter().enumerate() {
            let may_go_on = match encoding.metric {
                Metric::Moves => true,
                Metric::Slides => index == 0 || direction == last_direction,
                Metric::Steps => index == 0,
            };
            if let Some(to) = to
                && may_go_on
                && encoding.placement(to).cells & !free == 0
                && reached.iter().all(|known| known.0 != to)
            {
                reached.push((to, direction));
            }
        }
        index += 1;
    }
}
