"""Drawing: charts as PNG and SVG, and the page."""
