//! The page's files, which are built into the program.

use axum::{
    Router,
    http::header::CONTENT_TYPE,
    routing::{MethodRouter, get},
};

pub(crate) fn routes() -> Router {
    Router::new()
        .route("/", file("text/html", include_str!("../page/index.html")))
        .route(
            "/table.css",
            file("text/css", include_str!("../page/table.css")),
        )
        .route("/main.js", script(include_str!("../page/main.js")))
        .route("/advice.js", script(include_str!("../page/advice.js")))
        .route("/api.js", script(include_str!("../page/api.js")))
        .route("/chart.js", script(include_str!("../page/chart.js")))
        .route("/dom.js", script(include_str!("../page/dom.js")))
        .route("/felt.js", script(include_str!("../page/felt.js")))
        .route("/reveal.js", script(include_str!("../page/reveal.js")))
        .route("/words.js", script(include_str!("../page/words.js")))
}

fn script(content: &'static str) -> MethodRouter {
    file("text/javascript", content)
}

fn file(media_type: &str, content: &'static str) -> MethodRouter {
    let content_type = format!("{media_type}; charset=utf-8");
    get(([(CONTENT_TYPE, content_type)], content))
}
