//! A study's findings as one page of HTML.

use zugzwang_env::Vocabulary;

use crate::{
    Findings,
    findings::FinishedSection,
    glossary::Glossary,
    html::{self, escape, grouped, prose},
};

const INTRODUCTION: &str = "Four players race to shed their cards before a face-down pile, the Duck, runs out and \
    everyone loses. Each starts out playing to win, and may secretly switch to another objective: to help another \
    player win, or to side with the Duck. A player who sides with it is a Duck-sider, and a payoff is what a player is \
    paid at the end.";

pub(crate) fn page(findings: &Findings) -> String {
    let heading = format!("The metagame of {}", escape(&findings.agent));
    let mut page = html::head("Zugzwang study", &heading);
    page += &format!("<p>{INTRODUCTION}</p>\n");
    page += &settings(findings);
    for warning in &findings.warnings {
        page += &note(&format!("Note: {warning}."));
    }
    if !findings.unfinished.is_empty() {
        let names: Vec<&str> = findings
            .unfinished
            .iter()
            .map(|section| section.name)
            .collect();
        page += &note(&format!(
            "This study is not finished. It has yet to measure: {}.",
            names.join(", ")
        ));
    }
    page += &summary(findings);
    let mut glossary = Glossary::default();
    for section in &findings.finished {
        page += &section_with_figures(section, &mut glossary);
    }
    page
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
fn summary(findings: &Findings) -> String {
    let mut items = String::new();
    for FinishedSection {
        section,
        conclusion,
        ..
    } in &findings.finished
    {
        let answer = prose(&conclusion.answer);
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
        "<h2 id=section-{}>{}</h2>\n<p class=finding><strong>{}</strong> {}</p>\n",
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
