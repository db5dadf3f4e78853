//! Magic with no book: looking it up, building it by tapping, and seeing it land.

mod building;
mod hiding;
mod landing;
mod looking_up;

/// Ana's Tor, and then Bo's Vex, who is left as the one who acts.
const TOR_AND_VEX: &str = "
    :as Ana
    /character create name:Tor arcane:Melee 5, Resist 2, Vigor 3, Grit 2
    :as Bo
    /character create name:Vex preset:Sorcerer
";

/// The same, with Vex as a Shaper.
const TOR_AND_A_SHAPER: &str = "
    :as Ana
    /character create name:Tor arcane:Melee 5, Lore 2, Resist 2, Vigor 3, Charm 3
    :as Bo
    /character create name:Vex preset:Shaper arcane:Grit 20, Charm 9
";
