"""What the bot accepts at most. These guard the service, so house rules cannot change them."""

NAME = 60
NOTE = 500
STATS = 200  # on one sheet
MONEY = 10**12
MODIFIER = 100
DICE = 100
SIDES = 1_000
CAMPAIGNS = 25
COMPANIES = 100
MERCS = 10_000  # in service
EVER_SERVED = 100_000
ADVANCE_STEPS = 400
ADVANCE_ROLLS = 20_000
UNDO_DEPTH = 200  # undo reaches so many entries that changed something, however old
UNDO_DAYS = 7  # and all of so many real days
RECORDS = 200_000  # in a campaign that is restored
RULES_BYTES = 2**18  # of a house rules file, and of a campaign's changes as they are stored
UPLOAD_BYTES = 8 * 2**20
EXPORT_BYTES = 200 * 2**20
