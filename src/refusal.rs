//! Saying no to a request.

/// Why a request was turned down, and the way out, in words for the person who made it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

/// Builds a [`Refusal`] as `format!` builds a string.
#[macro_export]
macro_rules! refusal {
    ($($message:tt)*) => { $crate::refusal::Refusal(format!($($message)*)) };
}

/// Returns a [`Refusal`] from the enclosing function.
#[macro_export]
macro_rules! refuse {
    ($($message:tt)*) => { return Err($crate::refusal!($($message)*).into()) };
}
