"""What every game shares: campaigns, companies, mercs, the ledger, sheets, the clock and house rules."""
