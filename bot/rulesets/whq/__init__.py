"""Warhammer Quest: mercenaries for the board game's Warriors. One module a chapter."""
