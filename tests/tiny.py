"""A masked language model that trains in seconds."""

import string

import torch
from transformers import BertConfig, BertForMaskedLM, BertTokenizer

WORDS = "the a and while whereas rose fell grew climbed declined was were up down to in orders revenue visits"
WORDS += " costs value change other name period year from earlier on at sat ran slept cat dog fox hen"


def tiny_encoder(folder):
    letters = [f"{start}{letter}" for letter in string.ascii_lowercase for start in ("", "##")]
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *string.punctuation, *letters, *WORDS.split()]
    vocabulary = {token: number for number, token in enumerate(dict.fromkeys(tokens))}
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "num_hidden_layers": 2, "num_attention_heads": 4, "intermediate_size": 128}
    BertForMaskedLM(BertConfig(vocab_size=len(vocabulary), **sizes)).save_pretrained(folder)
    BertTokenizer(vocab=vocabulary).save_pretrained(folder)
    return folder
