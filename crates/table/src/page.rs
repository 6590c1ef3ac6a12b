//! The page's files, which are built into the program.

use axum::{
    http::{Uri, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use include_dir::{Dir, include_dir};

use crate::reply::no_such_page;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

pub(crate) async fn file(address: Uri) -> Response {
    let path = match address.path().trim_start_matches('/') {
        "" => "index.html",
        path => path,
    };
    let Some(file) = PAGE.get_file(path) else {
        return no_such_page().await.into_response();
    };
    let media_type = match path.rsplit('.').next() {
        Some("html") => "text/html",
        Some("css") => "text/css",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript",
    };
    let content_type = format!("{media_type}; charset=utf-8");
    ([(CONTENT_TYPE, content_type)], file.contents()).into_response()
}
