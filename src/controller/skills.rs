//! What a player has shown that they know of the gun, so that the panel can stop teaching it.

use strum::{IntoStaticStr, VariantArray};

use super::Controller;
use crate::store::Change;

/// The save has each by its name.
#[derive(Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Skill {
    /// They have fired the second portal of a pair.
    Firing,
    /// They have chosen a colour.
    Choosing,
    /// They have fired a shot that removed a portal.
    Replacing,
}

pub struct Skills {
    controller: Controller,
    /// As the level opened. The panel goes by these, so that it holds still during play.
    at_first: Vec<Skill>,
    since: Vec<Skill>,
}

impl Skills {
    pub fn new(controller: &Controller) -> Skills {
        let saved = controller.saver.index().skills;
        let at_first =
            Skill::VARIANTS.iter().copied().filter(|&skill| saved.contains(<&str>::from(skill)));
        Skills { controller: controller.clone(), at_first: at_first.collect(), since: Vec::new() }
    }

    pub fn lacks(&self, skill: Skill) -> bool {
        !self.at_first.contains(&skill)
    }

    pub fn note(&mut self, skill: Skill) {
        if self.lacks(skill) && !self.since.contains(&skill) {
            self.since.push(skill);
            self.controller.saver.record(Change::Skill(skill.into()));
        }
    }
}
