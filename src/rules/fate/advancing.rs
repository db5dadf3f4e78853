//! Milestones: a GM calls one, and each player picks what changes.

use serde::{Deserialize, Serialize};

use super::page::SKILL_POINTS;
use super::{FatePage, Flaw, Rank, Severity, Vocabulary, rename_aspect};
use crate::bounded::Within;
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::line::capitalised;
use crate::rules::common::{Change, Character, Choice, Opening, Play, Procedure, Seat, Sheets};
use crate::text::{Name, Phrase, pick, slip_for};

/// How much a milestone gives. Each gives all that the one before it does.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    PartialOrd,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum MilestoneKind {
    /// One small change.
    Minor,
    /// A skill point too.
    Significant,
    /// Refresh too, a higher cap, a new high concept, and the extreme slot back.
    Major,
}

/// A milestone that the party is taking.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Advancing {
    /// Which it is.
    pub kind: MilestoneKind,
    /// Each character who takes it.
    pub shares: Vec<Share>,
    /// The table's skills, powers and stunts.
    #[serde(skip)]
    pub vocabulary: Vocabulary,
}

/// What one character has made of a milestone so far.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Share {
    /// Whose it is.
    pub character: CharacterId,
    /// What has changed on their sheet, apart from what everyone gets.
    pub changes: Vec<Change>,
    /// The rules that those changes broke.
    pub flaws: Vec<Flaw>,
    has_small_change: bool,
    has_new_concept: bool,
    is_done: bool,
}

/// What a player can pick. Each but `Done` asks for words.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AdvancingMove {
    /// Spend a skill point on the skill that is typed.
    RaiseSkill,
    /// Swap two skills, or put a new one in the place of one at +1.
    SwapSkills,
    /// Write a stunt, and perhaps name the one that it replaces.
    TakeStunt,
    /// Name an aspect other than the high concept, and give it new words.
    RenameAspect,
    /// Give the high concept new words.
    RenameConcept,
    /// Take nothing more. Skill points keep.
    Done,
}

/// The milestone as it stands after a step.
#[derive(Serialize, Deserialize)]
pub struct Advanced(pub Advancing);

impl Advancing {
    /// Gives each character what the milestone brings with no choice.
    pub fn start(kind: MilestoneKind, party: &[CharacterId], sheets: &mut Sheets) -> Opening<Self> {
        let mut shares = Vec::new();
        for &character in party {
            sheets[character].fate_mut().reach(kind);
            let before = sheets[character].clone();
            if kind == MilestoneKind::Major {
                sheets[character].fate_mut().free_the_extreme_slot();
            }
            shares.push(Share {
                character,
                changes: sheets[character].changes_since(&before),
                flaws: Vec::new(),
                has_small_change: true,
                has_new_concept: kind == MilestoneKind::Major,
                is_done: false,
            });
        }
        let procedure = Self {
            kind,
            shares,
            vocabulary: Vocabulary::default(),
        };
        let events = vec![Advanced(procedure.clone())];
        Opening { procedure, events }
    }

    /// What is left for one character to pick, apart from `Done`.
    fn picks(&self, share: &Share, sheet: &Character) -> Vec<AdvancingMove> {
        let page = sheet.fate();
        let can_raise = self.kind > MilestoneKind::Minor && page.skill_points.get() > 0;
        let picks = [
            (AdvancingMove::RaiseSkill, can_raise),
            (AdvancingMove::SwapSkills, share.has_small_change),
            (AdvancingMove::TakeStunt, share.has_small_change),
            (
                AdvancingMove::RenameAspect,
                share.has_small_change && !page.other_aspects().is_empty(),
            ),
            (AdvancingMove::RenameConcept, share.has_new_concept),
        ];
        let open = picks
            .into_iter()
            .filter(|&(_, is_open)| is_open && !share.is_done);
        open.map(|(chosen, _)| chosen).collect()
    }

