//! The arcane page as one line: `Destruction 3, Vigor 2/5, Invisible Hand, Wrack 1, Damage 4`.
//!
//! A line shows the numbers as they now stand, under any transformation, and a number that is typed
//! is the number that the sheet then has.

use itertools::Itertools;
use strum::VariantArray;

use super::naming;
use super::page::DAMAGE;
use super::{ArcanePage, Known, Pool, Sample, Score, Skill, Spell, USUAL_SKILLS};
use crate::bounded::Within;
use crate::refusal::Refusal;
use crate::rules::common::line::{self, Edit, Item};
use crate::text::{Name, is_one_slip_from, suggestion};
use crate::{refusal, refuse};

impl ArcanePage {
    /// The line that would make this page.
    pub fn line(&self) -> String {
        let mut parts = Vec::new();
        for (name, score) in self.body.scores() {
            parts.push(format!("{} {score}", name.as_str()));
        }
        for pool in self.body.own_pools() {
            parts.push(self.body.figure(pool).to_string());
        }
        parts.extend(self.secrets.iter().map(|name| name.as_str().to_owned()));
        for spell in &self.spells {
            parts.push(format!("{} {}", spell.name.as_str(), spell.taken));
        }
        if self.damage.get() > 0 {
            parts.push(format!("{DAMAGE} {}", self.damage));
        }
        parts.join(", ")
    }

    /// Writes a line on the page, at a table that has these Secrets.
    pub fn write(&mut self, typed: &str, edit: Edit, secrets: &[Known]) -> Result<(), Refusal> {
        let items = self.read(&naming::entries(typed, secrets).join(", "))?;
        if edit == Edit::Replace {
            self.keep_only(&items)?;
        }
        for item in items {
            self.write_item(item, edit, secrets)?;
        }
        Ok(())
    }

    /// The items of a line, with a run of skills under one number split up.
    fn read(&self, typed: &str) -> Result<Vec<Item>, Refusal> {
        let is_known = |name: &str| {
            let name = Name::fitted(name);
            self.body.skill(&name) > 0
                || name.variant::<Skill>().is_some()
                || USUAL_SKILLS.iter().any(|usual| name.is(usual))
                || pool_called(&name).is_some()
                || self.spell(&name).is_some()
        };
        let mut items = Vec::new();
        for item in line::read(typed, None)? {
            items.extend(item.split_skills(is_known)?);
        }
        for item in &mut items {
            if self.spell(&item.name).is_none()
                && let Some(sample) = Sample::called(&item.name)
            {
                item.name = sample.spell().name;
            }
        }
        line::require_consistent(&items)?;
        Ok(items)
    }

    /// Removes whatever the page's line has and `items` leaves out.
    fn keep_only(&mut self, items: &[Item]) -> Result<(), Refusal> {
        let is_named = |name: &Name| items.iter().any(|item| name.is(&item.name));
        self.secrets.retain(is_named);
        self.spells.retain(|spell| is_named(&spell.name));
        if !is_named(&Name::fitted(DAMAGE)) {
            self.damage = Within::default();
        }
        for (skill, _) in self.body.scores() {
            if !is_named(&skill) {
                self.body.remove_skill(&skill);
            }
        }
        for pool in self.body.own_pools() {
            if items
                .iter()
                .all(|item| pool_called(&item.name) != Some(pool))
            {
                self.resize(pool, 0)?;
                self.body.fill(pool, 0);
            }
        }
        Ok(())
    }

    fn write_item(&mut self, item: Item, edit: Edit, secrets: &[Known]) -> Result<(), Refusal> {
        let name = &item.name;
        if let Some(pool) = pool_called(name) {
            return self.write_pool(pool, &item);
        }
        if name.is(DAMAGE) {
            self.damage = Within::new(item.counter_from(self.damage.get())?, name)?;
            return Ok(());
        }
        if let Some(own) = self.spell(name) {
            return self.write_spell(own.clone(), own.taken.get(), &item);
        }
        if let Some(sample) = name.variant::<Sample>() {
            return self.write_spell(sample.spell(), 0, &item);
        }
        match (self.secret_called(name, secrets), item.number) {
            (Some(secret), None) => self.put_secret(secret),
            // Craft, Speed and Strength make good names for skills too.
            (Some(secret), Some(_)) if secret.as_str().contains(' ') => {
                refuse!("{secret} is a Secret, so it takes no number on a sheet.")
            }
            (None, None) => Err(unknown(name, secrets)),
            (_, Some(_)) => self.write_skill(item, edit),
        }
    }

    /// A Secret of the table's, or one on the page that the table has since taken off its list.
    fn secret_called(&self, name: &Name, secrets: &[Known]) -> Option<Name> {
        match Known::called(name.as_str(), secrets) {
            Some(secret) => Some(secret.name()),
            None => self.secrets.iter().find(|own| own.is(name)).cloned(),
        }
    }

    /// `Vigor 5` is a full pool of 5, `Vigor 2/5` has 2 left, and `Vigor -1` takes a point.
    fn write_pool(&mut self, pool: Pool, item: &Item) -> Result<(), Refusal> {
        let held = self.body.points(pool);
        let points = match (item.number, item.out_of) {
            (Some(number), Some(_)) if item.is_signed => held.saturating_add(number),
            (Some(number), Some(_)) => number,
            _ => item.counter_from(held)?,
        };
        let room = match item.out_of {
            Some(room) => room,
            None if item.is_signed && self.body.own_pools().contains(&pool) => self.body.room(pool),
            None => points,
        };
        self.resize(pool, room)?;
        if !(0..=room).contains(&points) {
            refuse!("{pool} has room for {room} points, so it cannot hold {points}.");
        }
        self.body.fill(pool, points);
        Ok(())
    }

