"""A visitor's search: words, meaning and colour, narrowed by filters. The words are `museum.search`'s part."""
