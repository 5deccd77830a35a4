//! The stages of a level. A *stage* is the time between two exits, in which no lock opens and no
//! color changes. Each is compiled when a play first reaches it.

use rustc_hash::FxHashMap;

use super::bitboard::{Bitboard, Square};
use super::mover::{Exit, Mover};
use crate::model::budget::{Memory, Meter};
use crate::model::sort::sort_by_key;
use crate::rules::{Position, admits};
use crate::{Stop, Target};

/// A stage, and the anchor of each group.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Layout {
    pub(super) stage: u32,
    pub(super) anchors: Vec<Square>,
}

/// A group goes to an anchor, and then one of its pieces may leave or shed a layer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    pub(super) group: u16,
    pub(super) to: Square,
    pub(super) leaver: Option<u16>,
}

impl Turn {
    pub(super) fn aside(group: usize, to: Square) -> Self {
        Self { group: group as u16, to, leaver: None }
    }

    pub(super) fn out<const N: usize>(group: usize, exit: &Exit<N>) -> Self {
        Self { leaver: Some(exit.piece as u16), ..Self::aside(group, exit.anchor) }
    }
}

pub(super) struct Stage {
    /// How often each piece has left or shed a layer since the first stage.
    exits_made: Vec<u8>,
    /// The number of each group's mover.
    pub(super) movers: Vec<u32>,
    /// The stage after an exit of each piece, or 0 if that has not been asked yet.
    next: Vec<u32>,
    /// The exits that a win still takes.
    pub(super) exits_left: usize,
    /// The squares that the pieces cover.
    pub(super) area: usize,
}

pub(super) struct Stages<'a, const N: usize> {
    start: &'a Position,
    /// The start, but for the exits of the stage that it was last asked about.
    referee: Position,
    /// A piece of each group. They are in the order of their cells, so that the order in which a
    /// level lists its pieces changes nothing.
    groups: Vec<usize>,
    stages: Vec<Stage>,
    numbers: FxHashMap<Vec<u8>, u32>,
    pub(super) movers: Vec<Mover<N>>,
    /// Each mover's number, by all that its steps and exits depend on.
    mover_numbers: FxHashMap<Vec<usize>, u32>,
    /// For each mover, the first one with the same shape and steps.
    pub(super) classes: Vec<u32>,
    memory: Memory,
}

impl<'a, const N: usize> Stages<'a, N> {
    pub(super) fn new(start: &'a Position, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        let mut groups: Vec<usize> = start.groups().collect();
        sort_by_key(&mut groups, |&group| {
            start.movers(group).flat_map(|piece| start.cells(piece)).map(|it| (it.y, it.x)).min()
        });
        let mut stages = Self {
            start,
            referee: start.clone(),
            groups,
            stages: Vec::new(),
            numbers: FxHashMap::default(),
            movers: vec![Mover::GONE],
            mover_numbers: FxHashMap::default(),
            classes: vec![0],
            memory: meter.memory(),
        };
        stages.number(vec![0; start.level().piece_count()], meter).map(|_| stages)
    }

