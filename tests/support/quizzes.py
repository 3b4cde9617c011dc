"""Quiz exports read back as their systems read them, and marked as those mark."""

import html
import re
import warnings
import zipfile
from dataclasses import dataclass, field
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from html.parser import HTMLParser
from typing import NamedTuple
from xml.etree import ElementTree

import solver

AWKWARD = [
    "cost_$ & 50% <b>",
    "{1:NUMERICAL:=3}",
    "1:NUMERICAL:=3",
    "{#1} a~b #c \\} \\# &amp; &#35;",
    "]]>",
    "\\(x\\) \\[y\\]",
    "$$x$$",
    "\"a\" 'b'",
    "{{7*7}}",
    "身高",
    "[sound:a.mp3] [latex]x[/latex] [$]x[/$]",
    "</template></script><i>",
]


def exported(folder, suffix, course, **overrides):
    """The file of a quiz, given as a course or as just its questions."""
    course = {"kind": "quiz", "questions": course} if isinstance(course, list) else course
    solver.build(course, **overrides).save(path := folder / f"quiz{suffix}")
    return path


class _Text(HTMLParser):
    def __init__(self):
        super().__init__()
        self.runs = []

    def handle_data(self, data):
        self.runs.append(data)


def runs(markup):
    """The stretches of text between tags. MathJax looks for a formula within each."""
    parser = _Text()
    parser.feed(markup)
    parser.close()
    return parser.runs


def shown(markup):
    return " ".join("".join(runs(markup)).split())


class Answer(NamedTuple):
    text: str
    is_right: bool
    feedback: str = ""
    tolerance: Decimal | None = None

    def takes(self, typed):
        return abs(Decimal(typed) - Decimal(self.text)) <= self.tolerance


class Gap(NamedTuple):
    type: str
    answers: list[Answer]
    weight: int = 1

    @property
    def right(self):
        return [x.text for x in self.answers if x.is_right]

    def mark(self, typed):
        """Moodle goes by the first answer that takes the number."""
        return next((x for x in self.answers if x.takes(typed)), Answer("", False))


class MoodleQuestion(NamedTuple):
    category: list[str]
    type: str
    name: str
    text: str
    feedback: str
    gaps: list[Gap]
    element: ElementTree.Element


def read_moodle(path):
    questions, category = [], []
    for x in ElementTree.parse(path).getroot():
        if (kind := x.get("type")) == "category":
            names = re.split("(?<!/)/(?!/)", x.findtext("category/text"))
            category = [name.replace("//", "/").strip() for name in names]
            continue
        text = x.findtext("questiontext/text")
        answers = [
            Answer(
                each.findtext("text"),
                each.get("fraction") == "100",
                each.findtext("feedback/text"),
                Decimal(each.findtext("tolerance", "0")),
            )
            for each in x.findall("answer")
        ]
        text, gaps = _cloze(text) if kind == "cloze" else (text, [Gap(kind, answers)])
        name, feedback = x.findtext("name/text"), x.findtext("generalfeedback/text")
        questions.append(MoodleQuestion(category, kind, name, text, feedback, gaps, x))
    return questions


def _cloze(text):
    """By the grammar of Moodle's multianswer question type. Each gap leaves its mark, {#1}."""
    gaps = []
    while found := re.search(r"(?s)\{(\d*):([A-Z_]+):(.*?)(?<!\\)\}", text):
        answers = [_alternative(x, found[2]) for x in re.split(r"(?<!\\)~", found[3])]
        gaps.append(Gap(found[2], answers, int(found[1])))
        text = text.replace(found[0], f"{{#{len(gaps)}}}", 1)
    return text, gaps


def _alternative(source, kind):
    credit, source = re.fullmatch(r"(?s)(=|%\d+%|)(.+)", source).groups()
    pieces = re.split(r"(?<!\\)(?<!&)(?<!&amp;)#", source, maxsplit=1)
    text, feedback, *_ = (re.sub(r"\\([}#])", r"\1", html.unescape(x)) for x in (*pieces, ""))
    if kind != "NUMERICAL":
        return Answer(text, credit == "=", feedback)
    value, tolerance = re.fullmatch(r"(-?[\d.]+):([\d.]+)", text).groups()
    return Answer(value, credit == "=", feedback, Decimal(tolerance))


