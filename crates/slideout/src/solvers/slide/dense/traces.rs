//! All that a breadth-first search keeps of a position once its layer is forgotten.

pub(super) const NO_PLACEMENT: u16 = u16::MAX;
pub(super) const ROOT: Trace = Trace { parent: 0, from: NO_PLACEMENT, to: NO_PLACEMENT };

/// How a position was reached.
#[derive(Clone, Copy)]
pub(super) struct Trace {
    /// 0 for a root.
    pub(super) parent: u32,
    pub(super) from: u16,
    pub(super) to: u16,
}

pub(super) struct Traces {
    /// By number, which starts at 1.
    pub(super) list: Vec<Trace>,
    /// The positions that are their own mirror image, as all are where there is no mirror.
    pub(super) symmetric: u64,
    /// Whether some position has been met both ways round.
    pub(super) met_image: bool,
}

impl Traces {
    pub(super) fn new() -> Self {
        Self { list: vec![ROOT], symmetric: 0, met_image: false }
    }

    /// The positions stored so far.
    pub(super) fn len(&self) -> usize {
        self.list.len() - 1
    }

    /// The positions reached, once there are no more, with mirror images counted apart. They
    /// include either all their images or none: all, if the search has met one both ways round.
    pub(super) fn reached(&self) -> u64 {
        let stored = self.len() as u64;
        if self.met_image || self.symmetric > 0 { 2 * stored - self.symmetric } else { stored }
    }

    /// The placements before and after each move from a root to the position with this number.
    pub(super) fn way_to(&self, number: u32) -> Vec<[u16; 2]> {
        let before = |trace: &Trace| Some(self.list[trace.parent as usize]);
        let back = std::iter::successors(Some(self.list[number as usize]), before);
        let mut way: Vec<_> =
            back.take_while(|it| it.parent != 0).map(|it| [it.from, it.to]).collect();
        way.reverse();
        way
    }
}
