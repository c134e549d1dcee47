"""Those who serve: their types, ranks, skills, pay and shares."""
