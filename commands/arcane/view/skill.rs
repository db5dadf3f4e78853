//! What each Arcane Skill does with no Secret.

use thrum::rules::arcane::Skill;

pub fn does(skill: Skill) -> &'static str {
    match skill {
        Skill::Creation => "Makes two handfuls of fire, air, earth or water.",
        Skill::Destruction => "Deals its Success Level in damage. You say what that looks like.",
        Skill::Apportation => {
            "Floats something that one hand could lift. It starts in your hand, and moves slowly."
        }
        Skill::Divination => "Senses the magic on whatever you touch.",
        Skill::Enchantment => "Forces your will on someone. They know that you are doing it.",
        Skill::Transformation => "Moves its Success Level in points from one skill to another.",
    }
}
