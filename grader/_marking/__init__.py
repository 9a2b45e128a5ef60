"""From runs and decisions to grades. Pure functions, and the records that they work on."""
