"""Packs: the cards and habits that the games are played with."""

from wellplayed_engine.packs.model import Card, Habit, Option, Pack

__all__ = ["Card", "Habit", "Option", "Pack"]
