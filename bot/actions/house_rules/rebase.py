"""Carry the edits in a GM's whole file over to today's tables, which may differ from those that it was made from."""

from bot.actions.house_rules.tables import Tables, table_at


def rebased(edited: Tables, original: Tables, shipped: Tables, current: Tables) -> Tables:
    """The whole file that the GM would have written today.

    What the GM left as it was in the `original` takes its `shipped` value, or goes if it is shipped no more.
    What the original did not have stays as it is in the campaign's `current` tables.
    """
    result: Tables = {}
    for key, value in edited.items():
        if all(isinstance(table.get(key), dict) for table in (edited, original, shipped)):
            result[key] = rebased(value, original[key], shipped[key], table_at(current, (key,)))
        elif key not in original or value != original[key]:
            result[key] = value
        elif key in shipped:
            result[key] = shipped[key]
    result |= {key: current[key] for key in shipped if key in current and key not in original and key not in edited}
    kept_its_order = [key for key in original | edited if key in edited] == list(edited)
    return {key: result[key] for key in shipped | result if key in result} if kept_its_order else result
