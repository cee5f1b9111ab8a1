from museum.importing.sources.catalogue import read_catalogue as read_catalogue
