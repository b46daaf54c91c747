//! What the solver makes of a draft.

use crate::{
    rules::{Action, Colour, Draft, Flaw, Level, State, count_moves},
    solve::{self, Cancel, Cancelled, weaker::Weaker},
};

#[derive(Debug)]
pub enum Appraisal {
    Incomplete(Flaw),
    Hopeless,
    /// `remarks` names the weaker players who do as well.
    Winnable {
        level: Level,
        route: Vec<Action>,
        remarks: Vec<&'static str>,
    },
}

pub fn appraise(draft: Draft, cancel: &Cancel) -> Result<Appraisal, Cancelled> {
    let level = match Level::new(draft) {
        Ok(level) => level,
        Err(flaw) => return Ok(Appraisal::Incomplete(flaw)),
    };
    let Some(route) = solve::route(&level, &State::start(&level), Colour::default(), cancel)?
    else {
        return Ok(Appraisal::Hopeless);
    };
    let does_as_well = |weaker: Weaker| {
        Ok(weaker.applies_to(&level) && weaker.par(&level, cancel)? == Some(count_moves(&route)))
    };
    let mut remarks = Vec::new();
    if does_as_well(Weaker::OnFoot)? {
        remarks.push("can be walked in the same number of moves");
    } else if does_as_well(Weaker::NoCarriedShots)? {
        remarks.push("needs no carried shot");
    }
    if does_as_well(Weaker::NoFire)? {
        remarks.push("the fire changes nothing");
    }
    if does_as_well(Weaker::NoBlue)? {
        remarks.push("the blue marble changes nothing");
    }
    Ok(Appraisal::Winnable { level, route, remarks })
}
