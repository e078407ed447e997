"""Decides who is told what, and sends it by mail and to Discord, away from commands."""
