"""What sheets call things in English, Slovak, Czech, Hungarian and German, without accents."""

import re
import unicodedata
from functools import lru_cache

from companion.rules.house import HUNGARIAN, SLOVAK


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


DATE = _words("date day when datum den dna dne kedy kdy nap mikor idopont tag spieltag wann termin")
PLAYER = _words(
    "player players name member who hrac hraci hracka meno jmeno clen kto kdo jatekos nev tag "
    "spieler spielerin mitglied wer teilnehmer"
)
RESULT = _words(
    "result results score chips points pts penalty balance net vysledok vysledek body bodov bodu "
    "skore zetony zetonov zetonu trestne bilancia bilance zisk eredmeny pont pontok pontszam "
    "zseton zsetonok buntetopont egyenleg ergebnis punkte strafpunkte bilanz saldo"
)
GAME = _words("game variant hra verzia varianta jatek valtozat spiel variante spielart")
SESSION = _words(
    "session table evening partia partie stol stul vecer sedenie parti jatszma asztal este alkalom "
    "tisch abend sitzung"
)
NOTE = _words(
    "note notes comment comments remark remarks poznamka poznamky pozn komentar megjegyzes "
    "megjegyzesek jegyzet notiz notizen bemerkung bemerkungen anmerkung anmerkungen kommentar"
)
TOTAL = _words(
    "total totals subtotal sum overall average avg check checksum σ spolu sucet celkom celkovo "
    "suma medzisucet priemer kontrola celkem soucet mezisoucet prumer dohromady osszesen osszeg "
    "osszes atlag ellenorzes summe gesamt insgesamt gesamtsumme zwischensumme gesamtergebnis "
    "durchschnitt schnitt kontrolle probe"
)
ROUND = _words("round kolo kor runde")
# Columns that hold numbers, and are nobody's results.
OTHER = ROUND | _words(
    "no nr num number id row index year month week time rounds games players place rank pot stake "
    "por poradie poradi cislo pc rok mesiac mesic tyzden tyden cas kola kol pocet miesto misto "
    "bank banka vklad sorszam ssz sorsz ev honap het korok letszam helyezes kassza tet lfd nummer "
    "jahr monat woche kw runden anzahl platz kasse topf einsatz deals hands "
    "rozdani rozdania leosztas leosztasok osztas spiele"
)
_ABSENT = _words("x na nehral nehrala nehrali absent dnp nem hianyzott fehlt fehlte abwesend")
_GAMES = {
    SLOVAK: ("slovak", "slovensk", "szlovak", "slowak"),
    HUNGARIAN: ("hungar", "madarsk", "magyar", "ungar"),
}


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """Without case and accents."""
    parts = unicodedata.normalize("NFKD", text.casefold())
    return "".join(char for char in parts if not unicodedata.combining(char))


def tokens(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", folded(text))


def begins_with(text: str, words: frozenset[str]) -> bool:
    return not words.isdisjoint(tokens(text)[:1])


def mentions(text: str, words: frozenset[str]) -> bool:
    return not words.isdisjoint(tokens(text))


def is_total(text: str) -> bool:
    return mentions(text, TOTAL) or "∑" in text


@lru_cache(maxsize=4096)
def is_absent(cell: str) -> bool:
    """Whether this is a way to say that someone didn't play."""
    return not cell.strip("-–—−_/.×* ") or folded(cell).replace("/", "") in _ABSENT


def game_in(text: str) -> str | None:
    short = {"sk": SLOVAK, "hu": HUNGARIAN}.get(folded(text))
    named = [g for g, stems in _GAMES.items() if any(t.startswith(stems) for t in tokens(text))]
    return named[0] if len(named) == 1 else short