    /// Does what was picked to a character's sheet.
    fn change(&self, choice: &Choice<AdvancingMove>, sheets: &mut Sheets) -> Result<(), Refusal> {
        let id = choice.character();
        let word = |at: usize| choice.words.get(at).map_or("", |word| word.trim());
        let page = sheets[id].fate_mut();
        let skill = |typed| page.skill_meant_by(typed, &self.vocabulary);
        let (old, new) = match choice.chosen {
            AdvancingMove::Done => return Ok(()),
            AdvancingMove::RaiseSkill => return page.raise(skill(word(0))?),
            AdvancingMove::SwapSkills => return page.swap(skill(word(0))?, skill(word(1))?),
            AdvancingMove::TakeStunt => return page.buy_stunt(word(0), word(1), &self.vocabulary),
            AdvancingMove::RenameConcept => match page.high_concept() {
                Some(concept) => (concept.clone(), word(0)),
                None => return page.add_high_concept(Phrase::new(word(0), "An aspect")?),
            },
            AdvancingMove::RenameAspect => {
                let named = page
                    .aspects
                    .iter()
                    .map(|one| (one.as_str().to_owned(), one.clone()));
                let old = pick("aspect", word(0), named)?;
                if page.high_concept() == Some(&old) {
                    refuse!("{old} is the high concept, which only a major milestone renames.");
                }
                (old, word(1))
            }
        };
        let new = Phrase::new(new, "An aspect")?;
        rename_aspect(&mut sheets[id], &old, &new)?;
        sheets.scene.rename_aspect_on(id, &old, &new);
        Ok(())
    }
}

impl FatePage {
    fn reach(&mut self, kind: MilestoneKind) {
        if kind >= MilestoneKind::Significant {
            self.skill_points = Within::clamped(self.skill_points.get() + 1);
        }
        if kind < MilestoneKind::Major {
            return;
        }
        self.refresh = Within::clamped(self.refresh.get() + 1);
        self.major_milestones = Within::clamped(self.major_milestones.get() + 1);
    }

    /// An extreme consequence took the place of an aspect, and now becomes one.
    fn free_the_extreme_slot(&mut self) {
        let consequences = &mut self.harm.consequences;
        for scar in consequences.take_where(|held| held.severity == Severity::Extreme) {
            // On a sheet that is full of aspects, it simply goes.
            let _ = self.add_aspect(scar.name);
        }
    }

    /// A skill on the sheet, or a new one that is no slip for any that is known.
    fn skill_meant_by(&self, typed: &str, vocabulary: &Vocabulary) -> Result<Name, Refusal> {
        let name = Name::new(&capitalised(typed), "The skill")?;
        let known = self.known_skills(vocabulary);
        if let Some(skill) = known.iter().find(|skill| skill.is(&name)) {
            return Ok(skill.clone());
        }
        if let Some(meant) = slip_for(name.as_str(), &known) {
            refuse!("{name} looks like a slip for **{meant}**.");
        }
        Self::require_skill_name(&name, vocabulary)?;
        Ok(name)
    }

    fn listed_rank(&self, skill: &Name) -> i32 {
        self.listed(skill.as_str()).map_or(0, |(_, rank)| rank)
    }

    fn raise(&mut self, skill: Name) -> Result<(), Refusal> {
        let rank = Rank::new(self.listed_rank(&skill) + 1, &skill)?;
        self.skill_points = Within::clamped(self.skill_points.get() - 1);
        self.set_skill(skill, rank)
    }

    fn swap(&mut self, one: Name, other: Name) -> Result<(), Refusal> {
        let ranks = [self.listed_rank(&one), self.listed_rank(&other)];
        if ranks[0] == ranks[1] {
            refuse!(
                "{one} and {other} are both {:+}, so that would change nothing.",
                ranks[0]
            );
        }
        if ranks.contains(&0) && ranks.iter().any(|&rank| rank > 1) {
            refuse!("A skill that is not on the sheet can take the place only of one at +1.");
        }
        self.set_skill(one, Rank::clamped(ranks[1]))?;
        self.set_skill(other, Rank::clamped(ranks[0]))
    }

