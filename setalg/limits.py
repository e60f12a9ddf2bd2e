"""The limits on input, all far above real use. `docs/limits.md` lists them."""

FILE_BYTES = 50_000_000
CERTIFICATE_BYTES = 200_000_000
NESTING = 100
DIGITS = 4_000
DEGREE = 64
DIMENSION = 64
SYMBOLIC_DEPTH = 8
LISTED = 1_000_000
STATES = 50_000
SECONDS = 60.0
