"""Captains play seeded sagas with no GM, by the players' own actions, against the targets for the balance."""
