//! A study's findings as one page of HTML.

use std::collections::HashMap;

use crate::{
    chart::escape,
    figure::Figure,
    glossary::definitions,
    html::{self, prose},
    section::{Conclusion, Section},
    sections::SECTIONS,
};

const INTRODUCTION: &str = "Four players race to shed their cards before a face-down pile, the Duck, runs out and \
    everyone loses. Each starts out playing to win, and may secretly switch to another objective: to help another \
    player win, or to side with the Duck. A player who sides with it is a Duck-sider, and a payoff is what a player is \
    paid at the end.";
const ON_ONE_AGENT: &str = "Whiskers, ± and square brackets are 95% intervals: they allow for luck at the table, not for \
    luck in training.";
const ON_SEEDS: &str = "Each plays all of those games, on deals of its own, and a value is their mean. In a chart, a whisker \
    is the 95% interval of luck at the table, and rings are the seeds. The tables add their spread: their standard \
    deviation, without that luck. In a sentence, ± and square brackets are 95% intervals that allow for both.";
const ON_CLEAR: &str =
    "A result is clear if it lies beyond its interval, and by luck alone about one in twenty does.";

/// What each section of a page starts with, before its name. Users' text cannot hold it, being escaped.
const CHAPTER_START: &str = "<h2 id=section-";

/// A page that needs no other file, and that sections are added to.
pub(crate) struct Report {
    pub agent: String,
    /// How many runs stand for it.
    pub seeds: usize,
    /// The same for two studies exactly if their sections may stand in one report.
    pub identity: String,
    /// What it takes to make the figures again.
    pub settings: String,
    /// What a reader must know before trusting them.
    pub warnings: Vec<String>,
    /// The sections that were asked for.
    pub wanted: Vec<&'static Section>,
    /// The HTML of each section that it has, by name.
    pub chapters: HashMap<String, String>,
}

impl Report {
    /// Takes over the sections of `page` if that is a report with the same identity, and says whether it is.
    pub(crate) fn go_on_from(&mut self, page: &str) -> bool {
        let mut parts = page.split(CHAPTER_START);
        let is_same = parts
            .next()
            .is_some_and(|top| top.contains(&self.identity_mark()));
        for part in parts.filter(|_| is_same) {
            let (name, _) = part.split_once('>').unwrap_or_default();
            self.chapters
                .insert(name.into(), format!("{CHAPTER_START}{part}"));
        }
        is_same
    }

    /// Adds `section`, in the place of any earlier measurement of it.
    pub(crate) fn add(&mut self, section: &Section, figures: &[Figure]) {
        let Section { name, title, .. } = *section;
        let too_few = Conclusion::brief("There were too few games to say.");
        let Conclusion { answer, detail } = (section.conclude)(figures).unwrap_or(too_few);
        let mut words = format!("{title} {answer} {detail} ");
        words.extend(figures.iter().map(|figure| figure.words() + " "));
        let before = SECTIONS.iter().take_while(|other| other.name != name);
        let earlier: String = before.filter_map(|other| self.chapter(other)).collect();

        let (answer, detail) = (prose(&answer), prose(&detail));
        let mut html = format!(
            "{CHAPTER_START}{name}>{title}</h2>\n<p class=finding><strong>{answer}</strong> {detail}</p>\n"
        );
        html += &definitions(&words, &earlier);
        for figure in figures {
            html += &html::figure(figure, &format!("The numbers, as in {}.csv", figure.name));
        }
        self.chapters.insert(name.into(), html);
    }

    pub(crate) fn chapter(&self, section: &Section) -> Option<&str> {
        self.chapters.get(section.name).map(String::as_str)
    }

    /// The sections that were asked for and are still to be measured.
    pub(crate) fn missing(&self) -> Vec<&str> {
        let missing = self
            .wanted
            .iter()
            .filter(|section| self.chapter(section).is_none());
        missing.map(|section| section.name).collect()
    }

    pub(crate) fn page(&self) -> String {
        let heading = format!("The metagame of {}", escape(&self.agent));
        let mut page = html::head("Zugzwang study", &heading) + &self.identity_mark();
        let intervals = match self.seeds {
            1 => ON_ONE_AGENT.into(),
            seeds => format!("The bot was trained on {seeds} seeds. {ON_SEEDS}"),
        };
        page += &format!(
            "<p>{INTRODUCTION}</p>\n<p>{}</p>\n<p>{intervals} {ON_CLEAR}</p>\n",
            prose(&self.settings)
        );
        for warning in &self.warnings {
            page += &format!("<p class=note>Note: {}.</p>\n", prose(warning));
        }
        let missing = self.missing().join(", ");
        if !missing.is_empty() {
            page += &format!(
                "<p class=note>This study is not finished. It has yet to measure: {missing}.</p>\n"
            );
        }

        // The summary has each section's answer, under a link to it.
        let mut summary = String::new();
        let mut chapters = String::new();
        for section @ Section { name, title, .. } in &SECTIONS {
            let Some(html) = self.chapter(section) else {
                continue;
            };
            let (_, from_answer) = html.split_once("<strong>").unwrap_or_default();
            let (answer, _) = from_answer.split_once("</strong>").unwrap_or_default();
            summary += &format!("<li><a href=#section-{name}>{title}</a><br>{answer}\n");
            chapters += html;
        }
        format!("{page}<nav><h2>Summary and contents</h2><ol>{summary}</ol></nav>\n{chapters}")
    }

    fn identity_mark(&self) -> String {
        format!("<p hidden>{}</p>\n", prose(&self.identity))
    }
}
