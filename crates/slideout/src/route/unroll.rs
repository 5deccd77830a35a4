//! Hands a route, run by run, to the questions that depend on the order of its steps.
//!
//! A group is kept until its count is known, and then played. Two kinds cost no more than one
//! round, whatever their count: a straight group is one long run, and a group that ends where it
//! began only goes over the same cells again.

use super::kernel::Stretch;
use super::map::Robot;
use super::tally::{Step, Tally};
use super::trace::{MAX_RUNS, Tracer};
use super::{Options, Trace, Walk};
use crate::Error;

/// The most parts of groups that are played a second time, which bounds the time on a map.
const MAX_REPEATS: u64 = 100_000_000;

#[derive(Clone, Copy)]
enum Part {
    Run(Step, u64),
    /// Stands before the `length` parts of its body.
    Group {
        length: u32,
        times: u64,
        closed: bool,
    },
}

pub(super) struct Unroller {
    /// The outermost open group, as far as it is read.
    parts: Vec<Part>,
    /// The index in `parts` of each open group.
    open: Vec<usize>,
    /// How many parts lie in or before the last closed group, and must not grow.
    sealed: usize,
    followers: Followers,
}

struct Followers {
    tracer: Option<Tracer>,
    robot: Option<Robot>,
    repeats: u64,
}

impl Unroller {
    /// `None` if nothing is asked that needs one.
    pub fn new(options: &Options) -> Option<Self> {
        let tracer = options.trace.then(|| Tracer::new(options.corners));
        let robot = options.robot.clone().map(|robot| robot.y_up(options.y_up));
        let needed = tracer.is_some() || robot.is_some();
        let followers = Followers { tracer, robot, repeats: 0 };
        needed.then_some(Self { parts: Vec::new(), open: Vec::new(), sealed: 0, followers })
    }

    pub fn reset(&mut self) {
        self.parts.clear();
        self.open.clear();
        self.sealed = 0;
        self.followers.reset();
    }

    /// Becomes a copy of `other`, in the memory that it already has.
    pub fn copy_from(&mut self, other: &Self) {
        self.parts.clone_from(&other.parts);
        self.open.clone_from(&other.open);
        self.sealed = other.sealed;
        let (followers, other) = (&mut self.followers, &other.followers);
        followers.repeats = other.repeats;
        followers.robot.clone_from(&other.robot);
        if let (Some(tracer), Some(other)) = (&mut followers.tracer, &other.tracer) {
            tracer.copy_from(other);
        }
    }

    pub fn run(&mut self, step: Step, length: u64) -> Result<(), Error> {
        if self.open.is_empty() {
            return self.followers.run(step, length);
        }
        match self.parts[self.sealed..].last_mut() {
            _ if length == 0 => {}
            Some(Part::Run(last, total)) if *last == step => *total += length,
            _ => self.keep(Part::Run(step, length))?,
        }
        Ok(())
    }

    pub fn stretch(&mut self, stretch: &Stretch) -> Result<(), Error> {
        let mut steps = stretch.steps();
        if !self.open.is_empty() {
            return steps.try_for_each(|step| self.run(step, 1));
        }
        if let Some(robot) = self.followers.robot.as_mut().filter(|robot| !robot.has_stopped()) {
            steps.for_each(|step| robot.run(step, 1));
        }
        self.followers.tracer.as_mut().map_or(Ok(()), |tracer| tracer.stretch(stretch))
    }

    pub fn open(&mut self) -> Result<(), Error> {
        self.open.push(self.parts.len());
        self.keep(Part::Group { length: 0, times: 0, closed: false })
    }

