//! The articles of `/help` on arcane magic.

use thrum::bounded::Within;
use thrum::rules::arcane::{
    Basis, CHART, Known, MELEE, Morph, Pool, REACT, RESIST, Sample, Secret, Skill, SkillChoice,
    Spell,
};

use super::build;
use super::view::{secret, skill, spell};
use crate::shared::article::{Article, THE_TABLES_OWN, all_by};
use crate::shared::homebrew;
use crate::shared::prelude::*;

const WHOSE: &str = "From The Shadow of Yesterday, by Clinton R. Nixon";
const BORROWED: &str = "From the 2004 version of The Shadow of Yesterday, by Clinton R. Nixon";

pub fn all() -> Vec<Article> {
    let mut articles = Known::all(Vec::new())
        .into_iter()
        .map(of_secret)
        .collect_vec();
    articles.extend(Skill::VARIANTS.iter().copied().map(of_skill));
    articles.extend(Sample::VARIANTS.iter().copied().map(of_sample));
    articles.extend(morphs());
    articles.extend(rules());
    all_by(WHOSE, articles)
}

/// The table's own Secrets, and the spells that the person's character has written or been taught.
pub fn own(table: &Table) -> Result<Vec<Article>> {
    let secrets = homebrew::all(table)?.into_iter().map(Known::HomeMade);
    let mut articles = secrets.map(of_secret).collect_vec();
    if let Some(caster) = table.active()? {
        let spells = caster.arcane().spells.iter();
        let written = spells.filter(|one| Sample::of(&one.name, &one.recipe).is_none());
        articles.extend(written.map(of_spell));
    }
    Ok(all_by(THE_TABLES_OWN, articles))
}

fn of_skill(own: Skill) -> Article {
    let secrets = Known::all(Vec::new()).into_iter();
    let secrets = secrets.filter(|secret| secret.skill() == Some(own));
    Article::new("Arcane Skill", own.to_string(), skill::does(own))
        .costs(format!(
            "nothing by itself. Its Secrets and its bonus die draw on {}",
            own.pool()
        ))
        .needs(format!("{own} 1, and a touch"))
        .line(format!(
            "**Secrets:** {}.",
            listed(secrets.map(|one| one.name()), "and")
        ))
        .button("Build a casting", move |table| {
            build::open(table, None, Some(Basis::Skill(own)), None)
        })
}

fn of_secret(known: Known) -> Article {
    let name = known.name();
    let goes_with = known
        .skill()
        .map_or("any Arcane Skill".into(), |own| own.to_string());
    let article = Article::new("Secret", &name, secret::does(&known))
        .also_called([
            format!("Secret of {}", name.as_str()),
            format!("Secret of the {}", name.as_str()),
        ])
        .also_called(name.as_str().strip_prefix("Magical "))
        .costs(secret::price(&known))
        .needs(format!("{goes_with}, and the Secret from `/arcane learn`"));
    article.button("Build a casting", move |table| {
        build_with(table, known.clone())
    })
}

/// Opens a draft with a Secret in it, on the best skill that it goes with.
fn build_with(table: &mut Table, known: Known) -> Result<Reply> {
    let basis = known.skill().map(Basis::Skill);
    build::open(table, None, basis, Some(known))
}

fn of_sample(sample: Sample) -> Article {
    let printed = sample.spell();
    let own_rule = match sample {
        Sample::InstantSword => "It rolls Transformation, even if Creation is lower.",
        Sample::Hurl => "It deals twice its Success Level, even to a willing target.",
        Sample::Wrack => "It takes twice its Success Level from the target's pools.",
        Sample::BeUnseen => "It hides one target.",
        Sample::Werewolf => &format!(
            "Its changes: {}.",
            printed.recipe.details.morph.iter().join(", ")
        ),
    };
    of_spell(&printed)
        .line(own_rule)
        .also_called((sample == Sample::Werewolf).then_some("Werewolf"))
}

fn of_spell(written: &Spell) -> Article {
    let recipe = &written.recipe;
    let name = written.name.clone();
    let skills = recipe.skills().into_iter().map(|own| format!("{own} 1"));
    let secrets = format!("**Secrets:** {}.", listed(&recipe.uses, "and"));
    Article::new("spell", &name, spell::does(written))
        .costs(written.bills().iter().join(", or "))
        .needs(format!(
            "{}, and the spell from `/arcane learn` or a teacher",
            listed(skills, "and")
        ))
        .lines((!recipe.uses.is_empty()).then_some(secrets))
        .lines(recipe.term().map(|term| format!("It lasts {term}.")))
        .button("Aim it", move |table| {
            build::open(table, None, Some(Basis::Spell(name.clone())), None)
        })
}

