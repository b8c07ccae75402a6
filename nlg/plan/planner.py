"""Plans one report: its passages, their facts and their shapes."""

from collections.abc import Iterator

from nlg.languages import language_of
from nlg.logic.peers import Peers
from nlg.logic.statements import Breadth, Leader, Movement, Paragraph, Rank, Sentence
from nlg.plan.contest import plan_contest, subject_name
from nlg.plan.figures import Figures, Skip
from nlg.plan.overview import plan_overview
from nlg.plan.records import Choice
from nlg.plan.series import plan_series
from schemas.base import digest
from schemas.evidence import OVERVIEW, Evidence
from schemas.fact import Fact
from schemas.legend import Legend
from schemas.report import HEADLINE, Draft, Plan


def report_id(definition: str, legend: Legend, key: str, period: str) -> str:
    return f"{definition}/{key}/{period}/{legend.language}"


def plan_report(
    definition: str, legend: Legend, evidence: Evidence, peers: Peers | None, choice: Choice | None = None
) -> Plan:
    """Raises Skip if the subject cannot have a report. A selector's choice replaces the rules' scores."""
    figures = Figures(legend, evidence, peers)
    paragraphs = paragraphs_of(figures, choice)
    drafts = [
        draft_of(figures, i, sentence) for i, paragraph in enumerate(paragraphs) for sentence in paragraph
    ]
    subject = subject_name(figures, legend.contest) if legend.contest else evidence.subject.name
    subject = legend.title if evidence.key == OVERVIEW else subject
    notes = list(dict.fromkeys(_notes(figures, paragraphs)))
    facts = (f"{fact.form}={fact.value}" for draft in drafts for fact in draft.facts)
    said = (text for draft in drafts for text in draft.slots.values())
    return Plan(
        id=report_id(definition, legend, evidence.key, evidence.period.label),
        subject=subject,
        drafts=drafts,
        notes=notes,
        fingerprint=digest(legend.hash, subject, *facts, *said, *notes, *(f.state for f in evidence.flags)),
    )


def paragraphs_of(figures: Figures, choice: Choice | None) -> list[Paragraph]:
    legend, overview = figures.legend, figures.evidence.key == OVERVIEW
    paragraphs = plan_contest(figures, legend.contest, choice) if legend.contest else []
    if not overview:
        paragraphs += plan_series(figures, not paragraphs, choice)
    elif not legend.contest:
        paragraphs = plan_overview(figures)
    if not paragraphs:
        raise Skip("no usable data")
    return paragraphs


def draft_of(figures: Figures, paragraph: int, sentence: Sentence) -> Draft:
    legend = figures.legend
    phrasing = language_of(legend.language).draft(sentence, legend, figures.evidence, paragraph == HEADLINE)
    forms = phrasing.forms
    # A shape keeps the facts' structure, but not which members or periods they are about.
    structure = (form.op for form in forms)
    return Draft(
        paragraph=paragraph,
        template=phrasing.template,
        slots=phrasing.slots,
        movable=phrasing.movable,
        words=phrasing.words,
        figures=phrasing.figures,
        facts=[Fact(form=str(form), value=str(figures.evaluate(form))) for form in forms],
        shape=digest(legend.language, phrasing.template, *structure, *phrasing.words)[:32],
    )


def _notes(figures: Figures, paragraphs: list[Paragraph]) -> Iterator[str]:
    legend, evidence = figures.legend, figures.evidence
    language = language_of(legend.language)
    statements = [statement for paragraph in paragraphs for sentence in paragraph for statement in sentence]
    for statement in statements:
        if isinstance(statement, Movement | Rank | Leader | Breadth) and (
            note := legend.measures[statement.measure].note
        ):
            yield note
    yield from language.notes(legend, evidence, statements)
