"""Actions that need the guild's file. See `bot.ui.transaction`."""
