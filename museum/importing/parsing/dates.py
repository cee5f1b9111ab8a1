from museum.dates import read_years as read_years
