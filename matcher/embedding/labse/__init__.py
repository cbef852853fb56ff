"""The multilingual encoder: LaBSE (Feng et al., 2022), run in 8 bits."""
