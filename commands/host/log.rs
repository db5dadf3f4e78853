//! The process's own log, on standard error.

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::{Layer, SubscriberExt};
use tracing_subscriber::util::SubscriberInitExt;

/// Starts the log. Only Thrum's own lines are printed, since a library's may quote what somebody
/// wrote.
pub fn start(level: Level) {
    let printed = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .with_target(false)
        .with_filter(Targets::new().with_target("thrum", level));
    tracing_subscriber::registry().with(printed).init();

    // sled panics on some damage, which the store catches and mends.
    let print = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !panic
            .location()
            .is_some_and(|place| place.file().contains("sled-"))
        {
            print(panic);
        }
    }));
}
