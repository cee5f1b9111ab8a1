"""Importing and exporting paintings.

`pipeline.py` takes an import through three stages. Each package imports only those above it:

    tables/     reads CSV, workbooks, XML and JSON as rows of text
    parsing/    says what headings and cells mean
    sources/    stage 1: turns files, IIIF and museums' APIs into `Record`s, with the help of those two
    matching/   stage 2: finds the painting that each record is about, which makes it an `ImportRow`
    writing/    stage 3: fetches images, merges the rows into the collection, and can undo that

`previews/` turns a dry run into what the admin shows before an import starts.
"""
