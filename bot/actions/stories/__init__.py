"""Stories and incidents: what their choices cost, how they are answered, and how a GM writes one."""
