"""Edits a sentence in two passes of one encoder: it tags and reorders the words, then fills in masks."""

import json
import random
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple, Self

import torch
import transformers
from safetensors.torch import load_model, save_model
from torch import nn
from torch.nn.functional import cross_entropy

from nlg.learn.tags import Phrase, Tags, Words, divided, phrase_list, realise, tags_of
from nlg.learn.training import Progress, Schedule, batch_for, fit, padded
from nlg.write.device import device, loading, mixed_precision

MAX_WORDS = 120
_DELETE, _KEEP, _LOWER = range(3)
_PHRASES, _MOST_MASKS, _POINTER_WIDTH = 200, 3, 64
_UNSCORED = -100
_AT_ONCE = 32
_DISTILLED = 6
# Infilling starts from a pretrained skill, and each batch of it costs a second pass.
_INFILLED = 0.3


class Doubts(NamedTuple):
    """How likely an edit must be for the editor to make it."""

    insert: float = 0.5
    delete: float = 0.5
    infill: float = 0.5
    must_insert: bool = False
    """The likeliest insertion is made in any case, as when a sentence has to be split."""


class _Heads(nn.Module):
    def __init__(self, width: int, phrases: int) -> None:
        super().__init__()
        # A word is seen with the one before it, since an insertion goes between the two.
        self.mix = nn.Sequential(nn.Linear(2 * width, width), nn.GELU())
        self.sizes = [3, phrases, _MOST_MASKS + 1, _POINTER_WIDTH, _POINTER_WIDTH]
        self.out = nn.Linear(width, sum(self.sizes))
        self.in_order = nn.Parameter(torch.tensor(6.0))

    def forward(self, words: torch.Tensor) -> Sequence[torch.Tensor]:
        mixed = self.mix(torch.cat([words.roll(1, 1), words], -1))
        found: Sequence[torch.Tensor] = self.out(mixed).float().split(self.sizes, -1)
        return found

    def pointers(self, queries: torch.Tensor, keys: torch.Tensor) -> torch.Tensor:
        """For the start and each kept word, a score for each kept word to come next."""
        scores: torch.Tensor = queries[:-1] @ keys[1:].T / _POINTER_WIDTH**0.5
        return scores + self.in_order * torch.eye(len(scores), device=scores.device)


