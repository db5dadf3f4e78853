//! Incantation: the part of `/song` where a chanter composes songs and spends shifts on them.

mod chanting;
mod fragile;
mod landing;
mod repertoire;
mod start;

use crate::prelude::*;
use crate::trial::Warning;

pub fn feature() -> Feature {
    Feature {
        commands: vec![group(
            "song",
            crate::song::DESCRIPTION,
            vec![
                repertoire::compose(),
                start::chant(),
                fragile::aspect(),
                repertoire::repertoire(),
                repertoire::forget(),
            ],
        )],
        cards: vec![
            CardKind::of::<chanting::Chanting>(),
            CardKind::of::<fragile::Fragile>(),
            CardKind::of::<Warning<start::Plan>>(),
            CardKind::of::<Warning<fragile::Attempt>>(),
        ],
        topic: Some(Topic {
            name: "Incantation",
            summary: "songs that Harm, Help and Hinder",
            page: include_str!("help.md"),
        }),
        sheet: Some(repertoire::sheet),
        ..Feature::default()
    }
}
