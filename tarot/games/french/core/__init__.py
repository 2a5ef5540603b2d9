"""The compiled part of French Tarot: trick play, the count, playouts and the solver."""
