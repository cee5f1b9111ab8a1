"""XML as collection systems export it."""

from museum.importing.tables.xml.records import XmlRecords
