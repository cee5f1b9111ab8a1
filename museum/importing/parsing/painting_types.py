"""Whether an object type, as a catalogue words it, is a kind of painting.

Wordings are English, then French, German, Dutch, Spanish and Italian, then other languages. Plurals are understood.
"""

import re
from functools import lru_cache

from museum.text import fold

# These count wherever they end a word: "Genre painting", "Ölgemälde".
_ANYWHERE = """painting, watercolour, watercolor, water colour, water color, gouache, tempera, fresco, pastel, mural,
    altarpiece, altar piece, diptych, triptych, polyptych, predella, thangka, tanka, kakemono, portrait miniature,
    miniature portrait, hanging scroll, handscroll, hand scroll, painted panel, painted screen, oil sketch, oil study,
    oil on, acrylic on, on canvas,
    peinture, aquarelle, fresque, retable, diptyque, triptyque, polyptyque, huile sur, acrylique sur, sur toile,
    gemälde, gemaelde, malerei, aquarell, pastell, fresko, ölbild, tafelbild, altarbild, rollbild, retabel, flügelaltar,
    diptychon, triptychon, ölskizze, ölstudie, bildnisminiatur, porträtminiatur, öl auf, acryl auf, auf leinwand,
    hinterglasbild, leinwandbild, votivbild, olieverfschets, olieverfstudie,
    schilderij, schildering, schilderkunst, aquarellen, olieverf, altaarstuk, tweeluik, drieluik, veelluik,
    portretminiatuur, op doek,
    pintura, acuarela, retablo, díptico, tríptico, políptico, óleo sobre, acrílico sobre, sobre lienzo,
    dipinto, dipinti, pittura, pitture, acquerello, acquerelli, acquarello, affresco, affreschi, pastello,
    pala d'altare, dittico, trittico, polittico, olio su, su tela,
    aquarela, aguarela, retábulo, maleri, malerier, målning, målningar, måleri, oljemålning, maalaus, akvarel, akvarell,
    malarstwo, akwarela, malba, festmény, живопись, картина, акварель, живопис, ζωγραφική,
    絵画, 油彩画, 日本画, 洋画, 水彩画, 掛軸, 绘画, 繪畫, 油画, 油畫, 国画, 회화"""
# These count only on their own, since "Oil lamp" and "Miniature teapot" are no paintings.
_ALONE = """panel, miniature, icon, scroll, oil, acrylic, canvas, picture, portrait, self portrait, landscape, seascape,
    still life, album, album leaf, folio, illustrated single work, door panel, folding screen, encaustic,
    tableau, tableau de chevalet, panneau, icône, toile, huile, paysage, nature morte,
    bild, bilder, miniatur, ikone, öl, porträt, bildnis, landschaft, stillleben,
    paneel, panelen, miniatuur, miniaturen, icoon, iconen, portret, landschap, stilleven,
    cuadro, miniatura, icono, óleo, lienzo, tabla, retrato, paisaje, bodegón,
    quadro, quadri, icona, olio, tavola, ritratto, paesaggio, natura morta,
    tavla, porträtt, portræt, landskap, stilleben, obraz, obrazy, ikon, ikona, икона, миниатюра"""
# With one of these, it is something that goes with a painting or shows one.
_NEVER = """frame, print, photograph, photo, reproduction, poster, postcard, facsimile, tool, equipment, box,
    palette, brush, embroidery, needlework, cadre, estampe, photographie, rahmen, reproduktion, fotografie, lijst,
    reproductie, marco, reproducción, fotografía, cornice, riproduzione"""
# These leave it open, so the medium decides.
_VAGUE = """art, fine art, visual art, modern, contemporary, modern art, contemporary art, american art, european art,
    asian art, folk art, mixed media, work on paper, works on paper, 2d, two dimensional, wall art, original, other,
    miscellaneous, study, sketch, copy, fragment, pendant, wing, screen, collage, beaux arts, technique mixte, esquisse,
    étude, volet, kunst, bildende kunst, mischtechnik, tafel, flügel, studie, skizze, beeldende kunst, luik, schets,
    bellas artes, técnica mixta, boceto, tecnica mista, bozzetto"""
_PLURAL = "(?:s|es|n|en|x)?"
# Between the terms of "Paintings-Panels", "Icon (religious)" and "Prints and drawings".
_BETWEEN_TERMS = re.compile(r"[|;,/()\[\]>:&\n\\–-]| (?:and|et|und|en|y|e) ", re.IGNORECASE)


def _any_of(wordings: str) -> str:
    return "(?:{}){}".format("|".join(map(fold, wordings.split(","))), _PLURAL)


# A short word must also begin one, or "Foil on card" would be a painting.
_PAINTING = re.compile(rf"(?:\b|(?=\S{{6}}|[^ -~])){_any_of(_ANYWHERE)}\b")
_PAINTING_ALONE = re.compile(_any_of(_ALONE))
_VAGUE_ALONE = re.compile(_any_of(_VAGUE))
_OTHER = re.compile(rf"\b{_any_of(_NEVER)}\b")


@lru_cache(maxsize=1024)
def is_vague_type(wording: str) -> bool:
    return bool(_VAGUE_ALONE.fullmatch(fold(wording)))


@lru_cache(maxsize=1024)
def is_painting_type(wording: str) -> bool:
    """One term of several will do. The first decides that "Frame (painting)" is a frame."""
    terms = [term for term in map(fold, _BETWEEN_TERMS.split(wording[:300])) if term]
    if not terms or _OTHER.search(terms[0]):
        return False
    whole = " ".join(terms)
    return bool(_PAINTING.search(whole) or _PAINTING_ALONE.fullmatch(whole) or _PAINTING_ALONE.fullmatch(terms[0]))