    /// A pool that a transformation has moved keeps its size, since there is no telling how much of
    /// a new one would be the character's own.
    fn resize(&mut self, pool: Pool, room: i32) -> Result<(), Refusal> {
        let now = self.body.room(pool);
        if room == now {
            return Ok(());
        }
        if let Some(form) = self.body.forms.iter().find(|form| form.moves_room_of(pool)) {
            refuse!(
                "{pool} holds {now} for as long as {} lasts, so it cannot be resized. Set its \
                 points alone, as in “{pool} 0/{now}”, or end the form with `/character remove`.",
                form.name
            );
        }
        self.body.pools.entry(pool).or_default().size = Within::new(room, pool)?;
        Ok(())
    }

    fn write_spell(&mut self, mut spell: Spell, taken: i32, item: &Item) -> Result<(), Refusal> {
        if item.number.is_some() {
            let what = format!("The times that {} is taken", item.name);
            spell.taken = Within::new(item.counter_from(taken)?, what)?;
        }
        self.put_spell(spell)
    }

    fn write_skill(&mut self, item: Item, edit: Edit) -> Result<(), Refusal> {
        let score = Score::new(item.plain_number()?, &item.name)?;
        // A form repeats every skill. One that is left as it was shown keeps its transformation,
        // which would otherwise become permanent.
        if edit == Edit::Replace && score.get() == self.body.skill(&item.name) {
            return Ok(());
        }
        if score.get() > 0 {
            line::require_skill_name(&item.name)?;
        }
        let arcane = Skill::VARIANTS.iter().map(Skill::to_string);
        let mut terms = arcane.chain([Pool::Vigor.to_string()]);
        if let Some(term) = terms.find(|term| is_one_slip_from(item.name.as_str(), term)) {
            refuse!("{} looks like a slip for **{term}**.", item.name);
        }
        self.body.set_skill(item.name, score)
    }
}

fn pool_called(name: &Name) -> Option<Pool> {
    if name.is("Vigour") {
        return Some(Pool::Vigor);
    }
    name.variant()
}

fn unknown(name: &Name, secrets: &[Known]) -> Refusal {
    let samples = Spell::samples().into_iter().map(|spell| spell.name);
    let known = secrets.iter().map(Known::name).chain(samples).collect_vec();
    refusal!(
        "{name} is no Secret or spell that Thrum knows.{} A skill needs its number, as in \
         “{name} 2”.",
        suggestion(name.as_str(), &known)
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::arcane::Form;
    use crate::rules::common::time::Term;
    use crate::text::Phrase;

    fn written(mut page: ArcanePage, line: &str, edit: Edit) -> Result<ArcanePage, Refusal> {
        page.write(line, edit, &Known::all(Vec::new()))?;
        Ok(page)
    }

    fn page(line: &str) -> ArcanePage {
        written(ArcanePage::default(), line, Edit::Amend).unwrap()
    }

    fn werewolf() -> ArcanePage {
        let mut page = page("Lore 6, Stealth 4, Melee 1, Vigor 2, Charm 5");
        let form = Form::new(Phrase::fitted("Wolf"), Term::Scene);
        let changes = Sample::Werewolf.spell().recipe.details.morph;
        page.body.transform(form, &changes, None).unwrap();
        page
    }

    #[test]
    fn a_signed_pool_damage_or_spell_adds_and_a_signed_skill_sets() {
        let before = page("Melee 2, Vigor 3/5, Wrack 1, Damage 3");
        let after = written(
            before,
            "Melee +3, Vigor -1, Wrack +1, Damage +2",
            Edit::Amend,
        );
        assert_eq!(
            after.unwrap().line(),
            "Melee 3, Vigor 2/5, Wrack 2, Damage 5"
        );
        assert!(written(page("Vigor 5"), "Vigor +1", Edit::Amend).is_err());
    }

    #[test]
    fn a_run_of_skills_is_split_and_bookkeeping_is_no_skill() {
        assert_eq!(page("+3 Melee Resist").line(), "Melee 3, Resist 3");
        assert!(written(page(""), "Physical stress 6", Edit::Amend).is_err());
    }

    #[test]
    fn a_skill_typed_on_a_transformed_sheet_is_the_characters_own() {
        let mut page = written(werewolf(), "Melee 3", Edit::Amend).unwrap();
        assert_eq!(page.body.skill("Melee"), 3);
        page.body.revert(0);
        assert_eq!(
            page.line(),
            "Lore 6, Stealth 4, Melee 3, Vigor 2/2, Charm 5/5"
        );
    }

    #[test]
    fn a_form_that_repeats_a_transformed_sheet_does_not_make_it_permanent() {
        let shown = werewolf().line();
        assert_eq!(
            shown,
            "Lore 1, Melee 6, Bash and Hold 4, Vigor 4/4, Charm 1/1, Grit 2/2"
        );
        let edited = written(werewolf(), &format!("{shown}, Damage 1"), Edit::Replace);
        assert_eq!(edited.unwrap().body, werewolf().body);
    }

    #[test]
    fn a_moved_pool_takes_new_points_but_no_new_size() {
        let spent = written(werewolf(), "Vigor 1/4", Edit::Amend).unwrap();
        assert_eq!(spent.body.points(Pool::Vigor), 1);
        assert!(written(werewolf(), "Vigor 9", Edit::Amend).is_err());
    }
}
