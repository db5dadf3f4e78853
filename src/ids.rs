//! The numbers that name things. They are written as strings, because JSON tools round numbers
//! this large.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Reads a number that is written as a string.
struct Digits;

impl de::Visitor<'_> for Digits {
    type Value = u64;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: de::Error>(self, digits: &str) -> Result<u64, E> {
        digits.parse().map_err(E::custom)
    }
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u64);

        impl From<u64> for $name {
            fn from(id: u64) -> Self {
                Self(id)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str(Digits).map(Self)
            }
        }
    )*};
}

ids! {
    /// A guild, or a DM: whatever keeps its own characters.
    TableId;
    /// A Discord channel or thread.
    ChannelId;
    /// A Discord user.
    PersonId;
    /// A character or an extra.
    CharacterId;
    /// A card, which is a message that waits on people.
    CardId;
    /// Any other record that has no natural key.
    RecordId;
}

impl PersonId {
    /// Shows as the person's name. It pings only if the reply asks for that.
    pub fn mention(self) -> String {
        format!("<@{self}>")
    }
}