    /// Ends the innermost group, whose body adds up to `body`.
    pub fn close(&mut self, body: Tally, times: u64) -> Result<(), Error> {
        let start = self.open.pop().expect("a group is open");
        let is_all = |step| {
            self.parts[start + 1..]
                .iter()
                .all(|part| matches!(*part, Part::Run(way, _) if way == step))
        };
        let straight = Step::ALL.into_iter().find(|&step| times == 0 || is_all(step));
        if let Some(step) = straight {
            self.parts.truncate(start);
            self.sealed = self.sealed.min(start);
            return self.run(step, body.steps * times);
        }
        let length = (self.parts.len() - start - 1) as u32;
        self.parts[start] = Part::Group { length, times, closed: body.is_closed() };
        self.sealed = self.parts.len();
        if self.open.is_empty() {
            self.followers.play(&self.parts)?;
            self.parts.clear();
            self.parts.shrink_to(1 << 12);
            self.sealed = 0;
        }
        Ok(())
    }

    fn keep(&mut self, part: Part) -> Result<(), Error> {
        if self.parts.len() >= MAX_RUNS {
            return Err(Error::limit(format!(
                "a group that is traced or walked on a map is limited to {MAX_RUNS} straight runs"
            )));
        }
        self.parts.push(part);
        Ok(())
    }

    /// Turns every wait into a step west. The followers have had `passed_on` of them.
    pub fn waits_were_west(&mut self, passed_on: u64) {
        for part in &mut self.parts {
            if let Part::Run(step, _) = part {
                *step = Step::Left;
            }
        }
        self.followers.reset();
        self.followers.run(Step::Left, passed_on).expect("one run is within the limit");
    }

    pub fn finish(&mut self) -> (Option<Trace>, Option<Walk>) {
        let Followers { tracer, robot, .. } = &mut self.followers;
        (tracer.as_mut().map(Tracer::finish), robot.as_ref().map(Robot::walk))
    }
}

impl Followers {
    fn reset(&mut self) {
        self.tracer.iter_mut().for_each(Tracer::reset);
        self.robot.iter_mut().for_each(Robot::reset);
        self.repeats = 0;
    }

    fn run(&mut self, step: Step, length: u64) -> Result<(), Error> {
        if let Some(robot) = &mut self.robot {
            robot.run(step, length);
        }
        self.tracer.as_mut().map_or(Ok(()), |tracer| tracer.run(step, length))
    }

    /// Returns the number of steps. Groups nest 64 deep at most, and so does this.
    fn play(&mut self, mut parts: &[Part]) -> Result<u64, Error> {
        let mut steps = 0;
        while let Some((&part, rest)) = parts.split_first() {
            parts = rest;
            match part {
                Part::Run(step, length) => {
                    self.run(step, length)?;
                    steps += length;
                }
                Part::Group { length, times, closed } => {
                    let body;
                    (body, parts) = rest.split_at(length as usize);
                    steps += self.repeat(body, times, closed)?;
                }
            }
        }
        Ok(steps)
    }

    fn repeat(&mut self, body: &[Part], times: u64, closed: bool) -> Result<u64, Error> {
        let runs_before = self.tracer.as_ref().map_or(0, Tracer::run_count);
        let round = self.play(body)?;
        if closed && times > 1 {
            // The other rounds enter no new cell, so all they do is pass time.
            self.tracer.iter_mut().for_each(Tracer::note_retracing);
            self.run(Step::Wait, round * (times - 1))?;
            return Ok(round * times);
        }
        if let Some(tracer) = &self.tracer {
            // A round turns at least once, and its first run may join the last one before it.
            let each = (tracer.run_count() - runs_before).max(2) - 1;
            tracer.check_room(each.saturating_mul(times - 1))?;
        }
        for _ in 1..times {
            if self.tracer.is_none() && self.robot.as_ref().is_some_and(Robot::has_stopped) {
                break;
            }
            self.repeats += body.len() as u64;
            if self.repeats > MAX_REPEATS {
                let message =
                    format!("the groups repeat more than the limit of {MAX_REPEATS} runs");
                return Err(Error::limit(message));
            }
            self.play(body)?;
        }
        Ok(round * times)
    }
}