    pub(super) fn position(&self) -> &'a Position {
        self.start
    }

    pub(super) fn first_layout(&self) -> Layout {
        Layout { stage: 0, anchors: self.movers_of(0).map(|mover| mover.home).collect() }
    }

    #[inline]
    pub(super) fn stage(&self, stage: u32) -> &Stage {
        &self.stages[stage as usize]
    }

    #[inline]
    pub(super) fn mover(&self, stage: u32, group: usize) -> &Mover<N> {
        &self.movers[self.stage(stage).movers[group] as usize]
    }

    /// The mover of each group.
    pub(super) fn movers_of(&self, stage: u32) -> impl Iterator<Item = &Mover<N>> {
        self.stage(stage).movers.iter().map(|&mover| &self.movers[mover as usize])
    }

    pub(super) fn occupied(&self, layout: &Layout) -> Bitboard<N> {
        let placed = self.movers_of(layout.stage).zip(&layout.anchors);
        placed.fold(Bitboard::EMPTY, |all, (mover, &anchor)| all | mover.cells(anchor))
    }

    /// Plays a turn that is known to be legal.
    #[inline]
    pub(super) fn play(
        &mut self,
        layout: &mut Layout,
        turn: Turn,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let group = usize::from(turn.group);
        layout.anchors[group] = turn.to;
        let Some(leaver) = turn.leaver.map(usize::from) else { return Ok(()) };
        let before = layout.stage as usize;
        if self.stages[before].next[leaver] == 0 {
            let mut exits_made = self.stages[before].exits_made.clone();
            exits_made[leaver] += 1;
            self.stages[before].next[leaver] = self.number(exits_made, meter)?;
        }
        let home = self.mover(layout.stage, group).home;
        layout.stage = self.stages[before].next[leaver];
        // The first square of the group may have left with the piece.
        let rest = self.mover(layout.stage, group);
        layout.anchors[group] = if rest.shape.is_empty() { 0 } else { turn.to + rest.home - home };
        Ok(())
    }

    /// The start, less the pieces and layers that have left in a stage.
    pub(super) fn referee(&mut self, stage: u32) -> &Position {
        self.set_referee(&self.stage(stage).exits_made.clone());
        &self.referee
    }

    fn set_referee(&mut self, exits_made: &[u8]) {
        let mut state = self.start.state().clone();
        for (piece, &exits) in exits_made.iter().enumerate().filter(|(_, exits)| **exits > 0) {
            let gone = usize::from(exits) >= self.start.colors(piece).len();
            state.pieces[piece].gone = gone;
            state.pieces[piece].shed += exits - u8::from(gone);
        }
        self.referee.set_state(&state);
    }

    fn number(&mut self, exits_made: Vec<u8>, meter: &mut Meter<'_>) -> Result<u32, Stop> {
        if let Some(&number) = self.numbers.get(&exits_made) {
            return Ok(number);
        }
        meter.work(40 * exits_made.len())?;
        self.memory.add(200 + 10 * exits_made.len() as u64)?;
        self.set_referee(&exits_made);
        let (referee, level) = (&self.referee, self.start.level());
        let shut: Vec<usize> =
            (0..level.doors().len()).filter(|&door| referee.door_lock(door).is_some()).collect();
        let (mut movers, mut signature) = (Vec::new(), Vec::new());
        for &group in &self.groups {
            let mut members = level.group(group).filter(|&piece| referee.is_on_board(piece));
            signature.clear();
            for piece in members.clone() {
                let colors = referee.colors(piece);
                let matters = |&&door: &&usize| admits(&level.doors()[door], colors.first());
                let is_locked = usize::from(referee.piece_lock(piece).is_some());
                let doors = shut.iter().filter(matters);
                signature.extend([piece, colors.len(), is_locked, doors.clone().count()]);
                signature.extend(doors);
            }
            movers.push(match (members.next(), self.mover_numbers.get(&signature)) {
                (None, _) => 0,
                (_, Some(&known)) => known,
                (Some(piece), None) => {
                    let (mover, number) = (Mover::new(referee, piece), self.movers.len());
                    meter
                        .work(30 * (level.width() * level.height()) as usize * mover.shape.len())?;
                    self.memory
                        .add((size_of_val(&mover) + size_of_val(&mover.exits[..])) as u64)?;
                    let is_alike =
                        |it: &Mover<N>| (it.shape, it.steps) == (mover.shape, mover.steps);
                    self.classes
                        .push(self.movers.iter().position(is_alike).unwrap_or(number) as u32);
                    self.movers.push(mover);
                    self.mover_numbers.insert(signature.clone(), number as u32);
                    number as u32
                }
            });
        }
        let must_leave = |&piece: &usize| referee.mechanics().target(piece) == Some(Target::Out);
        let leavers = referee.pieces().filter(must_leave);
        self.numbers.insert(exits_made.clone(), self.stages.len() as u32);
        self.stages.push(Stage {
            exits_left: leavers.map(|piece| referee.colors(piece).len().max(1)).sum(),
            area: referee.pieces().map(|piece| level.piece(piece).cells().len()).sum(),
            next: vec![0; exits_made.len()],
            exits_made,
            movers,
        });
        Ok(self.stages.len() as u32 - 1)
    }
}
