from museum.models.bookkeeping import Receipt, Report
from museum.models.fields import ImageUse
from museum.models.imports import Import, ImportedChange, Source
from museum.models.jobs import Job
from museum.models.label_fields import DeletedLabelField, LabelField
from museum.models.look import Look
from museum.models.makers import FurtherMaker
from museum.models.museum import Museum, MuseumKey
from museum.models.names import Artist, ArtistAlias, SplitName, Style, StyleAlias, Subject, SubjectAlias
from museum.models.paintings import Painting, PaintingSubject
from museum.models.pictures import DeletedPicture, FurtherImage, Picture, Pyramid
