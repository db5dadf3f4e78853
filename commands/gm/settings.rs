//! `/gm appoint` and `/gm rules`.

use serenity::all::User;
use thrum::discord::Choices;
use thrum::rules::common::HouseRule;
use thrum::table::{Appointment, Settings};
use thrum::text::quoted;

use super::view::{self, GmEvent};
use crate::shared::feature;
use crate::shared::prelude::*;

impl Collected for Appointment {
    const MOST: usize = 50;

    fn people(&self) -> Vec<PersonId> {
        vec![self.person]
    }
}

impl Collected for Settings {
    const MOST: usize = 1;

    fn restore(&self, table: &mut Table) -> Result<()> {
        let is_known = |key: &&str| house_rules().any(|rule| rule.key == *key);
        if let Some(unknown) = self.house_rules.keys().find(|key| !is_known(key)) {
            refuse!("There is no house rule {}.", quoted(unknown));
        }
        Ok(table.tx.put(self)?)
    }
}

/// Make someone a GM, or with nobody given, list the GMs
#[poise::command(slash_command)]
pub async fn appoint(
    ctx: Context<'_>,
    #[description = "The new GM"] person: Option<User>,
    #[description = "Take the role away instead"] remove: Option<bool>,
) -> Answered {
    act(ctx, |table| {
        let Some(user) = person else {
            if remove.is_some() {
                refuse!("Give the `person` to remove.");
            }
            let appointed = table.tx.all::<Appointment>()?;
            return Ok(Reply::new("GMs")
                .line(if table.is_a_dm() {
                    "Whoever runs this DM"
                } else {
                    "Everyone with Manage Server"
                })
                .lines(appointed.iter().map(|gm| gm.person.mention()))
                .private());
        };
        table.require_manager("appoint or remove a GM")?;
        let Person { id: person, name } = person_of(&user);
        table.meet(person_of(&user))?;
        let is_appointed = table.tx.get::<Appointment>(person)?.is_some();
        if remove == Some(true) {
            if !is_appointed {
                refuse!("{name} was not appointed. Anyone with Manage Server is always a GM.");
            }
            table.tx.delete::<Appointment>(person)?;
            return table.announce(GmEvent::Dismissed(name), &[]);
        }
        if !is_appointed && table.tx.count::<Appointment>() >= Appointment::MOST {
            refuse!("The limit is {} appointed GMs.", Appointment::MOST);
        }
        table.tx.put(&Appointment { person })?;
        table.announce(GmEvent::Appointed(name), &[])
    })
    .await
}

/// Every game's house rules.
pub fn house_rules() -> impl Iterator<Item = HouseRule> {
    feature::all()
        .flat_map(|feature| feature.house_rules)
        .copied()
}

pub struct AnyHouseRule(HouseRule);

impl Choices for AnyHouseRule {
    fn all() -> Vec<Self> {
        house_rules().map(Self).collect()
    }

    fn label(&self) -> String {
        self.0.name.into()
    }
}

/// Show the house rules, or turn one on or off
#[poise::command(slash_command)]
pub async fn rules(
    ctx: Context<'_>,
    #[description = "The house rule"] rule: Option<Pick<AnyHouseRule>>,
    #[description = "False turns it off"] on: Option<bool>,
) -> Answered {
    act(ctx, |table| {
        let mut house_rules = table.house_rules()?;
        let Some(Pick(AnyHouseRule(rule))) = rule else {
            if on.is_some() {
                refuse!("Give the `rule` to turn on or off.");
            }
            return Ok(view::house_rules(&house_rules).private());
        };
        table.require_gm("change the house rules")?;
        house_rules.set(rule, on.unwrap_or(true));
        let event = GmEvent::RulesChanged(house_rules.clone());
        table.tx.put(&Settings { house_rules })?;
        table.announce(event, &[])
    })
    .await
}
