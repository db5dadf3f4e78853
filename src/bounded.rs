//! Numbers and lists that carry their limits in their type, so that typed and imported values meet
//! the same check.

use std::fmt;
use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::refusal::Refusal;
use crate::refuse;

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub struct Within<const MIN: i32, const MAX: i32>(i32);

impl<const MIN: i32, const MAX: i32> Within<MIN, MAX> {
    /// The least that it can be.
    pub const MIN: i32 = MIN;
    /// The most that it can be.
    pub const MAX: i32 = MAX;

    /// `what` names the number in the refusal.
    pub fn new(value: i32, what: impl fmt::Display) -> Result<Self, Refusal> {
        if !(MIN..=MAX).contains(&value) {
            refuse!("{what} must be from {MIN} to {MAX}, not {value}.");
        }
        Ok(Self(value))
    }

    /// `value`, or the bound nearest to it.
    pub fn clamped(value: i32) -> Self {
        Self(value.clamp(MIN, MAX))
    }

    /// The number.
    pub fn get(self) -> i32 {
        self.0
    }
}

/// Zero, or the bound nearest to it.
impl<const MIN: i32, const MAX: i32> Default for Within<MIN, MAX> {
    fn default() -> Self {
        Self::clamped(0)
    }
}

impl<const MIN: i32, const MAX: i32> fmt::Display for Within<MIN, MAX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<'de, const MIN: i32, const MAX: i32> Deserialize<'de> for Within<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(i32::deserialize(deserializer)?, "This number").map_err(de::Error::custom)
    }
}

/// At most `MAX` items.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(transparent)]
pub struct List<T, const MAX: usize>(Vec<T>);

impl<T, const MAX: usize> List<T, MAX> {
    /// The most items that it can hold.
    pub const MAX: usize = MAX;

    /// `what` is the plural that names the items in the refusal.
    pub fn new(items: Vec<T>, what: &str) -> Result<Self, Refusal> {
        if items.len() > MAX {
            refuse!("The limit is {MAX} {what}, and this has {}.", items.len());
        }
        Ok(Self(items))
    }

    /// Adds an item, or refuses if the list is full.
    pub fn push(&mut self, item: T, what: &str) -> Result<(), Refusal> {
        if self.0.len() >= MAX {
            refuse!("The limit is {MAX} {what}. Remove one first.");
        }
        self.0.push(item);
        Ok(())
    }

    /// Replaces the item that `same` picks out, or else adds this one.
    pub fn put(
        &mut self,
        item: T,
        same: impl Fn(&T, &T) -> bool,
        what: &str,
    ) -> Result<(), Refusal> {
        match self.0.iter_mut().find(|held| same(held, &item)) {
            Some(held) => *held = item,
            None => self.push(item, what)?,
        }
        Ok(())
    }

    /// Adds an item, making room by dropping the oldest.
    pub fn push_out(&mut self, item: T) {
        if self.0.len() >= MAX {
            self.0.remove(0);
        }
        self.0.push(item);
    }

    /// Drops the items that `keep` does not pick out.
    pub fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.0.retain(keep);
    }

    /// Removes and returns the items that `wanted` picks out. It may change the others.
    pub fn take_where(&mut self, wanted: impl FnMut(&mut T) -> bool) -> Vec<T> {
        self.0.extract_if(.., wanted).collect()
    }

    /// Takes out the item at `index`.
    pub fn remove(&mut self, index: usize) -> T {
        self.0.remove(index)
    }

    /// Drops every item.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Whether it has no items.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T, const MAX: usize> Default for List<T, MAX> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, const MAX: usize> Deref for List<T, MAX> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T, const MAX: usize> DerefMut for List<T, MAX> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<'a, T, const MAX: usize> IntoIterator for &'a List<T, MAX> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl<'de, T: Deserialize<'de>, const MAX: usize> Deserialize<'de> for List<T, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(Vec::new()))
    }
}

/// Items past the limit are only counted, so refusing a long list takes little memory.
impl<'de, T: Deserialize<'de>, const MAX: usize> de::Visitor<'de> for List<T, MAX> {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<S: de::SeqAccess<'de>>(mut self, mut items: S) -> Result<Self, S::Error> {
        while self.0.len() < MAX {
            match items.next_element()? {
                Some(item) => self.0.push(item),
                None => return Ok(self),
            }
        }
        let mut count = MAX;
        while let Some(de::IgnoredAny) = items.next_element()? {
            count += 1;
        }
        if count > MAX {
            return Err(de::Error::custom(format!(
                "The limit is {MAX} entries, and this has {count}."
            )));
        }
        Ok(self)
    }
}

/// For `skip_serializing_if`, which keeps records and exports to what was set.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