fn morphs() -> Vec<Article> {
    let weapon = Morph::Weapon {
        damage: Within::clamped(1),
        is_sharp: true,
    };
    let flip = Morph::Flip(SkillChoice::Best, SkillChoice::Named(Name::fitted(MELEE)));
    let pools = Morph::read("2 Charm to Vigor").expect("this is a change");
    let all = [
        (
            "Double size",
            Morph::DoubleSize,
            "The target becomes twice as large.",
        ),
        (
            "Half size",
            Morph::HalfSize,
            "The target becomes half as large.",
        ),
        (
            "Flip",
            flip,
            "Two skills swap their scores. Either may be `best` or `second best`.",
        ),
        (
            "Grown weapon",
            weapon,
            "The target grows a sharp or a blunt weapon. It adds to the damage of a won check, \
             and each further +1 costs as much again.",
        ),
        (
            "Expertise",
            Morph::Expertise(Name::fitted("Tracking")),
            "The target gains an Expertise Secret, which the GM rules on.",
        ),
        (
            "Moving pools",
            pools,
            "Points, and the room for them, move from one pool to others.",
        ),
    ];
    let article = |(name, example, does): (&str, Morph, &str)| {
        Article::new("morph", name, does)
            .costs(format!(
                "{} Grit, on top of Living Morph's own",
                example.cost()
            ))
            .needs("Living Morph")
            .line(format!("Write it as `morph:{example}`."))
            .button("Build a casting", |table| {
                build_with(table, Known::Standard(Secret::LivingMorph))
            })
    };
    all.into_iter().map(article).collect()
}

fn rules() -> Vec<Article> {
    let rule = |name: &str, does: &str| Article::new("arcane rule", name, does);
    let rung = |(number, (least, name))| format!("**{least}**: SL {number}, {name}");
    let pool = |own: &Skill| format!("**{}** pays for {own}.", own.pool());
    vec![
        rule(
            "Success Level",
            "How well a check went. Roll 2d6 plus the skill, and find the \
            highest of these that the total reaches. Anything lower fails.",
        )
        .also_called(["SL", "Success Chart"])
        .lines((1..).zip(CHART).map(rung))
        .commands(&["arcane check", "odds arcane"]),
        rule(
            "Pools",
            "The points that pay for Secrets and bonus dice. A refresh fills a pool.",
        )
        .also_called(Pool::VARIANTS.iter().map(Pool::to_string))
        .lines(Skill::VARIANTS.iter().map(pool))
        .commands(&["arcane refresh"]),
        rule(
            "Bonus dice",
            "Each adds a die, and you keep the best two. Penalty dice keep the \
            worst two, and the two kinds cancel.",
        )
        .also_called(["Bonus die", "Penalty dice"])
        .costs(
            "1 pool point, for one die a check. Buy it after the roll, or under penalty \
                dice with `buy` before it",
        )
        .commands(&["arcane check"])
        .by(BORROWED),
        rule(
            "Touch",
            &format!(
                "Magic reaches only what the caster touches. To touch someone \
            unwilling is a {MELEE} check, which nobody resists."
            ),
        )
        .costs("nothing, even if it misses")
        .line("Invisible Hand needs no touch.")
        .commands(&["arcane build"]),
        rule(
            "Resisting",
            &format!(
                "Any target may roll {RESIST} against magic, or {REACT} \
            against a hurled mass. The caster needs a success and the higher total."
            ),
        )
        .also_called([RESIST, REACT])
        .line("**Always allow** spares a friend's harmless magic the asking.")
        .commands(&["arcane check", "character allow"]),
        rule(
            "Spells",
            "A casting that has been written down. It costs 1 less for each time that \
            it is taken.",
        )
        .needs("its Secrets to write it, and only its skills to be taught it")
        .commands(&["arcane write", "arcane learn", "arcane teach"]),
        rule(
            "Advances",
            "What a creature from Create Life has to buy its skills, pools and Secrets with: the \
            Force spent, less 2, plus the Success Level.",
        )
        .line("The GM rules on what they buy. Its maker then writes that on its sheet.")
        .commands(&["character set"]),
        rule(
            "Damage",
            "A running total on the sheet. Destruction adds to it, and so can a check \
            that you have won against someone.",
        )
        .commands(&["arcane damage", "arcane heal"]),
    ]
}