    /// One that is beyond the free stunts costs refresh, which never falls below 1.
    fn buy_stunt(
        &mut self,
        new: &str,
        replaced: &str,
        vocabulary: &Vocabulary,
    ) -> Result<(), Refusal> {
        let cost_before = self.refresh_cost();
        if !replaced.is_empty() {
            let names = self
                .stunts
                .iter()
                .map(|stunt| &stunt.name)
                .chain(&self.powers);
            let named = names.map(|name| (name.as_str().to_owned(), name.clone()));
            let old = pick("stunt", replaced, named)?;
            self.stunts.retain(|stunt| !stunt.name.is(&old));
            self.powers.retain(|power| !power.is(&old));
        }
        self.write_stunt(new, vocabulary)?;
        let cost = (self.refresh_cost() - cost_before).max(0);
        if self.refresh.get() > cost {
            self.refresh = Within::clamped(self.refresh.get() - cost);
        }
        Ok(())
    }
}

impl Procedure for Advancing {
    type Move = AdvancingMove;
    type Event = Advanced;

    fn moves(&self, sheets: &Sheets) -> Vec<(Seat, AdvancingMove)> {
        let mut moves = Vec::new();
        for share in &self.shares {
            let mut picks = self.picks(share, &sheets[share.character]);
            if !picks.is_empty() {
                picks.push(AdvancingMove::Done);
            }
            moves.extend(
                picks
                    .into_iter()
                    .map(|chosen| (share.character.into(), chosen)),
            );
        }
        // However far each player has got, the buttons keep their order.
        moves.sort_by_key(|&(_, chosen)| chosen as u8);
        moves
    }

    fn play(
        &mut self,
        choice: Choice<AdvancingMove>,
        play: &mut Play,
    ) -> Result<Vec<Advanced>, Refusal> {
        let id = choice.character();
        let before = play.sheets[id].clone();
        self.change(&choice, play.sheets)?;
        let after = &play.sheets[id];

        let at = self.shares.iter().position(|share| share.character == id);
        let at = at.expect("only those with a share have moves");
        let mut share = self.shares[at].clone();
        Change::merge(&mut share.changes, after.changes_since(&before));
        share
            .changes
            .retain(|change| !change.name().is(SKILL_POINTS));
        share
            .flaws
            .retain(|flaw| after.fate().flaws().contains(flaw));
        share.flaws.extend(after.fate().flaws_since(before.fate()));
        match choice.chosen {
            AdvancingMove::RaiseSkill => {}
            AdvancingMove::RenameConcept => share.has_new_concept = false,
            AdvancingMove::Done => share.is_done = true,
            _ => share.has_small_change = false,
        }
        share.is_done |= self.picks(&share, after).is_empty();
        self.shares[at] = share;
        Ok(vec![Advanced(self.clone())])
    }

    fn waiting_for(&self, sheets: &Sheets) -> Vec<Seat> {
        let shares = self.shares.iter();
        let picking =
            shares.filter(|share| !self.picks(share, &sheets[share.character]).is_empty());
        picking.map(|share| share.character.into()).collect()
    }

