"""Pictures. Each is described once, in `shapes`, and painted as SVG by `svg` or through matplotlib by `figures`."""
