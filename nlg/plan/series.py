"""Arranges a subject's report: a headline, a lead and sections."""

from dataclasses import replace

from nlg.logic.statements import Breadth, Movement, Paragraph, Rank, Sentence
from nlg.plan.arranging import gathered, headline, joined, with_bases, with_pronouns
from nlg.plan.choosing import add_marks, chosen, lead_of, second_of, selected
from nlg.plan.figures import Figures
from nlg.plan.records import Choice, candidates
from nlg.plan.stories import Extra, extras_of, ranks_of


def plan_series(figures: Figures, with_lead: bool, choice: Choice | None) -> list[Paragraph]:
    """The headline and lead if asked for, then flags, drivers, the other sections and the peers."""
    alerts, stories = candidates(figures)
    if not stories:
        return []
    if choice is None:
        lead, sections = lead_of(figures, stories), figures.legend.sections
        extras = [extra for story in stories.values() for extra in extras_of(figures, story, story is lead)]
        told, extras = chosen(figures, stories, lead, [*extras, *ranks_of(figures)])
    else:
        lead, told, extras, sections = selected(figures, stories, choice)
    add_marks(figures, told)

    def said(names: list[str]) -> list[Paragraph]:
        """One paragraph, then one for each measure's members."""
        found = [(told.pop(name), name) for name in names if name in told]
        after = ([*story.sentences, *_placed(extras, "after", name)] for story, name in found)
        paragraph = joined(figures.legend, [sentence for sentences in after for sentence in sentences])
        return [paragraph, *(_placed(extras, "members", name) for _, name in found)]

    name = lead.movement.measure
    top = []
    if with_lead:
        top = [[headline(figures.legend, figures.evidence, lead.sentences[0], second_of(lead, told))]]
        opening = lead.sentences[0][0]
        assert isinstance(opening, Movement)
        lead.sentences[0][0] = replace(opening, who=figures.evidence.subject, leads=True, says_period=True)
    beside = [other for other in next(iter(sections), []) if other not in alerts and other != name]
    # A lead with much to it has the first paragraph to itself.
    crowded = len(lead.sentences) + len(_placed(extras, "after", name)) > 2 or _placed(
        extras, "members", name
    )
    critical = (flag for flag in figures.evidence.flags if flag.raised and flag.severity == "critical")
    urgent = {t.measure for flag in critical for t in figures.legend.flags[flag.name].thresholds} - {name}
    paragraphs = [
        *(said([name]) if crowded or urgent else said([name, *beside])),
        *said([other for other in alerts if other in urgent]),
        *said(beside),
        *said(list(alerts)),
        [sentence for name in alerts if name not in stories for sentence in alerts[name]],
        *(paragraph for section in sections for paragraph in said(section)),
        _ranks_together([*_placed(extras, "peers"), *_placed(extras, "parent")]),
    ]
    return with_bases(figures.legend, with_pronouns([*top, *gathered(paragraphs)]), with_lead)


def _placed(extras: list[Extra], place: str, measure: str | None = None) -> Paragraph:
    return [
        s
        for extra in extras
        if extra.place == place and measure in (None, extra.measure)
        for s in extra.sentences
    ]


def _ranks_together(paragraph: Paragraph) -> Paragraph:
    ranks = [rank for (rank, *_) in paragraph if isinstance(rank, Rank)]
    later = [replace(rank, says_peers=rank.peers.value != ranks[0].peers.value) for rank in ranks[1:]]
    together: Sentence = [*ranks[:1], *later]
    few = (sentence for sentence in paragraph if isinstance(sentence[0], Breadth))
    return [*few, *filter(None, [together]), *(s for s in paragraph if isinstance(s[0], Movement))]