class Editor:
    def __init__(self, encoder: str | Path, phrases: list[Phrase]) -> None:
        with loading(str(encoder), "Check the name of the encoder."):
            self._tokenizer: Any = transformers.AutoTokenizer.from_pretrained(encoder, add_prefix_space=True)
            model: Any = transformers.AutoModelForMaskedLM.from_pretrained(
                encoder, attn_implementation="eager"
            )
        # Never in training mode: on a CPU, dropout takes a third of the time.
        self._model = model.to(device()).eval()
        self._phrases = phrases
        self._heads = _Heads(model.config.hidden_size, len(phrases)).to(device())

    @classmethod
    def load(cls, folder: Path) -> Self:
        editor = cls(folder, [tuple(words) for words in json.loads((folder / "phrases.json").read_bytes())])
        load_model(editor._heads, folder / "heads.safetensors")
        return editor

    def save(self, folder: Path) -> None:
        self._model.save_pretrained(folder)
        self._tokenizer.save_pretrained(folder)
        save_model(self._heads, str(folder / "heads.safetensors"))
        (folder / "phrases.json").write_text(json.dumps(self._phrases))

    @classmethod
    def train(
        cls, pairs: Sequence[tuple[Words, Words]], encoder: str, passes: int, progress: Progress | None = None
    ) -> Self:
        torch.manual_seed(0)
        tagged = [(source, tags_of(source, target)) for source, target in pairs if len(source) <= MAX_WORDS]
        editor, chance = cls(encoder, phrase_list((tags for _, tags in tagged), _PHRASES)), random.Random(0)
        editor._model.get_input_embeddings().requires_grad_(False)
        groups = [
            {"params": [tensor for tensor in editor._model.parameters() if tensor.requires_grad]},
            {"params": list(editor._heads.parameters()), "lr": 1e-3},
        ]

        def loss(batch: list[tuple[Words, Tags]]) -> torch.Tensor:
            infilled = batch if chance.random() < _INFILLED else []
            return editor._tagging_loss(batch) + editor._infilling_loss(infilled)

        # A full-size encoder does not learn at the rate that suits a distilled one.
        rate = 1.5e-4 if editor._model.config.num_hidden_layers <= _DISTILLED else 4e-5
        schedule = Schedule(passes, batch_for(len(tagged), 8, 32), rate)
        fit(groups, tagged, loss, lambda example: len(example[0]), schedule, progress)
        return editor

    @torch.inference_mode()
    def edit(self, sources: Sequence[Words], doubts: Doubts) -> list[list[str]]:
        """A source of more than MAX_WORDS comes back as it was."""
        edited = [list(source) for source in sources]
        by_length = sorted(
            (i for i, s in enumerate(sources) if len(s) <= MAX_WORDS), key=lambda i: len(edited[i])
        )
        for start in range(0, len(by_length), _AT_ONCE):
            batch = by_length[start : start + _AT_ONCE]
            outputs = self._tag([sources[i] for i in batch])
            drafts = [
                realise(
                    sources[i], self._decode([part[row, : len(sources[i]) + 2] for part in outputs], doubts)
                )
                for row, i in enumerate(batch)
            ]
            for i, words in zip(batch, self._infill(drafts), strict=True):
                edited[i] = words
        return edited

    def _encode(self, sentences: Sequence[Words]) -> Any:
        rows = [list(words) for words in sentences]
        encoded = self._tokenizer(
            rows, is_split_into_words=True, padding=True, truncation=True, return_tensors="pt"
        )
        return encoded.to(device())

    def _tag(self, sources: Sequence[Words]) -> Sequence[torch.Tensor]:
        """The heads' outputs for the start, each word and the end."""
        encoded = self._encode(sources)
        firsts, lasts = [], []
        for row, (source, length) in enumerate(
            zip(sources, encoded.attention_mask.sum(1).tolist(), strict=True)
        ):
            spans = [encoded.word_to_tokens(row, i) or (0, 1) for i in range(len(source))]
            firsts.append([0, *(start for start, _ in spans), length - 1])
            lasts.append([0, *(end - 1 for _, end in spans), length - 1])
        rows = torch.arange(len(sources), device=device())[:, None]
        with mixed_precision():
            states = self._model.base_model(**encoded).last_hidden_state
            words = states[rows, padded(firsts, 0, device())] + states[rows, padded(lasts, 0, device())]
            outputs: Sequence[torch.Tensor] = self._heads(words)
        return outputs

    def _rest(self, words: Phrase) -> tuple[Phrase, list[int]]:
        """An insertion's listed start, and the tokens for its masks. There are none for a long rest."""
        phrase, rest = divided(words, self._phrases)
        tokens = self._tokenizer.encode(" ".join(rest), add_special_tokens=False) if rest else []
        return phrase, tokens if len(tokens) <= _MOST_MASKS else []

    def _tagging_loss(self, batch: list[tuple[Words, Tags]]) -> torch.Tensor:
        *heads, queries, keys = self._tag([source for source, _ in batch])
        labels = torch.full((3, *queries.shape[:2]), _UNSCORED)
        pointing = []
        for row, (source, tags) in enumerate(batch):
            labels[0, row, 1 : len(source) + 1] = _DELETE
            for place in tags.order:
                phrase, tokens = self._rest(tags.inserted.get(place, ()))
                kind = _LOWER if place in tags.lowered else _KEEP
                labels[:, row, place + 1] = torch.tensor([kind, self._phrases.index(phrase), len(tokens)])
            kept = sorted(tags.order)
            following = dict(zip([-1, *tags.order], tags.order, strict=False))
            wanted = torch.tensor(
                [kept.index(following[place]) for place in [-1, *kept[:-1]]], device=device()
            )
            places = [0, *(place + 1 for place in kept)]
            pointing.append(
                cross_entropy(self._heads.pointers(queries[row, places], keys[row, places]), wanted)
            )
        losses = [
            cross_entropy(h.transpose(1, 2), y) for h, y in zip(heads, labels.to(device()), strict=True)
        ]
        return torch.stack([*losses, torch.stack(pointing).mean()]).sum()

    def _infilling_loss(self, batch: list[tuple[Words, Tags]]) -> torch.Tensor:
        masked, wanted = [], []
        for source, tags in batch:
            parts = {
                place: self._rest(tags.inserted[place]) for place in tags.order if place in tags.inserted
            }
            if tokens := [token for _, rest in parts.values() for token in rest]:
                inserted = {
                    place: self._with_masks(phrase, len(rest)) for place, (phrase, rest) in parts.items()
                }
                masked.append(realise(source, tags._replace(inserted=inserted)))
                wanted += tokens
        if not masked or len(logits := self._at_masks(masked)) != len(wanted):
            return torch.zeros((), device=device())
        # A few masks would otherwise outweigh every tag.
        return cross_entropy(logits, torch.tensor(wanted, device=device())) / 50

    def _with_masks(self, phrase: Phrase, count: int) -> Phrase:
        return (*phrase, *[self._tokenizer.mask_token] * count)

    def _at_masks(self, sentences: Sequence[Words]) -> torch.Tensor:
        encoded = self._encode(sentences)
        masks = encoded.input_ids == self._tokenizer.mask_token_id
        # The vocabulary is scored only where a mask stands.
        hook = self._model.get_output_embeddings().register_forward_pre_hook(lambda _, given: given[0][masks])
        with hook, mixed_precision():
            logits: torch.Tensor = self._model(**encoded).logits.float()
        return logits

    def _decode(self, outputs: Sequence[torch.Tensor], doubts: Doubts) -> Tags:
        kinds, phrases, masks = (part[1:].softmax(-1) for part in outputs[:3])
        keeps = kinds[:, _DELETE] < doubts.delete
        keeps[-1] = True
        kept = keeps.nonzero()[:, 0].tolist()
        places = [0, *(place + 1 for place in kept)]
        scores = self._heads.pointers(outputs[3][places], outputs[4][places]).tolist()
        # Each kept word is pointed to once, and the end last.
        left, order, last = set(range(len(kept) - 1)), [], -1
        while left:
            last = max(left, key=scores[last + 1].__getitem__)
            left.remove(last)
            order.append(kept[last])
        wish = (1 - phrases[:, 0]) * keeps
        inserts, infills = wish > doubts.insert, 1 - masks[:, 0] > doubts.infill
        inserts[wish.argmax()] |= doubts.must_insert
        chosen = ((phrases[:, 1:].argmax(-1) + 1) * inserts if self._phrases[1:] else 0 * inserts).tolist()
        counts = ((masks[:, 1:].argmax(-1) + 1) * infills).tolist()
        return Tags(
            [*order, kept[-1]],
            {place: self._with_masks(self._phrases[chosen[place]], counts[place]) for place in kept},
            set((kinds[:, _LOWER] > kinds[:, _KEEP]).nonzero()[:, 0].tolist()),
        )

    def _infill(self, drafts: list[list[str]]) -> list[list[str]]:
        mask = self._tokenizer.mask_token
        masked = [words for words in drafts if mask in words]
        tokens = iter(self._at_masks(masked).argmax(-1).tolist() if masked else ())
        filled = []
        for draft in drafts:
            words: list[str] = []
            for is_mask, run in groupby(draft, lambda word: word == mask):
                some = list(run)
                if is_mask:
                    chosen = [next(tokens, self._tokenizer.pad_token_id) for _ in some]
                    some = self._tokenizer.decode(chosen, skip_special_tokens=True).split()
                words += some
            filled.append(words)
        return filled
