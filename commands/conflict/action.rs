//! `/fate attack`, `/fate advantage`, `/fate overcome` and `/fate treat`.

use thrum::rules::common::{Bearer, Entrant, Opening, Play, Sheets};
use thrum::rules::conflict::{
    Action, Advantage, Attack, Goal, Opposition, PASSIVE_DIFFICULTY, Treatment, attack_skills,
    is_in_range, usual_defence,
};
use thrum::rules::fate::{ActionKind, Track};

use super::turns::fighter;
use super::view::action::ActionCard;
use crate::shared::fate::PAGE;
use crate::shared::fate::rating::{self, Asked, skills};
use crate::shared::prelude::*;

/// Whoever acts, with their next step taken.
pub fn actor(table: &mut Table, named: Option<&str>) -> Result<Character> {
    let actor = fighter(table, named, Needs::Nothing(&PAGE))?;
    if actor.kind == CharacterKind::WalkOn {
        return table.chosen(None);
    }
    table.take_step(actor)
}

/// Puts everyone in an action on the board, and opens its card. The actor comes first.
pub fn open(
    table: &mut Table,
    mut cast: Vec<Character>,
    start: impl FnOnce(&mut Play) -> Result<Opening<Action>, Refusal>,
) -> Result<Reply> {
    table.change_board(|table, board| {
        for character in &mut cast {
            table.bring_out(character)?;
            table.join_party(character);
            table.save(character)?;
            table.put_on_board(character.clone(), board)?;
            // An NPC whom a GM brings into an action makes the entrance that was prepared for them.
            let theirs = Entrant::Character(character.id);
            for entrance in board
                .scene
                .wings
                .take_where(|one| table.is_gm && one.who == theirs)
            {
                board.scene.place(character.id, &entrance);
            }
        }
        Ok(())
    })?;
    table.open_card::<ActionCard>(cast, start)
}

/// Attack: the target defends, either side may spend, and the hit follows
#[poise::command(slash_command)]
pub async fn attack(
    ctx: Context<'_>,
    #[description = "One target; several, to split your total; or a zone, to attack all in it"]
    #[autocomplete = "complete::targets"]
    target: String,
    #[description = "The skill, if not your best for it"]
    #[autocomplete = "skills"]
    skill: Option<String>,
    #[description = "Anything more to add"]
    #[min = -20]
    #[max = 20]
    bonus: Option<i32>,
    #[description = "Physical, or mental for Provoke, unless you say"] track: Option<Pick<Track>>,
    #[description = "Who acts, if not you"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
    #[description = "The weapon's rating, if not the Weapon on the sheet"]
    #[min = 0]
    #[max = 20]
    weapon: Option<i32>,
    #[description = "Those who help, at +1 each"]
    #[autocomplete = "complete::targets"]
    helpers: Option<String>,
    #[description = "The name for any consequence, such as: Bruised"] consequence: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let attacker = actor(table, character.as_deref())?;
        let board = table.board()?;
        let in_zone = everyone_in_zone(&target, attacker.id, &board)?;
        let is_zone_attack = in_zone.is_some();
        let targets = match in_zone {
            Some(targets) => targets,
            None => table.targets(&target, &PAGE)?,
        };
        let skill = skill.unwrap_or_else(|| best_skill(&attacker, targets[0].id, &board).into());
        let asked = Asked {
            skill: Some(&skill),
            bonus,
            helpers: helpers.as_deref(),
        };
        let rating = rating::read(table, &attacker, Some(ActionKind::Attack), asked)?;
        let attack = Attack {
            consequence: Phrase::optional(consequence.as_deref(), "The consequence")?,
            is_split: targets.len() > 1 && !is_zone_attack,
            ..Attack::with(
                &Name::fitted(&skill),
                &attacker,
                track.map(Pick::value),
                weapon,
            )
        };
        let id = attacker.id;
        let aimed_at = targets.iter().map(|target| target.id).collect_vec();
        open(table, [vec![attacker], targets].concat(), |play| {
            attack.launch(id, rating, &aimed_at, play)
        })
    })
    .await
}