@dataclass
class CanvasItem:
    ident: str
    title: str
    type: str
    points: Decimal
    text: str
    feedback: dict[str, str]
    choices: list[Answer] = field(default_factory=list)
    accepted: list[Answer] = field(default_factory=list)

    def passes(self, answer):
        """For a student who follows the question, whether Canvas rounds the entry or cuts it."""
        factor = re.search(r"multiplied by (\d+)", self.text)
        typed = Decimal(answer) * int(factor[1] if factor else 1)
        kept = [typed.quantize(Decimal("0.0001"), way) for way in (ROUND_HALF_UP, ROUND_DOWN)]
        verdicts = {any(x.takes(each) for x in self.accepted) for each in kept}
        assert len(verdicts) == 1, f"the mark for {typed} depends on how it is cut"
        return verdicts.pop()


class CanvasGroup(NamedTuple):
    items: list[CanvasItem]
    picks: int | None = None
    points: Decimal | None = None


def read_canvas(path):
    """Parsed by pyslet's QTI 1.2 reader, from the file that the manifest names."""
    with zipfile.ZipFile(path) as archive, warnings.catch_warnings(action="ignore"):
        from pyslet.qtiv1.xml import QTIDocument

        manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
        name = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
        document = QTIDocument()
        document.read(archive.read(name))
    (root,) = document.root.Assessment.SectionMixin
    return [_group(x) for x in root.SectionItemMixin]


def _group(x):
    if x.xmlname == "item":
        return CanvasGroup([item := _item(x)], points=item.points)
    (selection,) = _within(x, "selection")
    (points,) = _within(selection, "points_per_item")
    picks = int(selection.SelectionNumber.get_value())
    return CanvasGroup([*map(_item, x.SectionItemMixin)], picks, Decimal(points.get_value()))


def _within(element, name):
    """The elements of this name below a pyslet element, whichever attribute holds them."""
    found = {}
    for key, held in vars(element).items():
        for child in held if isinstance(held, list) else [held] * (key != "parent"):
            if getattr(child, "parent", None) is element and key != "matChildren":
                below = [child] if child.xmlname == name else _within(child, name)
                found |= {id(x): x for x in below}
    return [*found.values()]


def _html(element):
    return "".join(_within(element, "mattext")[0]._children)


def _item(x):
    fields = _within(x.ItemMetadata, "qtimetadatafield")
    about = {each.FieldLabel.get_value(): each.FieldEntry.get_value() for each in fields}
    item = CanvasItem(
        x.ident,
        x.title,
        about["question_type"],
        Decimal(about["points_possible"]),
        _html(x.Presentation),
        {each.ident: _html(each) for each in x.ItemFeedback},
    )
    conditions = _within(x, "respcondition")

    def values(condition, name):
        return [each.get_value() for each in _within(condition, name)]

    for choice in _within(x, "render_choice"):
        for label in _within(choice, "response_label"):
            own = [each for each in conditions if values(each, "varequal") == [label.ident]]
            told = [item.feedback[y.linkRefID] for each in own for y in each.DisplayFeedback]
            is_right = any(values(each, "setvar") == ["100"] for each in own)
            item.choices.append(Answer(_html(label), is_right, "".join(told)))
    # Canvas gives full marks for every range in an item, whatever score the condition sets, and
    # takes its margin from the upper end.
    for each in conditions:
        if high := values(each, "varlte"):
            (exact,), (low,) = values(each, "varequal"), values(each, "vargte")
            margin = Decimal(high[0]) - Decimal(exact)
            assert Decimal(low) == Decimal(exact) - margin
            item.accepted.append(Answer(exact, True, "", margin))
    return item


class Card(NamedTuple):
    deck: str
    front: str
    back: str
    media: list


def read_anki(path):
    """Imported by Anki itself into a new collection, with no setting but the file's own."""
    from anki.collection import Collection, ImportCsvRequest

    collection = Collection(str(path.with_suffix(".anki2")))
    try:
        metadata = collection.get_csv_metadata(path=str(path), delimiter=None)
        collection.import_csv(ImportCsvRequest(path=str(path), metadata=metadata))
        cards = [collection.get_card(x) for x in sorted(collection.find_cards(""))]
        return [
            Card(
                collection.decks.name(x.did),
                *x.note().fields,
                [*x.answer_av_tags(), *x.question_av_tags(), *re.findall("<img", x.answer())],
            )
            for x in cards
        ]
    finally:
        collection.close()
