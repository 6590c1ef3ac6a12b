//! A study's findings as one page of HTML.

use zugzwang_env::Vocabulary;

use crate::{
    findings::{Findings, FinishedSection},
    glossary::Glossary,
    html::{self, escape, grouped, prose},
    section::Section,
    sections::SECTIONS,
};

const INTRODUCTION: &str = "Four players race to shed their cards before a face-down pile, the Duck, runs out and \
    everyone loses. Each starts out playing to win, and may secretly switch to another objective: to help another \
    player win, or to side with the Duck. A player who sides with it is a Duck-sider, and a payoff is what a player is \
    paid at the end.";

/// What each section of a page starts with, before its name. Users' text cannot hold it, being escaped.
const CHAPTER_START: &str = "<h2 id=section-";

/// One section as a page shows it.
#[derive(Clone)]
pub(crate) struct Chapter {
    pub section: &'static Section,
    html: String,
}

/// The sections of `page`, if it is the report of a study with this `identity`.
pub(crate) fn chapters_of(page: &str, identity: &str) -> Option<Vec<Chapter>> {
    let mut parts = page.split(CHAPTER_START);
    if !parts.next()?.contains(&identity_mark(identity)) {
        return None;
    }
    let chapter = |part: &str| {
        let (name, _) = part.split_once('>')?;
        Some(Chapter {
            section: SECTIONS.iter().find(|section| section.name == name)?,
            html: format!("{CHAPTER_START}{part}"),
        })
    };
    parts.map(chapter).collect()
}

fn identity_mark(identity: &str) -> String {
    format!("<p hidden>{}</p>\n", escape(identity))
}

impl Findings {
    /// The report: one page that needs no other file.
    pub fn to_html(&self) -> String {
        page(self, &[])
    }
}

/// The report of `findings`, with those of the `kept` sections that it has not measured again.
pub(crate) fn page(findings: &Findings, kept: &[Chapter]) -> String {
    let chapters = chapters(findings, kept);
    let heading = format!("The metagame of {}", escape(&findings.agent));
    let mut page = html::head("Zugzwang study", &heading);
    page += &identity_mark(&findings.identity);
    page += &format!("<p>{INTRODUCTION}</p>\n");
    page += &settings(findings);
    for warning in &findings.warnings {
        page += &note(&format!("Note: {warning}."));
    }
    let mut missing: Vec<&str> = findings
        .unfinished
        .iter()
        .map(|section| section.name)
        .collect();
    missing.retain(|name| chapters.iter().all(|chapter| chapter.section.name != *name));
    if !missing.is_empty() {
        page += &note(&format!(
            "This study is not finished. It has yet to measure: {}.",
            missing.join(", ")
        ));
    }
    page += &summary(&chapters);
    page.extend(chapters.into_iter().map(|chapter| chapter.html));
    page
}

/// In the order of the sections.
fn chapters(findings: &Findings, kept: &[Chapter]) -> Vec<Chapter> {
    let mut glossary = Glossary::default();
    let mut chapters = Vec::new();
    for section in &SECTIONS {
        let is_this = |other: &Section| other.name == section.name;
        if let Some(finished) = findings
            .finished
            .iter()
            .find(|finished| is_this(finished.section))
        {
            let html = section_with_figures(finished, &mut glossary);
            chapters.push(Chapter { section, html });
        } else if let Some(chapter) = kept.iter().find(|chapter| is_this(chapter.section)) {
            glossary.note_those_explained_in(&chapter.html);
            chapters.push(chapter.clone());
        }
    }
    chapters
}

/// What it takes to read the figures, and to make them again.
fn settings(findings: &Findings) -> String {
    let mut text = format!(
        "This study is on seed {}, with a size of {} games, and the payoff rule is `{}`.",
        findings.seed.number(),
        grouped(findings.games),
        findings.payoff
    );
    if findings.vocabulary != Vocabulary::V1 {
        text += &format!(
            " The table speaks vocabulary {}, in which a player may tell its cards, truly or not.",
            findings.vocabulary
        );
    }
    text += " Players that differ take each seat in turn on each deal. Whiskers, ± and square brackets are 95% intervals: they allow for luck \
             at the table, not for luck in training. A result is clear if it lies beyond its interval, and by luck \
             alone about one in twenty does.";
    format!("<p>{}</p>\n", prose(&text))
}

fn note(text: &str) -> String {
    format!("<p class=note>{}</p>\n", prose(text))
}

/// Each section's answer, under a link to it.
fn summary(chapters: &[Chapter]) -> String {
    let mut items = String::new();
    for Chapter { section, html } in chapters {
        let (_, from_answer) = html.split_once("<strong>").unwrap_or_default();
        let (answer, _) = from_answer.split_once("</strong>").unwrap_or_default();
        items += &format!(
            "<li><a href=#section-{}>{}</a><br>{answer}\n",
            section.name, section.title
        );
    }
    format!("<nav><h2>Summary and contents</h2><ol>{items}</ol></nav>\n")
}

fn section_with_figures(finished: &FinishedSection, glossary: &mut Glossary) -> String {
    let FinishedSection {
        section,
        conclusion,
        figures,
    } = finished;
    let mut html = format!(
        "{CHAPTER_START}{}>{}</h2>\n<p class=finding><strong>{}</strong> {}</p>\n",
        section.name,
        section.title,
        prose(&conclusion.answer),
        prose(&conclusion.detail)
    );

    let mut words = format!(
        "{} {} {}",
        section.title, conclusion.answer, conclusion.detail
    );
    for figure in figures {
        words += &format!(" {}", figure.words());
    }
    let mut definitions = String::new();
    for term in glossary.new_terms_in(&words) {
        definitions += &format!(
            "<div><dt>{}:</dt> <dd>{}</dd></div>",
            term.name,
            prose(term.meaning)
        );
    }
    if !definitions.is_empty() {
        html += &format!("<dl>{definitions}</dl>\n");
    }

    for figure in figures {
        html += &html::figure(figure, &format!("The numbers, as in {}.csv", figure.name));
    }
    html
}
