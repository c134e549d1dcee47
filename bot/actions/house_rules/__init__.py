"""House rules: a campaign's own changes to the shipped tables."""