/// All who can still fight in the zone that `typed` names, other than the attacker, if it names
/// one.
fn everyone_in_zone(
    typed: &str,
    attacker: CharacterId,
    board: &Sheets,
) -> Result<Option<Vec<Character>>> {
    let Some(zone) = board
        .scene
        .zones
        .iter()
        .position(|zone| zone.name.is(typed))
    else {
        return Ok(None);
    };
    let mut there = board.able();
    there.retain(|&id| id != attacker && board.scene.zone_of(id) == zone);
    if there.is_empty() {
        refuse!(
            "There is nobody to attack in {}.",
            board.scene.zones[zone].name
        );
    }
    Ok(Some(
        there.into_iter().map(|id| board[id].clone()).collect(),
    ))
}

/// The attacker's best skill that reaches the target, or their best if none does.
pub fn best_skill(attacker: &Character, target: CharacterId, board: &Sheets) -> &'static str {
    let kind = board
        .turns
        .as_ref()
        .map(|turns| turns.kind)
        .unwrap_or_default();
    let skills = attack_skills(attacker, kind);
    let reaches = |skill: &&&str| is_in_range(attacker.id, target, skill, &board.scene);
    skills.iter().find(reaches).unwrap_or(&skills[0])
}

/// Create an advantage: a new aspect, or free invokes on one that is there
#[poise::command(slash_command)]
pub async fn advantage(
    ctx: Context<'_>,
    #[description = "The aspect, such as: Slick floor"]
    #[autocomplete = "aspects"]
    name: String,
    #[description = "The skill"]
    #[autocomplete = "skills"]
    skill: Option<String>,
    #[description = "The difficulty; it is Fair, unless a foe defends"]
    #[min = -20]
    #[max = 40]
    vs: Option<i32>,
    #[description = "The character or the zone that it is on, if not the scene"]
    #[autocomplete = "super::scene::places"]
    target: Option<String>,
    #[description = "Anything more to add"]
    #[min = -20]
    #[max = 20]
    bonus: Option<i32>,
    #[description = "Those who help, at +1 each"]
    #[autocomplete = "complete::targets"]
    helpers: Option<String>,
    #[description = "Who acts, if not you"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let actor = actor(table, character.as_deref())?;
        let asked = Asked {
            skill: skill.as_deref(),
            bonus,
            helpers: helpers.as_deref(),
        };
        create_advantage(table, actor, &name, asked, vs, target.as_deref())
    })
    .await
}

pub fn create_advantage(
    table: &mut Table,
    actor: Character,
    name: &str,
    asked: Asked,
    difficulty: Option<i32>,
    target: Option<&str>,
) -> Result<Reply> {
    let name = Phrase::new(name, "An aspect")?;
    let rating = rating::read(table, &actor, Some(ActionKind::Advantage), asked)?;
    let scene = table.board()?.scene;
    let zone = scene
        .zones
        .iter()
        .find(|zone| target.is_some_and(|typed| zone.name.is(typed)));
    let bearer = target
        .filter(|_| zone.is_none())
        .map(|typed| table.target(typed, &PAGE))
        .transpose()?;
    let on = match (zone, &bearer) {
        (Some(zone), _) => Bearer::Zone(zone.name.clone()),
        (_, Some(bearer)) => Bearer::Character(bearer.id),
        _ => Bearer::Scene,
    };
    // Only its own player can put an aspect on a friend without their having a say.
    let resists = |bearer: &&Character| {
        bearer.player != actor.player || scene.side_of(bearer) != scene.side_of(&actor)
    };
    let against = match (difficulty, bearer.as_ref().filter(resists)) {
        (None, Some(defender)) => {
            let skill = rating.skill.as_ref().map(|skill| &skill.name);
            Opposition::by(defender.id, vec![usual_defence(skill)])
        }
        (difficulty, asked) => Opposition {
            who: asked.map(|bearer| bearer.id),
            ..Opposition::of(difficulty.unwrap_or(PASSIVE_DIFFICULTY))
        },
    };
    let id = actor.id;
    let cast = [actor].into_iter().chain(bearer).collect();
    open(table, cast, |play| {
        let goal = Goal::Advantage(Advantage::named(name, on, play.sheets)?);
        Action::start(id, rating, goal, vec![against], play)
    })
}

