"""Words for all sorts of things that a painting may show or be. Nearness to a text is judged beside them."""

from recommender.search.vocabulary import VOCABULARY

_OTHERS = """
    person face hand hair dress coat uniform veil shoe jewel table chair bed curtain carpet door stairs wall roof
    tower house palace temple tent road fence well fountain statue column arch sky sun star wave island hill rock cave
    valley meadow pond grass leaf branch rose apple bread wine bottle cup basket letter clock lamp wheel rope ladder
    box coin gun animal insect wing monster king worker farmer sailor servant artist hero god goddess baby stranger
    friend walking sitting standing kneeling riding running swimming eating singing fighting working playing talking
    waiting kissing crying love death war peace joy sorrow fear anger calm loneliness mystery dream wealth poverty
    youth age morning evening summer winter spring light shadow dark bright colourful pale golden simple ornate
    ancient modern painting drawing sketch print photograph poster scroll fresco icon miniature myth legend history
    religion allegory nature city country travel science music shapes lines circle square text frame
"""
USUAL_WORDS = [*VOCABULARY, *_OTHERS.split()]
