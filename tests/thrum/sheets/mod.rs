//! A Fate character's whole life: being made or brought in, changing, and being looked back on.

mod advancing;
mod bringing;
mod looking_back;
mod making;
