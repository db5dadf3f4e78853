//! What happens to a scene or its conflict in one step.

use thrum::rules::common::{Aspect, Bearer, ConflictKind, Zone};
use thrum::rules::fate::Payout;

use super::advantage::invokes;
use crate::shared::fate;
use crate::shared::prelude::*;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SceneEvent {
    AspectPlaced(Aspect),
    Entered {
        characters: Vec<CharacterId>,
        aspects: Vec<Phrase>,
    },
    /// How many entrances are now waiting.
    InTheWings(usize),
    ZonesLaidOut(Vec<Zone>),
    Removed(Phrase),
    SetOff(Aspect),
    Saved {
        name: Name,
        was_there: bool,
    },
    Discarded(Name),
    Began(ConflictKind),
    Passed(CharacterId),
    Moved {
        mover: CharacterId,
        zone: Name,
    },
    FullDefence(CharacterId),
    Conceded {
        conceder: CharacterId,
        points: i32,
    },
    Ended(Vec<Payout>),
}

impl SceneEvent {
    pub fn entered(actors: &[Actor], aspects: Vec<Phrase>) -> Self {
        let characters = actors.iter().map(|actor| actor.id).collect();
        Self::Entered {
            characters,
            aspects,
        }
    }
}

impl Event for SceneEvent {
    const KIND: &'static str = "scene";

    fn recap(&self, view: &View) -> Recap {
        match self {
            Self::Entered { characters, .. } if !characters.is_empty() => {
                Recap::Outcome(format!("Enter {}", view.names(characters.iter().copied())))
            }
            Self::SetOff(_) | Self::Began(_) | Self::Conceded { .. } | Self::Ended(_) => {
                Recap::Outcome(self.tell(view).headline())
            }
            _ => Recap::Nothing,
        }
    }

    fn tell(&self, view: &View) -> Reply {
        match self {
            Self::AspectPlaced(aspect) => placed(aspect, view),
            Self::SetOff(aspect) => Reply::new(format!("{} goes off", aspect.name))
                .lines(aspect.magic.iter().flat_map(|magic| &magic.note)),
            Self::Entered {
                characters,
                aspects,
            } => Reply::new("Now in the scene")
                .line(view.names(characters.iter().copied()))
                .lines(aspects.iter().map(|name| format!("**{name}**"))),
            Self::InTheWings(count) => {
                Reply::new(format!("{} in the wings", counted(*count, "entrance")))
                    .line("`/scene reveal` brings them on. **GM's view** on the board lists them.")
            }
            Self::ZonesLaidOut(zones) if zones.is_empty() => Reply::new("The scene has no zones"),
            Self::ZonesLaidOut(zones) => {
                Reply::new("Zones").line(zones.iter().map(zone).join(" › "))
            }
            Self::Removed(name) => Reply::new(format!("{name} leaves the scene")),
            Self::Saved { name, was_there } => Reply::new(format!("Saved as {name}"))
                .line_if(*was_there, "It replaces the one that had that name.")
                .line("`/scene load` adds it to any scene."),
            Self::Discarded(name) => Reply::new(format!("The saved scene {name} is deleted")),
            Self::Began(kind) => Reply::new(format!("{kind} conflict begins")),
            Self::Passed(id) => Reply::new(format!("{} passes the turn", view.name(*id))),
            Self::Moved { mover, zone } => {
                Reply::new(format!("{} moves to {zone}", view.name(*mover)))
            }
            Self::FullDefence(id) => Reply::new(format!("{} is in full defence", view.name(*id)))
                .line("+2 on every defence, until their next turn."),
            Self::Conceded { conceder, points } => {
                Reply::new(format!("{} concedes", view.name(*conceder))).line(format!(
                    "That pays {} when the conflict ends.",
                    counted(*points, "Fate point")
                ))
            }
            Self::Ended(payouts) => Reply::new("The conflict ends")
                .lines(payouts.iter().map(|payout| fate::payout(payout, view)))
                .line("Stress clears. Aspects stay until `/gm scene`."),
        }
    }
}

/// `Roof (obstacle 2)`.
pub fn zone(zone: &Zone) -> String {
    match zone.obstacle.get() {
        0 => zone.name.to_string(),
        obstacle => format!("{} (obstacle {obstacle})", zone.name),
    }
}

fn placed(aspect: &Aspect, view: &View) -> Reply {
    let bearer = match &aspect.on {
        Bearer::Scene => "The scene".into(),
        Bearer::Zone(zone) => zone.to_string(),
        Bearer::Character(id) => view.name(*id).to_string(),
    };
    Reply::new(&aspect.name)
        .by(
            bearer,
            if aspect.is_hidden {
                "Hidden aspect"
            } else {
                "Aspect"
            },
        )
        .line(invokes(aspect))
}
