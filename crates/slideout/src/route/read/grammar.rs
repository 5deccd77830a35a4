//! Decides which move each count belongs to, in one pass.
//!
//! A count belongs to the neighbour that it stands closer to, and the first count that has a closer
//! neighbour settles the side for the whole route. Until then both readings are followed:
//!
//! ```text
//!            R  2  U  3  L  1
//! after      RR    UUU   L       <- the last count has no move after it
//! before     R  UU    LLL  ?
//! ```

use super::cursor::{place, syntax};
use super::reading::{Reading, Token};
use crate::route::tally::{MAX_STEPS, Step};
use crate::route::{Answer, Counts, Options};
use crate::{Error, Location};

/// The widest thing between two tokens.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    None,
    Space,
    Mark,
    Line,
}

#[derive(Clone, Copy)]
struct Count {
    value: u64,
    at: Location,
    /// The gap to the move or group before it, if there is one.
    gap_before: Option<Gap>,
}

/// The state of a route whose counts have so far fitted on either side.
struct Doubt {
    first_count: Location,
    /// What ended the reading with counts after, and the one with counts before.
    faults: [Option<Error>; 2],
}

pub(super) struct Grammar {
    given: Option<Counts>,
    side: Option<Counts>,
    gap: Gap,
    count: Option<Count>,
    /// Whether the last token was a move or the end of a group.
    after_item: bool,
    /// The reading. In doubt, the one with counts after.
    reading: Reading,
    /// In doubt, the reading with counts before.
    rival: Reading,
    doubt: Option<Doubt>,
}

impl Grammar {
    pub fn new(options: &Options) -> Self {
        Self {
            given: options.counts,
            side: options.counts,
            gap: Gap::Line,
            count: None,
            after_item: false,
            reading: Reading::new(options),
            rival: Reading::new(options),
            doubt: None,
        }
    }

    /// Starts on another route, keeping what is allocated.
    pub fn reset(&mut self) {
        (self.side, self.gap, self.count) = (self.given, Gap::Line, None);
        (self.after_item, self.doubt) = (false, None);
        self.reading.reset();
    }

