//! An optimistic relaxation, which proves without a search that some pieces never leave.
//!
//! It starts by assuming that nothing moves. Then it lets each group go wherever it can without
//! entering a square that another covers *wherever* that one goes, and takes every exit that this
//! opens, until nothing changes. No real play does more.

use super::bitboard::Bitboard;
use super::stages::{Layout, Stages, Turn};
use crate::Stop;
use crate::model::budget::Meter;

/// The stage in which all that might leave has left. It need not be one that play reaches.
pub(super) fn last_stage<const N: usize>(
    stages: &mut Stages<'_, N>,
    start: &Layout,
    meter: &mut Meter<'_>,
) -> Result<u32, Stop> {
    let (position, mut layout) = (stages.position(), start.clone());
    let placed = stages.movers_of(start.stage).zip(&start.anchors);
    // For each group, the squares that it covers wherever it goes, and whether the floors that it
    // may cross depend on the layers that it has shed.
    let (mut cores, changes_floors): (Vec<Bitboard<N>>, Vec<bool>) = placed
        .map(|(mover, &anchor)| {
            let mut members = position.movers(mover.piece);
            let has_layers = members.any(|piece| position.colors(piece).len() > 1);
            (mover.cells(anchor), has_layers && position.mechanics().floors.is_some())
        })
        .unzip();
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for group in 0..cores.len() {
            meter.work(N * (50 + cores.len()))?;
            let (mover, anchor) = (stages.mover(layout.stage, group), layout.anchors[group]);
            let taken = cores.iter().fold(cores[group], |all, &core| all ^ core);
            let goes_anywhere = changes_floors[group] && mover.can_step();
            let reach = if goes_anywhere { mover.room(taken) } else { mover.reach(anchor, taken) };
            let core = reach.iter().fold(cores[group], |core, anchor| core & mover.cells(anchor));
            has_changed |= core != std::mem::replace(&mut cores[group], core);
            let leaver = mover.open_exits(reach, taken).next().map(|exit| exit.piece as u16);
            if leaver.is_some() {
                // It leaves from where it started, since what stays reaches all that it did.
                let turn = Turn { leaver, ..Turn::aside(group, anchor) };
                stages.play(&mut layout, turn, meter)?;
                cores[group] =
                    core & stages.mover(layout.stage, group).cells(layout.anchors[group]);
                has_changed = true;
            }
        }
    }
    Ok(layout.stage)
}
