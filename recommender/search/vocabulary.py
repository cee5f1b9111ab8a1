"""The subjects that a museum suggests until its curators say otherwise.

None tells a person's origin, faith, health or gender. The image model reads them in English, and curators in the
catalogue's language.
"""

from django.utils.translation import gettext_noop as _

VOCABULARY = [
    # Kinds of picture
    _("Portraits"), _("Group portraits"), _("Landscapes"), _("Seascapes"), _("Cityscapes"), _("Interiors"),
    _("Still life"), _("Nudes"), _("Abstraction"), _("Calligraphy"), _("Patterns"),
    # Nature
    _("Mountains"), _("Forests"), _("Trees"), _("Rivers"), _("Lakes"), _("Waterfalls"), _("Beaches"), _("Cliffs"),
    _("Fields"), _("Deserts"), _("Gardens"), _("Parks"), _("Flowers"), _("Bamboo"), _("Clouds"), _("Snow"), _("Rain"),
    _("Storms"), _("Fog"), _("Sunsets"), _("Night"), _("Moon"), _("Autumn"), _("Fire"),
    # Places
    _("Villages"), _("Farms"), _("Streets"), _("Harbours"), _("Canals"), _("Bridges"), _("Castles"), _("Churches"),
    _("Ruins"), _("Windmills"), _("Factories"), _("Markets"), _("Cafés"), _("Kitchens"), _("Bedrooms"), _("Theatres"),
    _("Windows"),
    # Creatures
    _("Dogs"), _("Cats"), _("Horses"), _("Cattle"), _("Sheep"), _("Deer"), _("Lions"), _("Tigers"), _("Elephants"),
    _("Monkeys"), _("Rabbits"), _("Birds"), _("Fish"), _("Butterflies"), _("Snakes"), _("Dragons"), _("Angels"),
    # Things
    _("Boats"), _("Ships"), _("Trains"), _("Cars"), _("Carriages"), _("Aircraft"), _("Fruit"), _("Food"), _("Books"),
    _("Maps"), _("Candles"), _("Mirrors"), _("Skulls"), _("Musical instruments"), _("Armour"), _("Swords"),
    _("Flags"), _("Crowns"), _("Hats"), _("Fans"), _("Umbrellas"), _("Masks"), _("Vases"),
    # People, and what they do
    _("Children"), _("Babies"), _("Families"), _("Couples"), _("Crowds"), _("Soldiers"), _("Musicians"), _("Battles"),
    _("Hunting"), _("Fishing"), _("Harvest"), _("Dancing"), _("Reading"), _("Writing"), _("Sewing"), _("Sleeping"),
    _("Bathing"), _("Banquets"), _("Drinking"), _("Games"), _("Sports"), _("Circus"),
]  # fmt: skip