    fn needs(&self, character: CharacterId) -> bool {
        let mut shares = self.shares.iter();
        shares.any(|share| share.character == character && !share.is_done)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::testing::{Tabletop, pc};
    use crate::rules::fate::{Absorption, Track};

    fn at_a(kind: MilestoneKind) -> (Tabletop, Advancing) {
        let mut rian = pc("Rian").with_fate("Fight 3, Will 2, Lore 1, Notice 1");
        rian.fate_mut().write_aspects("Guard; Hunted").unwrap();
        let scar = Absorption {
            slots: vec![Severity::Extreme],
            ..Absorption::default()
        };
        rian.absorb(&scar, Track::Physical, &Phrase::fitted("One eye"));
        let mut top = Tabletop::new([rian]);
        let ids: [_; 1] = top.ids();
        let milestone = Advancing::start(kind, &ids, &mut top.sheets).procedure;
        (top, milestone)
    }

    fn choose(
        top: &mut Tabletop,
        milestone: &mut Advancing,
        chosen: AdvancingMove,
        words: &[&str],
    ) -> Result<String, Refusal> {
        let [rian] = top.ids();
        assert!(top.moves_of(milestone, rian).contains(&chosen));
        let mut choice = Choice::new(rian, chosen);
        choice.words = words.iter().map(|&word| word.into()).collect();
        top.run(|play| milestone.play(choice, play))?;
        Ok(top.sheets[rian].fate().line())
    }

    #[test]
    fn a_minor_milestone_is_one_change() {
        let (mut top, mut minor) = at_a(MilestoneKind::Minor);
        let mut swap =
            |words: &[&str]| choose(&mut top, &mut minor, AdvancingMove::SwapSkills, words);
        assert!(swap(&["Fight", "Shoot"]).is_err());
        assert!(swap(&["Lore", "Fihgt"]).is_err());
        let line = swap(&["lore", "shoot"]).unwrap();
        assert!(line.starts_with("Fight 3, Will 2, Notice 1, Shoot 1,"));
        assert_eq!(minor.moves(&top.sheets), []);
    }

    #[test]
    fn a_skill_point_is_spent_or_saved() {
        let (mut top, mut first) = at_a(MilestoneKind::Significant);
        let saved = choose(&mut top, &mut first, AdvancingMove::Done, &[]).unwrap();
        assert!(saved.contains("Skill points 1"));

        let ids: [_; 1] = top.ids();
        let mut second =
            Advancing::start(MilestoneKind::Significant, &ids, &mut top.sheets).procedure;
        choose(&mut top, &mut second, AdvancingMove::RaiseSkill, &["Fight"]).unwrap();
        assert!(matches!(
            second.shares[0].flaws[..],
            [Flaw::Column { rank: 4, .. }]
        ));
        let line = choose(&mut top, &mut second, AdvancingMove::RaiseSkill, &["Ride"]).unwrap();
        assert!(line.starts_with("Fight 4, Will 2, Lore 1, Notice 1, Ride 1, Fate points"));
    }

    #[test]
    fn a_major_milestone_gives_refresh_a_new_concept_and_the_extreme_slot() {
        let (mut top, mut major) = at_a(MilestoneKind::Major);
        let rename = AdvancingMove::RenameAspect;
        assert!(choose(&mut top, &mut major, rename, &["Guard", "Rebel"]).is_err());
        choose(
            &mut top,
            &mut major,
            AdvancingMove::RenameConcept,
            &["Rebel"],
        )
        .unwrap();
        choose(&mut top, &mut major, rename, &["hunt", "Feared"]).unwrap();
        let [rian] = top.ids();
        let page = top.sheets[rian].fate();
        assert_eq!(page.aspect_lines(), "Rebel\nFeared\nOne eye");
        assert_eq!((page.refresh.get(), page.harm.has_extreme()), (4, false));
    }

    #[test]
    fn a_fourth_stunt_costs_refresh_and_a_changed_one_does_not() {
        for (replaced, refresh) in [("", "Refresh 2"), ("B", "Refresh 3")] {
            let (mut top, mut minor) = at_a(MilestoneKind::Minor);
            let [rian] = top.ids();
            let page = top.sheets[rian].fate_mut();
            page.write_stunts("A\nB\nC", &[], &Vocabulary::default())
                .unwrap();
            let line = choose(
                &mut top,
                &mut minor,
                AdvancingMove::TakeStunt,
                &["D", replaced],
            );
            assert!(line.unwrap().contains(refresh));
        }
    }
}
