"""Every word is marked for translation, and dates and money are written as each reader does."""

import ast
import re
from datetime import UTC, datetime
from html.parser import HTMLParser

import pytest
from django.template import Context, Template

from runtime import locales
from tests.servers import ROOT

PACKAGES = [
    "photocracy",
    "games",
    "decks",
    "voting",
    "curation",
    "images",
    "films",
    "spreadsheets",
    "members",
    "darkroom",
    "runtime",
    "translations",
    "subjects",
    "vision",
]
NAMES = re.compile("Photocracy|Wind the Film|JPEG")
SENTENCE = re.compile(r"(^|[.:] )[A-Z][a-z’']*,? [a-z]+")


@pytest.mark.parametrize(
    ("browser", "expected"),
    [
        ("en-GB,en;q=0.9", ["Tue, 1 Jul 2031, 22:59 UTC", "1 Jul 2031", "€1,234.50"]),
        ("en-US", ["Tue, Jul 1, 2031, 10:59 PM UTC", "Jul 1, 2031", "€1,234.50"]),
        ("de-DE;q=1,en", ["Di., 1. Juli 2031, 22:59 UTC", "01.07.2031", "1.234,50 €"]),
        ("de-US", ["Di., 1. Juli 2031, 22:59 UTC", "01.07.2031", "1.234,50 €"]),
        *((junk, ["Tue, 1 Jul 2031, 22:59 UTC", "1 Jul 2031", "€1,234.50"]) for junk in ["", "*", "../x", "xx-YY"]),
    ],
)
def test_dates_and_money_are_written_as_the_browser_asks(browser, expected):
    template = Template('{{ when|moment|striptags }}|{{ when|day }}|{{ 123450|money:"EUR" }}')
    with locales.override(browser):
        written = template.render(Context({"when": datetime(2031, 7, 1, 22, 59, tzinfo=UTC)}))
    assert " ".join(written.split()).split("|") == expected


class Words(HTMLParser):
    """What a reader would see or hear of a template, apart from its variables and translations."""

    def __init__(self, source):
        super().__init__()
        self.found, self.inside = [], None
        skipped = r"{% (blocktranslate|comment)\b.*?{% end\1 %}|{% block width %}\w+"
        self.feed(re.sub(rf"{skipped}|{{%.*?%}}|{{{{.*?}}}}|{{#.*?#}}", " ", source, flags=re.DOTALL))
        self.close()

    def handle_starttag(self, tag, attributes):
        self.inside = tag
        for name, value in attributes:
            if name in {"alt", "title", "aria-label", "placeholder", "data-confirm"}:
                self.note(value or "")

    def handle_endtag(self, tag):
        self.inside = None

    def handle_data(self, text):
        if self.inside not in {"code", "kbd", "pre"}:
            self.note(text)

    def note(self, text):
        if re.search(r"[A-Za-z]{3}", NAMES.sub("", text)):
            self.found.append(" ".join(text.split()))


def test_templates_mark_all_their_words():
    assert Words('<p title="Hello">{% translate "Yes" %} {{ name }} and</p>').found == ["Hello", "and"]
    found = {str(path): Words(path.read_text()).found for path in (ROOT / "templates").rglob("*.*")}
    assert not {path: words for path, words in found.items() if words}


def unmarked_in_script(source):
    text = r""""(?:\\.|[^"\\\n])*"|`[^`]*`"""
    marked = rf"\b(?:n?p?gettext|new Error)\(\s*(?:{text})(?:,\s*(?:{text}))?"
    strings = re.findall(rf"//.*|/\*[\s\S]*?\*/|{marked}|({text})", source)
    return [string for string in strings if SENTENCE.search(string[1:])]


def test_scripts_mark_their_sentences():
    assert unmarked_in_script('say(gettext("Well done."), "Try again."); // "Not this"') == ['"Try again."']
    found = {str(path): unmarked_in_script(path.read_text()) for path in (ROOT / "static").rglob("*.js")}
    assert not {path: sentences for path, sentences in found.items() if sentences}


def unmarked_in_python(node):
    """Sentences outside docstrings, translations, logs, and the errors that are for programmers and owners."""
    exempt = r"_|\w*gettext\w*|print|logger\.\w+|ImproperlyConfigured|(Command|OS|Runtime|Type|Value)Error"
    match node:
        case ast.Expr(value=ast.Constant()):
            return []
        case ast.Call(func=function) if re.fullmatch(exempt, ast.unparse(function)):
            return []
        case ast.Constant(value=str(text)) if SENTENCE.search(text) and text.rstrip().endswith((".", "?", "…")):
            return [text]
    return [text for child in ast.iter_child_nodes(node) for text in unmarked_in_python(child)]


def test_python_marks_its_sentences():
    assert unmarked_in_python(ast.parse('Refused(_("Not now."), f"Try again. {name}")')) == ["Try again. "]
    for_the_terminal = {"management", "migrations", "backup", "demo", "records", "records.py"}
    paths = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    found = {
        str(path): unmarked_in_python(ast.parse(path.read_text()))
        for path in paths
        if not for_the_terminal & set(path.relative_to(ROOT).parts)
    }
    assert not {path: sentences for path, sentences in found.items() if sentences}
