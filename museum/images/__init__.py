"""Images: taking them in, making renditions of them, and addressing those.

An *original* is the file as it was given, stored under its SHA-256 digest and never served. A *rendition* is a smaller
sRGB copy for pages, which can be made again.
"""

from museum.images.addresses import BROWSER_CACHE_SECONDS, PublicImage, curator_url, logo_url
from museum.images.decoding import checked_shape, open_upright
from museum.images.fingerprints import lookalikes
from museum.images.intake import PreparedImage, add_picture, file_digest, prepare_image, store_picture
from museum.images.limits import IMAGE_SUFFIXES, MAX_BYTES, ImageError
from museum.images.renditions import thumbnail_of
