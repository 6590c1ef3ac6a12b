//! The page's files, which are built into the program.

use axum::{
    Router,
    http::header::CONTENT_TYPE,
    routing::{MethodRouter, get},
};

struct File {
    /// Under `page/`, and so in the address.
    path: &'static str,
    content: &'static str,
}

macro_rules! files {
    ($($path:literal,)*) => {
        &[$(File { path: $path, content: include_str!(concat!("../page/", $path)) },)*]
    };
}

const INDEX: File = File {
    path: "index.html",
    content: include_str!("../page/index.html"),
};

/// All that the index loads. A browser test fails if a file of the page is missing here.
const FILES: &[File] = files![
    "duck.svg",
    "home.js",
    "main.js",
    "memory.js",
    "refusal.js",
    "rules.js",
    "transport.js",
    "felt/advice.js",
    "felt/board.js",
    "felt/hand.js",
    "felt/hint.js",
    "felt/objective.js",
    "felt/panel.js",
    "felt/sight.js",
    "real/companion.js",
    "real/deal-form.js",
    "real/finished.js",
    "real/screen.js",
    "review/chart.js",
    "review/findings.js",
    "review/past-games.js",
    "review/record-file.js",
    "review/stepper.js",
    "review/story.js",
    "styles/base.css",
    "styles/cards.css",
    "styles/felt.css",
    "styles/panel.css",
    "styles/review.css",
    "styles/screens.css",
    "table/chat.js",
    "table/ending.js",
    "table/game.js",
    "table/invitation.js",
    "table/menu.js",
    "table/new-game.js",
    "table/offer.js",
    "table/opening.js",
    "table/pacer.js",
    "table/players.js",
    "table/score.js",
    "table/screen.js",
    "table/seat-form.js",
    "table/session.js",
    "table/turn.js",
    "table/waiting-room.js",
    "talk/bluffs.js",
    "talk/builder.js",
    "talk/claims.js",
    "talk/remarks.js",
    "ui/cards.js",
    "ui/dialog.js",
    "ui/dom.js",
    "ui/forms.js",
    "ui/hand-editor.js",
    "ui/keys.js",
    "ui/notice.js",
    "ui/taps.js",
    "ui/words.js",
];

pub(crate) fn routes() -> Router {
    let mut router = Router::new().route("/", serve(&INDEX));
    for file in FILES {
        router = router.route(&format!("/{}", file.path), serve(file));
    }
    router
}

fn serve(file: &File) -> MethodRouter {
    let media_type = match file.path.rsplit('.').next() {
        Some("html") => "text/html",
        Some("css") => "text/css",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript",
    };
    let content_type = format!("{media_type}; charset=utf-8");
    get(([(CONTENT_TYPE, content_type)], file.content))
}