async fn aspects(ctx: Context<'_>, partial: &str) -> Suggestions {
    suggest(ctx, |table| {
        let scene = table.sheets_of(Vec::new())?.scene;
        Ok(matching(
            partial,
            scene.visible_aspects().map(|aspect| &aspect.name),
        ))
    })
}

/// Overcome something as your action; style gives a boost
#[poise::command(slash_command)]
pub async fn overcome(
    ctx: Context<'_>,
    #[description = "The skill"]
    #[autocomplete = "skills"]
    skill: String,
    #[description = "The difficulty"]
    #[min = -20]
    #[max = 40]
    vs: i32,
    #[description = "Anything more to add"]
    #[min = -20]
    #[max = 20]
    bonus: Option<i32>,
    #[description = "Those who help, at +1 each"]
    #[autocomplete = "complete::targets"]
    helpers: Option<String>,
    #[description = "Who acts, if not you"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let actor = actor(table, character.as_deref())?;
        let asked = Asked {
            skill: Some(&skill),
            bonus,
            helpers: helpers.as_deref(),
        };
        let rating = rating::read(table, &actor, Some(ActionKind::Overcome), asked)?;
        let id = actor.id;
        open(table, vec![actor], |play| {
            Action::start(id, rating, Goal::Overcome, vec![Opposition::of(vs)], play)
        })
    })
    .await
}

/// Roll to start a consequence mending
#[poise::command(slash_command)]
pub async fn treat(
    ctx: Context<'_>,
    #[description = "The skill, such as Lore or Empathy"]
    #[autocomplete = "skills"]
    skill: String,
    #[description = "Whose consequence, if not your own"]
    #[autocomplete = "complete::target"]
    target: Option<String>,
    #[description = "Which, if not their lightest that is untreated"] consequence: Option<String>,
    #[description = "What it becomes, such as: Arm in a sling"] rename: Option<String>,
    #[description = "Who acts, if not you"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let healer = actor(table, character.as_deref())?;
        let patient = match &target {
            Some(typed) => table.recipient(typed, &PAGE)?,
            None => healer.clone(),
        };
        if patient.is_npc() {
            table.require_gm("roll to treat an NPC, whose consequences are private")?;
        }
        let held = patient.fate().harm.consequences.iter();
        let held = held
            .sorted_by_key(|one| (one.mending.is_some(), one.severity))
            .collect_vec();
        let consequence = match (&consequence, held.first()) {
            (_, None) => refuse!("{} has no consequence to treat.", patient.name),
            (None, Some(lightest)) => *lightest,
            (Some(typed), _) => match held.iter().filter(|one| one.name.is(typed)).exactly_one() {
                Ok(only) => *only,
                Err(_) => pick(
                    "consequence",
                    typed,
                    held.iter().map(|one| (one.label(), *one)),
                )?,
            },
        };
        let treatment = Treatment {
            patient: patient.id,
            consequence: consequence.clone(),
            new_name: Phrase::optional(rename.as_deref(), "The new name")?,
        };
        let asked = Asked {
            skill: Some(&skill),
            ..Asked::default()
        };
        let rating = rating::read(table, &healer, Some(ActionKind::Overcome), asked)?;
        let id = healer.id;
        open(table, vec![healer, patient], |play| {
            treatment.attempt(id, rating, play)
        })
    })
    .await
}
