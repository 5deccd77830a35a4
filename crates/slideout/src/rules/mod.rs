//! The referee: the rules, stated once and plainly.
//!
//! A level is compiled to its [`Mechanics`]. A [`Position`] lists its legal moves, and playing one
//! gives an [`Effect`], which says what happened. The referee shares no logic with the fast paths,
//! so their faults cannot hide from it.
//!
//! | file | states |
//! |---|---|
//! | `exit`, `slide`, `glide` | what a move is under that rule |
//! | `step` | one step, and the run off the board, for `slide` and `glide` |
//! | `snakes`, `links`, `layers`, `fences`, `doors`, `floors`, `locks`, `goals`, `move_limit` | one mechanic each |
//! | `stage` | what one group could do alone, for the tables of a fast path |
//! | `win` | what wins |
//! | `safety` | which moves can never spoil a win |

mod cell_map;
mod doors;
mod effect;
mod exit;
mod fences;
mod floors;
mod glide;
mod goals;
mod layers;
mod links;
mod locks;
mod mechanics;
mod move_limit;
mod moves;
mod position;
mod replay;
mod safety;
mod slide;
mod snakes;
mod snapshot;
mod stage;
mod state;
mod step;
mod win;

pub(crate) use doors::admits;
pub use effect::{Effect, Illegal, Motion};
pub(crate) use locks::{Holder, MOVES};
pub(crate) use mechanics::{Mechanics, Targets};
pub(crate) use moves::Undo;
pub(crate) use position::Position;
pub use replay::{Replay, verify, verify_within};
pub(crate) use stage::LoneGroup;
pub(crate) use state::{PieceState, Shift, State};
