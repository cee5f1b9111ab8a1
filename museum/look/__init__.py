"""What follows from a curator's choice of look: colours, typefaces, the stylesheet, links and the scale's words."""
