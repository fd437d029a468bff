"""Ways to compare film names that ignore how they were typed."""

import re
import unicodedata

# Only the accents of Latin, Greek and Cyrillic: in kana or Devanagari, a mark makes another word.
ACCENTS = re.compile("[\u0300-\u036f]")
PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "×": "x"})
TRADE_MARKS = re.compile("[™®©]")


def fold(text: str) -> str:
    """The text without capitals and accents."""
    decomposed = unicodedata.normalize("NFKD", TRADE_MARKS.sub("", text)).casefold()
    return unicodedata.normalize("NFC", ACCENTS.sub("", decomposed)).translate(PLAIN_LETTERS)


def film_key(text: str) -> str:
    """The same key for names that differ only in case, accents, spaces and punctuation, in any script.

    A plus sign counts as the word, since it tells films apart. A name made of symbols alone keeps them.
    """
    folded = fold(text).replace("+", "plus")
    return "".join(char for char in folded if unicodedata.category(char)[0] in "LMN") or "".join(folded.split())


def split_words(text: str) -> list[str]:
    """The runs of letters and of digits: "HP5+" is hp, 5, plus."""
    spelled = fold(text).replace("+", " plus ").replace("colour", "color")
    return re.findall(r"\d+|[^\W\d_]+", spelled)
