//! Scenes that a GM has saved, to bring out in one step. One with only extras is a stat block.

use thrum::bounded::{List, Within};
use thrum::rules::common::{
    Aspect, AspectKind, Bearer, Entrance, Entrant, MOST_ASPECTS, MOST_MEMBERS, Scene, Sheets, Side,
    Zone,
};
use thrum::text::pick_exactly;

use super::scene::{bring_on, keep_in_wings};
use super::view::events::SceneEvent;
use crate::shared::prelude::*;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedScene {
    name: Name,
    zones: List<Zone, 12>,
    aspects: List<Aspect, MOST_ASPECTS>,
    entrances: List<Entrance, MOST_MEMBERS>,
}

impl Record for SavedScene {
    const KIND: &'static str = "saved-scene";
    type Id = Name;

    fn id(&self) -> Name {
        self.name.clone()
    }
}

impl Collected for SavedScene {
    const MOST: usize = 100;

    fn restore(&self, table: &mut Table) -> Result<()> {
        let scene = Scene {
            zones: self.zones.clone(),
            wings: self.entrances.clone(),
            ..Scene::default()
        };
        scene.check()?;
        Ok(table.tx.put(self)?)
    }
}

impl SavedScene {
    /// The players' characters are left out, and so are magic and the aspects that lie on any
    /// character.
    fn of(name: Name, board: &Sheets) -> Result<Self> {
        let scene = &board.scene;
        let mut entrances = Vec::new();
        for id in scene.present() {
            let character = &board[id];
            let who = match character.kind {
                CharacterKind::Pc | CharacterKind::WalkOn => continue,
                CharacterKind::Npc => Entrant::Character(id),
                CharacterKind::Extra => {
                    let mut unhurt = character.clone();
                    unhurt.fate_mut().harm = Default::default();
                    Entrant::Extras {
                        name: unhurt.name,
                        count: Within::clamped(1),
                        pages: unhurt.pages.into(),
                    }
                }
            };
            let member = &scene.members[&id];
            entrances.push(Entrance {
                who,
                zone: member.zone.clone(),
                side: Some(member.side),
            });
        }
        entrances.extend(scene.wings.iter().cloned());
        let is_kept = |aspect: &&Aspect| {
            let is_on_someone = matches!(aspect.on, Bearer::Character(_));
            aspect.kind == AspectKind::Situation && aspect.magic.is_none() && !is_on_someone
        };
        Ok(Self {
            name,
            zones: scene.zones.clone(),
            aspects: List::new(
                scene.aspects.iter().filter(is_kept).cloned().collect(),
                "aspects",
            )?,
            entrances: List::new(entrances, "characters in a saved scene")?,
        })
    }

    /// Adds its zones and aspects to a scene. Gives the names of the aspects that can be seen.
    fn set_stage(&self, scene: &mut Scene, is_hidden: bool) -> Result<Vec<Phrase>> {
        if !self.zones.is_empty() {
            scene.zones = self.zones.clone();
        }
        let mut visible = Vec::new();
        for saved in &self.aspects {
            if scene.aspects.iter().any(|known| known.is(saved)) {
                continue;
            }
            scene.require_room_for(saved)?;
            let aspect = Aspect {
                is_hidden: is_hidden || saved.is_hidden,
                ..saved.clone()
            };
            if !aspect.is_hidden {
                visible.push(aspect.name.clone());
            }
            scene.grant(aspect, Side::Players, 0);
        }
        Ok(visible)
    }
}

/// Save this scene's zones, aspects, NPCs and extras, hidden ones included
#[poise::command(slash_command)]
pub async fn save(ctx: Context<'_>, #[description = "What to call it"] name: String) -> Answered {
    act(ctx, |table| {
        table.require_gm("save a scene")?;
        let saved = SavedScene::of(Name::new(&name, "The name")?, &table.board()?)?;
        let was_there = table.tx.get::<SavedScene>(saved.id())?.is_some();
        if saved.zones.is_empty() && saved.aspects.is_empty() && saved.entrances.is_empty() {
            refuse!("This scene has nothing to save. `/scene add` and `/scene aspect` fill it.");
        }
        if !was_there && table.tx.count::<SavedScene>() >= SavedScene::MOST {
            refuse!(
                "The limit is {} saved scenes. `/scene discard` removes one.",
                SavedScene::MOST
            );
        }
        table.tx.put(&saved)?;
        table.announce_privately(
            SceneEvent::Saved {
                name: saved.name,
                was_there,
            },
            &[],
        )
    })
    .await
}

/// Add a saved scene, or a saved group of extras, to this one
#[poise::command(slash_command)]
pub async fn load(
    ctx: Context<'_>,
    #[description = "The saved scene"]
    #[autocomplete = "names"]
    name: String,
    #[description = "Keep its characters and aspects hidden until you reveal them"] hidden: Option<
        bool,
    >,
) -> Answered {
    act(ctx, |table| {
        table.require_gm("load a scene")?;
        let saved = pick("saved scene", &name, by_name(table)?)?;
        let is_hidden = hidden == Some(true);
        let aspects =
            table.change_board(|_, board| saved.set_stage(&mut board.scene, is_hidden))?;
        if is_hidden {
            return keep_in_wings(table, saved.entrances.to_vec());
        }
        let entered =
            table.change_board(|table, board| bring_on(table, &saved.entrances, board))?;
        table.announce(SceneEvent::entered(&entered, aspects), &entered)?;
        table.post_board()
    })
    .await
}

/// Delete a saved scene
#[poise::command(slash_command)]
pub async fn discard(
    ctx: Context<'_>,
    #[description = "Its whole name"]
    #[autocomplete = "names"]
    name: String,
) -> Answered {
    act(ctx, |table| {
        table.require_gm("delete a saved scene")?;
        let saved = pick_exactly("saved scene", &name, by_name(table)?)?;
        table.tx.delete::<SavedScene>(saved.id())?;
        table.announce_privately(SceneEvent::Discarded(saved.name), &[])
    })
    .await
}

fn by_name(table: &Table) -> Result<Vec<(Name, SavedScene)>> {
    let all = table.tx.all::<SavedScene>()?.into_iter();
    Ok(all.map(|saved| (saved.id(), saved)).collect())
}

async fn names(ctx: Context<'_>, partial: &str) -> Suggestions {
    suggest(ctx, |table| {
        table.require_gm("load a scene")?;
        Ok(matching(
            partial,
            by_name(table)?.into_iter().map(|(name, _)| name),
        ))
    })
}
