"""Learning management systems, one module each: downloads in, gradebooks and feedback out."""
