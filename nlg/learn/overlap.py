"""Scores of the words that a text shares with its reference."""

from collections.abc import Sequence
from statistics import fmean

from sacrebleu.metrics.bleu import BLEU

from nlg.check.lexicon import HAN


def _scorer(references: Sequence[str], of_each: bool = False) -> BLEU:
    return BLEU(
        tokenize="zh" if any(map(HAN.search, references)) else "13a", force=True, effective_order=of_each
    )


def bleu(texts: Sequence[str], references: Sequence[str]) -> float:
    return float(_scorer(references).corpus_score(texts, [references]).score)


def bleu_of_each(texts: Sequence[str], references: Sequence[str]) -> list[float]:
    scorer = _scorer(references, of_each=True)
    return [scorer.sentence_score(text, [other]).score for text, other in zip(texts, references, strict=True)]


def rouge(texts: Sequence[str], references: Sequence[str]) -> dict[str, float]:
    """F1. The library's own tokenizer would drop every Chinese character."""
    from rouge_score.rouge_scorer import RougeScorer

    class Tokenizer:
        split = _scorer(references).tokenizer

        def tokenize(self, text: str) -> list[str]:
            return [word for word in self.split(text.lower()).split() if any(map(str.isalnum, word))]

    kinds = ["rouge1", "rouge2", "rougeL"]
    scorer = RougeScorer(kinds, tokenizer=Tokenizer())
    scores = [scorer.score(other, text) for text, other in zip(texts, references, strict=True)]
    return {kind: 100 * fmean(score[kind].fmeasure for score in scores) for kind in kinds}


def sari(sources: Sequence[str], texts: Sequence[str], references: Sequence[str]) -> float:
    """As LaserTagger scores it: in lower case, with F1 for what is deleted too."""

    def f1(made: set[object], wanted: set[object]) -> float:
        return 2 * len(made & wanted) / (len(made) + len(wanted)) if made or wanted else 1

    def grams(text: str, n: int) -> set[object]:
        words = HAN.sub(r" \g<0> ", text).lower().split()
        return {tuple(words[i : i + n]) for i in range(len(words) - n + 1)}

    scores: list[float] = []
    for three in zip(sources, texts, references, strict=True):
        for n in range(1, 5):
            old, new, right = (grams(text, n) for text in three)
            scores += f1(old & new, old & right), f1(new - old, right - old), f1(old - new, old - right)
    return 100 * fmean(scores)