    #[inline]
    pub fn gap(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    /// Whether a move, a count or the end of a group stands right before the cursor.
    pub fn is_touching(&self) -> bool {
        self.gap == Gap::None && (self.after_item || self.count.is_some())
    }

    pub fn has_gap_in_line(&self) -> bool {
        matches!(self.gap, Gap::Space | Gap::Mark)
    }

    pub fn has_count(&self) -> bool {
        self.count.is_some()
    }

    #[inline]
    pub fn digit(&mut self, digit: u8, at: Location) -> Result<(), Error> {
        let digit = u64::from(digit - b'0');
        match &mut self.count {
            None => {
                let gap_before = self.after_item.then_some(self.gap);
                self.count = Some(Count { value: digit, at, gap_before });
                self.gap = Gap::None;
            }
            // A text that is wrapped at a fixed width may break a line within a count.
            Some(count)
                if self.gap == Gap::None
                    || self.gap == Gap::Line && self.side == Some(Counts::Before) =>
            {
                self.gap = Gap::None;
                count.value = count.value.saturating_mul(10).saturating_add(digit);
                if count.value > MAX_STEPS {
                    return Err(count_overflows(count.at));
                }
            }
            Some(_) => return Err(syntax(at, "two counts in a row, with no move between them")),
        }
        Ok(())
    }

    #[inline(always)]
    pub fn token(&mut self, token: Token, at: Location) -> Result<(), Error> {
        let (mut after, mut before) = (None, None);
        if let Some(count) = self.count.take() {
            let side = self.side_of(count, matches!(token, Token::Step(_) | Token::Open(_)))?;
            after = (side != Some(Counts::Before)).then_some(count.value);
            before = (side != Some(Counts::After)).then_some(count.value);
        }
        self.gap = Gap::None;
        self.after_item = matches!(token, Token::Step(_) | Token::Close(_));
        if self.doubt.is_some() {
            return self.follow_both(after, before, token, at);
        }
        self.reading.take(after, before, token, at)
    }

    /// Takes a straight run, from a notation that has read its own count.
    pub fn run(&mut self, step: Step, length: u64, at: Location) -> Result<(), Error> {
        self.reading.take(None, Some(length), Token::Step(step), at)
    }

    fn follow_both(
        &mut self,
        after: Option<u64>,
        before: Option<u64>,
        token: Token,
        at: Location,
    ) -> Result<(), Error> {
        let Some(Doubt { faults: [fault, rival_fault], .. }) = &mut self.doubt else {
            return Ok(());
        };
        if fault.is_none() {
            *fault = self.reading.take(after, None, token, at).err();
        }
        if rival_fault.is_none() {
            *rival_fault = self.rival.take(None, before, token, at).err();
        }
        rival_fault.as_ref().and(fault.clone()).map_or(Ok(()), Err)
    }

    /// The side on which `count` stands, or `None` while either fits.
    #[inline(always)]
    fn side_of(&mut self, count: Count, item_follows: bool) -> Result<Option<Counts>, Error> {
        let gap_before = count.gap_before.filter(|_| !self.reading.has_leading_count());
        let closer = match (gap_before, item_follows.then_some(self.gap)) {
            (None, None) => return Err(syntax(count.at, "this count has no move to repeat")),
            (None, Some(_)) => Some(Counts::Before),
            (Some(_), None) => Some(Counts::After),
            (Some(left), Some(right)) if self.given.is_some() || left == right => self.side,
            (Some(left), Some(right)) if left < right => Some(Counts::After),
            (Some(_), Some(_)) => Some(Counts::Before),
        };
        if closer != self.side || closer.is_none() {
            self.narrow(closer, count.at)?;
        }
        Ok(closer)
    }

    fn narrow(&mut self, closer: Option<Counts>, at: Location) -> Result<(), Error> {
        match (self.side, closer) {
            (Some(side), _) => return Err(wrong_side(side, self.given.is_some(), at)),
            (None, None) if self.doubt.is_none() => {
                self.rival.copy_from(&self.reading);
                self.doubt = Some(Doubt { first_count: at, faults: [None, None] });
            }
            (None, None) => {}
            (None, Some(side)) => {
                self.side = Some(side);
                if let Some(Doubt { faults: [mut fault, rival_fault], .. }) = self.doubt.take() {
                    if side == Counts::Before {
                        std::mem::swap(&mut self.reading, &mut self.rival);
                        fault = rival_fault;
                    }
                    return fault.map_or(Ok(()), Err);
                }
            }
        }
        Ok(())
    }

    /// Rereads a route that has held only waits as one that has only gone west.
    pub fn waits_were_west(&mut self) {
        self.reading.waits_were_west();
        if self.doubt.is_some() {
            self.rival.waits_were_west();
        }
    }

    pub fn finish(&mut self, at: Location) -> Result<Answer, Error> {
        self.token(Token::End, at)?;
        if let Some(doubt) = &self.doubt {
            let message = "this count may belong to the move before it or to the one after it; \
                           write --counts after if R2 is RR, or --counts before if 2R is RR";
            return Err(syntax(doubt.first_count, message)
                .settled_by("counts", &[Counts::After, Counts::Before]));
        }
        Ok(self.reading.answer())
    }
}

#[cold]
fn count_overflows(at: Location) -> Error {
    place(Error::limit(format!("this count overflows 63 bits: the limit is {MAX_STEPS}")), at)
}

fn wrong_side(side: Counts, given: bool, at: Location) -> Error {
    let other = if side == Counts::Before { Counts::After } else { Counts::Before };
    let message = if given {
        format!("this count stands {other} its move, but --counts says {side}")
    } else {
        format!(
            "this count stands {other} its move, but an earlier one stands {side}; \
             keep to one side, or settle it with --counts {side}"
        )
    };
    syntax(at, message)
}
